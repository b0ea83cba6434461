//! The `redact` rules of an app and its assistants. It knows text, JSON and messages, and nothing of runs.
//!
//! A [`Pattern`] is one rule's expression, a `Matcher` the automata of one file's rules, and a [`Redactor`] applies
//! several of those in turn: to whole text, or through a [`Stream`].

mod json;
mod matcher;
mod messages;
mod pattern;
mod redactor;
mod stream;
#[cfg(test)]
mod tests;

pub use pattern::Pattern;
pub use redactor::{Redaction, Redactor, Rule};
pub use stream::Stream;
