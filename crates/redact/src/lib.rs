//! The `redact` rules of an app and its assistants. It knows text, JSON and messages, and nothing of runs.
//!
//! A [`Pattern`] is one rule's expression, a `Matcher` the automata of one file's rules, and a [`Redactor`] applies
//! several of those in turn: to whole text, or through a [`Stream`]. A [`Key`] needs no rule: it is found by its value.

mod encoded;
mod json;
mod key;
mod keys;
mod matcher;
mod messages;
mod pattern;
mod redactor;
mod stream;
#[cfg(test)]
mod tests;

pub use key::{HIDDEN_KEY, Key};
pub use keys::Keys;
pub use pattern::Pattern;
pub use redactor::{Redaction, Redactor, Rule};
pub use stream::Stream;
