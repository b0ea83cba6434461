//! Runs that outlive their connection and their server: those in the background, those that have paused, and those
//! that are kept `on_demand`.
//!
//! Such a run has a `keeper`, which writes its events and its `checkpoint` to the store. Clients then read it from
//! there (`follow`), and any server can go on with it (`takeover`) or end it (`close`).

pub mod checkpoint;
mod clock;
mod close;
pub mod demand;
mod events;
pub mod follow;
pub mod head;
pub mod keeper;
pub mod on_demand;
pub mod replies;
mod restore;
pub mod shared;
mod takeover;
mod watchers;

pub use restore::restore;
