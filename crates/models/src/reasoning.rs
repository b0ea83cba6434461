//! Gives a connector back its own earlier reasoning, and no other's.

use std::borrow::Cow;

use yao_types::{ChatRequest, Connector, Message, Role, Thought};

/// Only a request with tools needs the reasoning of earlier turns, so no other pays for it.
pub fn messages_for<'a>(connector: &Connector, request: &ChatRequest<'a>, thoughts: &[Thought]) -> Cow<'a, [Message]> {
    let (mut messages, mut thoughts) = (Cow::Borrowed(request.messages), thoughts);
    // From the end, since the oldest turns may have been left out.
    for (at, message) in
        request.messages.iter().enumerate().rev().filter(|(_, message)| message.role == Role::Assistant)
    {
        let Some(found) = thoughts.iter().rposition(|thought| is_same_reply(&thought.reply, message)) else { continue };
        let thought = &thoughts[found];
        thoughts = &thoughts[..found];
        if thought.connector != connector.id {
            if message.reasoning_content.is_some() || !message.reasoning_blocks.is_empty() {
                let message = &mut messages.to_mut()[at];
                (message.reasoning_content, message.reasoning_blocks) = (None, Vec::new());
            }
        } else if thought.text.is_some() && !request.tools.is_empty() {
            messages.to_mut()[at].reasoning_content.clone_from(&thought.text);
        }
    }
    messages
}

fn is_same_reply(one: &Message, other: &Message) -> bool {
    let first_call = |reply: &Message| reply.tool_calls.first().map(|call| call.id.clone());
    one.text() == other.text() && first_call(one) == first_call(other)
}
