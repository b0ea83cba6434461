//! The conversation for a strict chat template, such as Qwen's or Gemma's, which takes only turns that alternate.

use yao_types::{Content, Message, Part, Role};

/// One system message, first, and no two neighbours of one role but for tools' results.
pub fn alternating(messages: &[Message], user_first: bool) -> Vec<Message> {
    let instructions = messages.iter().filter(|message| message.role.instructs()).map(Message::text);
    let instructions: Vec<_> = instructions.filter(|text| !text.is_empty()).collect();
    let mut joined = Vec::from_iter((!instructions.is_empty()).then(|| Message::system(instructions.join("\n\n"))));
    let mut turns = messages.iter().filter(|message| !message.role.instructs()).peekable();
    if user_first && turns.peek().is_some_and(|first| first.role == Role::Assistant) {
        joined.push(Message::user(""));
    }
    for message in turns {
        match joined.last_mut() {
            Some(last) if last.role == message.role && message.role != Role::Tool && last.tool_calls.is_empty() => {
                *last = Message { content: join(last.content.take(), message.content.clone()), ..message.clone() };
            }
            _ => joined.push(message.clone()),
        }
    }
    joined
}

fn join(first: Option<Content>, second: Option<Content>) -> Option<Content> {
    let parts = |content| match content {
        Content::Text(text) => vec![Part::Text { text: text.to_string() }],
        Content::Parts(parts) => parts.to_vec(),
    };
    match (first, second) {
        (None, only) | (only, None) => only,
        (Some(Content::Text(first)), Some(Content::Text(second))) => {
            Some(Content::Text(format!("{first}\n\n{second}").into()))
        }
        (Some(first), Some(second)) => Some(Content::Parts([parts(first), parts(second)].concat().into())),
    }
}
