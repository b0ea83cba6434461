//! Runs that are kept in the store because they are in the background or have paused, and their approvals.
//!
//! One server at a time holds a run, by a lease. Each of its writes names the lease's token, so a server that has lost
//! the run changes nothing. Every write locks the chat before the run, and the run before its approvals.

mod approvals;
mod decisions;
mod leases;
mod reads;
mod words;
mod writes;

pub use approvals::{ApprovalStatus, NewApproval, StoredApproval};
pub use decisions::SentDecision;
pub use leases::{LEASE_TIME, Lease};
pub use reads::{Checkpoint, KeptRun};
pub use writes::{NewRun, RunState, RunWrite};
