//! What to leave out of a history that a provider refuses, without saying which part.

use serde::{Deserialize, Serialize};

use crate::{Message, Role};

/// Each step adds what is the next most likely cause: the earlier messages with an image or a file, then the earlier
/// tool results, and then the newest 1, 2, 4… of the earlier turns, since a model has taken the older ones before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omission {
    /// How many turns at the end are the request's own.
    pub own_turns: usize,
    /// 0 leaves out nothing.
    pub step: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Omitted {
    No,
    /// A tool's result, whose call stays.
    Content,
    Whole,
}

impl Omission {
    /// What becomes of each message of the conversation.
    pub fn of(self, conversation: &[Message]) -> Vec<Omitted> {
        let turns = self.step.checked_sub(3).map_or(0, |doublings| 2_usize.saturating_pow(doublings));
        let mut later_turns = 0;
        let newest_first = conversation.iter().rev().map(|message| {
            let age = usize::checked_sub(later_turns, self.own_turns);
            later_turns += usize::from(message.is_from_user());
            match age.filter(|_| !message.role.instructs()) {
                Some(age) if age < turns || (self.step >= 1 && message.has_media()) => Omitted::Whole,
                Some(_) if self.step >= 2 && message.role == Role::Tool => Omitted::Content,
                _ => Omitted::No,
            }
        });
        let mut omitted: Vec<_> = newest_first.collect();
        omitted.reverse();
        omitted
    }
}
