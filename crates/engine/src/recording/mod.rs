//! What is kept of a recorded request.

pub mod answers;
pub mod finish;
pub mod format;
pub mod known_memory;
pub mod memory;
mod preview;
pub mod writes;
