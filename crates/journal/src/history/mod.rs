//! A chat's history: how events become rows, how rows become messages again, and how new input joins them.

mod join;
mod overlap;
mod reader;
mod rows;
#[cfg(test)]
mod tests;

pub use join::{History, Joined};
pub use reader::{ChatRows, HistoryReader};
