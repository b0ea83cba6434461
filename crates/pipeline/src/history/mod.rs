//! A chat's recent messages: how stored rows become messages again, and how new input joins them.

mod overlap;
mod rows;

use serde::{Deserialize, Serialize};
use yao_types::{Message, Object, Role};

pub use self::rows::{call_props, is_replayed, result_row, rows_of};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct History {
    messages: Vec<Message>,
    /// Whether the window may have left older messages out.
    truncated: bool,
}

pub struct Joined {
    /// The history, then what is new.
    pub conversation: Vec<Message>,
    new: usize,
}

impl Joined {
    pub fn new_messages(&self) -> &[Message] {
        &self.conversation[self.conversation.len() - self.new..]
    }
}

impl History {
    /// `rows` are the newest `window` rows, oldest first.
    pub fn from_rows(rows: Vec<(String, Object, Role)>, window: usize) -> Self {
        Self { truncated: rows.len() >= window, messages: rows::messages_of(rows) }
    }

    /// A client may send only its new message, or the whole transcript again.
    pub fn join(&self, input: Vec<Message>) -> Joined {
        if self.messages.is_empty() {
            return Joined { new: input.len(), conversation: input };
        }
        let leading = input.iter().take_while(|message| message.role.instructs()).count();
        let (repeated, new) = input.split_at(overlap::length(self, &input).max(leading));
        let instructions = repeated.iter().filter(|message| message.role.instructs());
        let mut conversation: Vec<Message> = instructions.cloned().collect();
        conversation.extend(with_whole_calls(&self.messages, new));
        conversation.extend_from_slice(new);
        Joined { conversation, new: new.len() }
    }
}

/// `history` without the calls that have no result and the results that have no call, which providers refuse.
/// The window or a cancel may have parted them. The results of its last calls may be in `following`.
fn with_whole_calls(history: &[Message], following: &[Message]) -> Vec<Message> {
    let mut kept = Vec::with_capacity(history.len());
    let mut awaited: Vec<String> = Vec::new();
    for (at, message) in history.iter().enumerate() {
        if message.role == Role::Tool {
            if let Some(call) = awaited.iter().position(|id| Some(id) == message.tool_call_id.as_ref()) {
                awaited.remove(call);
                kept.push(message.clone());
            }
            continue;
        }
        let results = history[at + 1..].iter().chain(following).take_while(|next| next.role == Role::Tool);
        let mut message = message.clone();
        message.tool_calls.retain(|call| results.clone().any(|result| result.tool_call_id.as_ref() == Some(&call.id)));
        awaited = message.tool_calls.iter().map(|call| call.id.clone()).collect();
        if message.content.is_some() || !message.tool_calls.is_empty() {
            kept.push(message);
        }
    }
    kept
}

#[cfg(test)]
mod tests;
