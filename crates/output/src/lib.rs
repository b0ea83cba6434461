//! Everything that a request says. Each run has an [`OutputWriter`]; all of them share one log of messages, which
//! gives the ids, applies the deltas and counts against `output_mb`. What is written becomes events in the journal.

mod call;
mod destination;
mod intercept;
mod loading;
mod log;
mod redact;
mod reply;
mod writer;

pub use call::CallOutput;
pub use intercept::OnChunk;
pub use loading::Loading;
pub use log::{Counter, OutputCounts};
pub use reply::{ReplyOptions, ReplyWriter};
pub use writer::OutputWriter;
