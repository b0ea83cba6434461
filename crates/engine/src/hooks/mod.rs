//! Calls into the scripts of an assistant or of the app. The calls that come back out of them are in `host`.

pub mod create_next;
pub mod functions;
pub mod packed;
pub mod session;
pub mod task;
pub mod top_level;
pub mod turn;
