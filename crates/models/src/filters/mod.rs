//! A filter is a listener that wraps another, and changes or keeps back what that one hears.

mod held_text;
mod think_tags;

pub use held_text::{HeldText, Holds};
pub use think_tags::ThinkTags;
