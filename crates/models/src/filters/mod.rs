//! A filter is a listener that wraps another, and changes or keeps back what that one hears.
//!
//! In order: `redacted`, which the tape comes after, then `think_tags`, `hooked_text` and `held_text`.

mod held_text;
mod hooked_text;
mod redacted;
mod sentences;
mod think_tags;

pub use held_text::{HeldText, Holds};
pub use hooked_text::HookedText;
pub use redacted::Redacted;
pub use think_tags::ThinkTags;
