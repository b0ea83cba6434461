//! Chats, memory, kept runs, recordings and usage, in SQLite or Postgres.
//!
//! Each topic (`history`, `branches`, `chats`, `kept`, `knowledge`, `memory`, `recall`, `runs`, `usage`) adds its methods to
//! [`Store`] and writes its SQL once, against [`sql::Connection`]. `sqlite` and `postgres` decide only where that SQL runs
//! and how it is committed.

mod branches;
mod chats;
mod expiry;
mod fault;
mod handle;
mod history;
mod kept;
mod knowledge;
mod memory;
mod postgres;
mod recall;
mod runs;
mod schema;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod usage;

pub use branches::{ChatTimes, PastRows};
pub use chats::{Chat, ChatOrder, ChatPage, ChatQuery, ChatStatus, ChatUpdate, TimeField};
pub use handle::Store;
pub use history::{ChatCommit, MessageQuery, MessageRange, StoredMessage};
pub use kept::{
    ApprovalStatus, Checkpoint, KeptRun, LEASE_TIME, Lease, NewApproval, NewRun, RunState, RunWrite, SentDecision,
    StoredApproval,
};
pub use knowledge::{IndexChange, IndexName, IndexState, IndexedFile, Passage, Rankings};
pub use memory::{LocalMemory, MemoryOp, SavedMemory, Scope, Target as MemoryTarget};
pub use postgres::{Append, ChatDeletion, KeepDemand, Relayed, Sought};
pub use recall::{Entry, Forget, Recall, Recalled, Space};
pub use runs::{RunPage, RunQuery, RunRecord};
pub use usage::{Amounts, Dimension, Payer, UsageKey, UsageQuery, UsageRow, parse_time};
