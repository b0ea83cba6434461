//! Keeps a reply's text from the listener, for a caller that must see the whole of it first.

use yao_types::{Delta, Listener, Pause};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Holds {
    #[default]
    Nothing,
    Text,
    /// What a hook takes out of the answer may be in the reasoning too.
    TextAndReasoning,
}

pub struct HeldText<'a> {
    holds: Holds,
    next: &'a mut dyn Listener,
}

impl<'a> HeldText<'a> {
    pub fn new(holds: Holds, next: &'a mut dyn Listener) -> Self {
        Self { holds, next }
    }
}

impl Listener for HeldText<'_> {
    fn delta(&mut self, delta: Delta<'_>) {
        self.next.delta(match (delta, self.holds) {
            (Delta::Text(text), Holds::Text | Holds::TextAndReasoning)
            | (Delta::Thinking(text), Holds::TextAndReasoning) => Delta::Withheld(text.len()),
            _ => delta,
        });
    }

    fn pause(&mut self) -> Option<Pause<'_>> {
        self.next.pause()
    }
}
