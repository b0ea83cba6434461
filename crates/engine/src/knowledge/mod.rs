//! An assistant's `knowledge/`: keeping its index up to date, and searching it.
//!
//! Each `Index` has a task of its own, which indexes the `words` of the files that have changed and then gives the new
//! passages their `vectors`.

mod digest;
mod fusion;
mod index;
mod indexes;
mod job;
mod passages;
mod search;
mod tool;
mod vectors;
mod words;

pub use indexes::Indexes;
pub use search::search;
pub use tool::offer_tool;
