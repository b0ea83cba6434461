//! The index of each assistant's knowledge, in the tables of `recall` and beside a list of its files.
//!
//! An index is changed in many short writes, so that no other writer waits for long. A server first claims it for the
//! files that it has. Servers with the same files then make the same changes, each of which can be made twice, and any
//! other server's are refused.

mod changes;
mod discard;
mod index;
mod search;
mod vectors;

pub use changes::{IndexChange, IndexedFile};
pub use index::{IndexName, IndexState, Passage};
pub use search::Rankings;
