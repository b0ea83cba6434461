//! Runs that are kept in the store so that any server can read them or go on with them, and their approvals.
//!
//! One server at a time holds a run, by a lease. Each of its writes names the lease's token, so a server that has lost
//! the run changes nothing. Every write locks the chat before the run, and the run before its approvals.

mod approvals;
mod decisions;
mod leases;
mod packed;
mod reads;
mod responses;
mod words;
mod writes;

pub use approvals::{ApprovalStatus, NewApproval, StoredApproval};
pub use decisions::SentDecision;
pub use leases::{LEASE_TIME, Lease};
pub use reads::{Checkpoint, KeptRun};
pub(crate) use responses::delete_run;
pub use writes::{NewRun, RunState, RunWrite};
