//! Runs assistants. Every way in (HTTP, the terminal, tests, replay, `ctx.agent`) comes through here.
//!
//! Read in this order: `lifecycle` (one request), `order` (one run), then `yao_agent_loop::step` (the tool loop).
//! `services` shows what outlives a request, and which part uses which. `approvals` and `kept` are for runs that wait for
//! a person, or outlive their connection. `rules` and `usage` are what an app says once, for all its assistants.

mod append;
mod approvals;
mod batch;
mod chat_deletion;
mod chat_history;
mod chat_input;
mod classes;
mod connectors;
mod content;
mod engine;
mod extract;
mod helpers;
mod hooks;
mod host;
mod ids;
mod ignored;
mod in_flight;
mod inspect;
mod kept;
mod knowledge;
mod last_load;
mod lifecycle;
mod mcp;
mod nested;
mod open_chats;
mod order;
mod outcome;
mod plan;
mod prepare;
mod recording;
mod request;
mod request_state;
mod rules;
mod run;
mod run_result;
mod script_tools;
mod search;
mod services;
mod setup;
mod start;
mod tool_loop;
mod toolbox;
mod usage;

pub use append::Appended;
pub use approvals::decide::Settled;
pub use engine::{Engine, Stats};
pub use extract::extract_json;
pub use kept::follow::Following;
pub use kept::head::Head;
pub use last_load::{AppPart, LastLoad};
pub use outcome::{Observer, Outcome, Running};
pub use recording::format::{Recording, Taped};
pub use request::{AnswerSource, Request, ResponseHead, ScriptCall};
pub use setup::Options;
pub use yao_script::prepare_process;
