//! A chat's recent messages, and the conversation that they make with new input.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use yao_types::{Message, Role, Thought};

use super::overlap;

/// A recording keeps it, so that a replay begins as the request did.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// In the order of their rows.
    pub(super) messages: Vec<Message>,
    /// Whether the window may have left older messages out.
    pub(super) truncated: bool,
    /// How many messages at the start of the request's input are not new. Without it, the overlap rule decides.
    pub(super) repeated: Option<usize>,
    /// Whether the request came from a front end that owns the conversation.
    pub(super) is_clients: bool,
    /// The earlier turns that such a front end has sent, and that the chat did not hold.
    pub(super) unstored: Vec<Message>,
    /// Questions that were refused before, and that the input has again, though not in their old place.
    pub(super) refused: Vec<Message>,
    /// Whether the chat's last input was refused.
    pub follows_refusal: bool,
    pub thoughts: Vec<Thought>,
}

pub struct Joined {
    /// The history, then what is new.
    pub conversation: Vec<Message>,
    /// New results of calls that are in the history. In the conversation they follow those calls.
    late_results: Vec<Message>,
    /// How many messages at the end of the conversation are new.
    new: usize,
}

impl Joined {
    pub fn new_messages(&self) -> Vec<Message> {
        [&self.late_results, &self.conversation[self.conversation.len() - self.new..]].concat()
    }
}

impl History {
    /// With the request's own input.
    pub fn begin(&self, input: Vec<Message>) -> Joined {
        self.join_after(self.repeated, input)
    }

    /// With other messages, which may be only what is new, or the whole transcript again.
    pub fn join(&self, input: Vec<Message>) -> Joined {
        if self.unstored.is_empty() {
            return self.join_after(None, input);
        }
        Self { messages: [&self.messages[..], &self.unstored].concat(), ..Self::default() }.join_after(None, input)
    }

    /// The conversation that [`History::begin`] made, as hooks and models get it.
    pub fn without_refused(&self, Joined { mut conversation, new, .. }: Joined) -> Vec<Message> {
        if !self.refused.is_empty() {
            let before_last = conversation.len().saturating_sub(new)..conversation.len().saturating_sub(1);
            conversation.extract_if(before_last, |sent| self.refused.contains(sent) || overlap::is_blank(sent)).count();
        }
        conversation
    }

    /// `new` is what follows the repeated part of its input.
    pub(super) fn belongs_to_client(&mut self, new: &[Message]) {
        let earlier = &new[..new.iter().rposition(|sent| sent.role == Role::Assistant).map_or(0, |at| at + 1)];
        let is_kept =
            |sent: &&Message| !(sent.role.instructs() || overlap::is_blank(sent) || self.refused.contains(sent));
        (self.unstored, self.is_clients) = (earlier.iter().filter(is_kept).cloned().collect(), true);
    }

    /// What a model must be given whole of the `conversation` that [`History::begin`] made. `None` is all of it.
    pub fn new_input(&self, joined: &Joined) -> Option<Vec<Message>> {
        let mut new = (!self.messages.is_empty() || self.is_clients).then(|| joined.new_messages())?;
        let last_answer = new.iter().rposition(|message| message.role == Role::Assistant && self.is_clients);
        Some(new.split_off(last_answer.map_or(0, |at| at + 1)))
    }

    fn join_after(&self, repeated: Option<usize>, input: Vec<Message>) -> Joined {
        if self.messages.is_empty() && repeated.unwrap_or(0) == 0 {
            return Joined { new: input.len(), conversation: input, late_results: Vec::new() };
        }
        let leading = input.iter().take_while(|message| message.role.instructs()).count();
        let repeated = repeated.unwrap_or_else(|| overlap::length(&self.messages, self.truncated, &input));
        let (repeated, new) = input.split_at(repeated.clamp(leading, input.len()));
        let (late_results, new) = new.split_at(new.iter().take_while(|message| self.has_call_of(message)).count());
        let instructions = repeated.iter().filter(|message| message.role.instructs());
        let mut conversation: Vec<Message> = instructions.cloned().collect();
        conversation.extend(with_whole_calls(self.messages.iter().chain(late_results)));
        conversation.extend_from_slice(new);
        Joined { conversation, late_results: late_results.to_vec(), new: new.len() }
    }

    fn has_call_of(&self, result: &Message) -> bool {
        let mut calls = self.messages.iter().rev().flat_map(|message| &message.tool_calls);
        result.role == Role::Tool && calls.any(|call| result.tool_call_id.as_ref() == Some(&call.id))
    }
}

/// Providers want each result straight after its call, and refuse either without the other. What a tool or a hook
/// sent may stand between the two, and the window or a cancel may have left one out.
fn with_whole_calls<'a>(history: impl Iterator<Item = &'a Message>) -> Vec<Message> {
    let mut with_results: Vec<(&Message, Vec<&Message>)> = Vec::new();
    // For a call's id, the message that made it, once for each result that is still to come.
    let mut awaited: HashMap<&str, Vec<usize>> = HashMap::new();
    for message in history {
        if message.role != Role::Tool {
            for call in &message.tool_calls {
                let callers = awaited.entry(&call.id).or_default();
                // Some servers number their calls afresh in each reply.
                callers.retain(|caller| *caller == with_results.len());
                callers.push(with_results.len());
            }
            with_results.push((message, Vec::new()));
        } else if let Some(caller) = message.tool_call_id.as_deref().and_then(|id| awaited.get_mut(id)?.pop()) {
            with_results[caller].1.push(message);
        }
    }

    let mut kept = Vec::with_capacity(with_results.len());
    for (message, results) in with_results {
        let mut message = message.clone();
        message.tool_calls.retain(|call| results.iter().any(|result| result.tool_call_id.as_ref() == Some(&call.id)));
        if message.content.is_some() || !message.tool_calls.is_empty() {
            kept.push(message);
        }
        kept.extend(results.into_iter().cloned());
    }
    kept
}
