//! Runs assistants. Every way in (HTTP, the terminal, tests, replay, `ctx.agent`) comes through here.
//!
//! Read in this order: `lifecycle` (one request), `order` (one run), `turn` (one model call and its tools).

mod batch;
mod budget;
mod content;
mod engine;
mod exchange;
mod extract;
mod history;
mod hooks;
mod host;
mod ids;
mod lifecycle;
mod mcp;
mod model;
mod nested;
mod order;
mod output;
mod plan;
mod record;
mod request;
mod run;
mod search;
mod turn;

pub use engine::{Engine, Observer, Options, Stats};
pub use extract::extract_json;
pub use record::{Recording, Tape};
pub use request::{Outcome, Rehearsal, Request, Running, ScriptCall};
pub use yao_script::prepare_process;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
