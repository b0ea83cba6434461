//! A chat's history: how events become rows, how rows become messages again, and how new input joins them.

mod branches;
mod continuation;
mod join;
mod overlap;
mod reader;
mod refusals;
mod rows;
#[cfg(test)]
mod tests;
mod window;

pub use continuation::{Continuation, Held};
pub use join::{History, Joined};
pub use reader::{ChatRows, HistoryReader};
pub use window::Window;
