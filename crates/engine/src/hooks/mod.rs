//! Calls into an assistant's scripts. The calls that come back out of them are in `host`.

pub mod create_next;
pub mod functions;
pub mod packed;
pub mod session;
pub mod task;
pub mod turn;
