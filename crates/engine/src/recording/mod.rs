//! What is kept of a recorded request.

pub mod finish;
pub mod format;
mod preview;
mod redact;
