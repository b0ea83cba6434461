//! Counts what requests use. Each has an `account`, and all of those add to the `batch` that goes to the store next.

mod account;
mod batch;

pub use account::Account;
pub use batch::UsageBatch;
