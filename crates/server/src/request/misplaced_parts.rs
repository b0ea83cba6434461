//! Refuses messages in the AI SDK's UI form, which would otherwise be read as empty.

use serde_json::Value;
use yao_types::{Content, Message, Result};

use crate::body::{malformed, parse};

/// `json` is what `messages` were read from: their list, or an object that holds it.
pub fn refuse_parts(messages: &[Message], json: &str) -> Result<()> {
    let mut empty = messages.iter().enumerate().filter(|(_, message)| is_empty(message)).map(|(at, _)| at).peekable();
    // Few requests have an empty message, so few are read twice.
    if empty.peek().is_none() {
        return Ok(());
    }
    let sent: Value = parse(json).unwrap_or_default();
    let sent = sent.get("messages").unwrap_or(&sent);
    match empty.find(|at| !sent[at]["parts"].is_null()) {
        None => Ok(()),
        Some(at) => Err(malformed(format!(
            "field `messages[{at}]` has `parts` and no `content`; send its text as `content`, in OpenAI's form, \
             or point `useChat` at /v1/ui/<assistant>"
        ))),
    }
}

fn is_empty(message: &Message) -> bool {
    message.tool_calls.is_empty()
        && match &message.content {
            None => true,
            Some(Content::Text(text)) => text.is_empty(),
            Some(Content::Parts(parts)) => parts.is_empty(),
        }
}
