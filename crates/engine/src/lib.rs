//! Runs assistants. Every way in (HTTP, the terminal, tests, replay, `ctx.agent`) comes through here.
//!
//! Read in this order: `lifecycle` (one request), `order` (one run), then `yao_agent_loop::step` (the tool loop).
//! `services` shows what outlives a request, and which part uses which.

mod batch;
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
mod lifecycle;
mod mcp;
mod nested;
mod order;
mod outcome;
mod plan;
mod recording;
mod request;
mod request_state;
mod run;
mod run_result;
mod search;
mod services;
mod setup;
mod tool_loop;
mod toolbox;

pub use engine::{Engine, Stats};
pub use extract::extract_json;
pub use outcome::{Observer, Outcome, Running};
pub use recording::format::Recording;
pub use request::{AnswerSource, Request, ScriptCall};
pub use setup::Options;
pub use yao_journal::Tape;
pub use yao_script::prepare_process;
