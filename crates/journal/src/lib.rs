//! A request's events. The [`Journal`] numbers each one and lends it to every reader.
//!
//! Three of those readers are here: `history` makes the chat's rows, `trace` the tree of spans, and `tape` the record
//! of what the world answered. Beside each is what writes its events.

mod cancellation;
mod history;
mod journal;
mod logger;
mod site;
mod tape;
mod trace;

pub use cancellation::Cancellation;
pub use history::{ChatRows, Continuation, Held, History, HistoryReader, Joined, Window};
pub use journal::{Attached, Journal};
pub use logger::Logger;
pub use site::CallSite;
pub use tape::{CallPath, EffectKey, Ids, Playback, Recorder, ReplayMode, Rest, SavedPath, Tape, digest};
pub use trace::{OpenSpan, SpanRef, TraceDetail, TraceReader};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
