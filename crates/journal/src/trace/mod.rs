//! The trace: `spans` writes its events, and `reader` makes the tree from them.

mod reader;
mod spans;

pub use reader::TraceReader;
pub use spans::{OpenSpan, SpanRef, TraceDetail};
