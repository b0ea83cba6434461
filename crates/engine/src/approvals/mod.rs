//! Calls that wait for a person.
//!
//! A loop that meets one asks its `waiter`. Under a live script the run waits `in_memory`; otherwise it pauses, and
//! nothing of it is left but what the store holds. `decide` is the person's side, and `rulings` what both share.

pub mod decide;
mod in_memory;
pub mod rulings;
pub mod scripted;
pub mod waiter;
