//! Splits documents into passages, and text into the words that are searched. It does no I/O.

mod language;
mod sections;
pub mod words;

pub use language::Language;
pub use sections::{Format, Section};

/// Knowledge that was indexed under another version is indexed again. Raise it when a document's sections or their
/// stems change, as they may with a new release of a stemmer.
pub const RULES_VERSION: u32 = 1;
