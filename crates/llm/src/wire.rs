//! JSON helpers that every protocol uses.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use yao_types::{Error, FileInput, Message, Result, ToolCall};

/// The most that one event, or a reply that is not streamed, may hold.
pub const MAX_DOCUMENT: usize = 64 << 20;

/// A string that borrows from the event unless it has escapes. A bare `Option<Cow<str>>` would always copy.
#[derive(Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Absent, `null` and empty all mean the same in a provider's event.
pub fn text<'a>(field: &'a Option<Text<'_>>) -> &'a str {
    field.as_ref().map_or("", |text| &text.0)
}

pub fn is_json_object(text: &str) -> bool {
    let text = text.trim_ascii();
    text.starts_with('{') && text.ends_with('}') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Ollama and vLLM parse the arguments of earlier calls, and refuse the request if the model had garbled them.
pub fn arguments(call: &ToolCall) -> &str {
    if is_json_object(&call.function.arguments) { &call.function.arguments } else { "{}" }
}

/// Serialises into a buffer that is sized for `messages`, so that a long prompt is copied once.
pub fn to_body(body: &impl Serialize, messages: &[Message]) -> Result<Vec<u8>> {
    let length = |message: &Message| message.plain_text().map_or(0, str::len) + 64;
    let text: usize = messages.iter().map(length).sum();
    let mut bytes = Vec::with_capacity(256 + text + text / 16);
    // serde_json looks for what to escape a byte at a time, which was a sixth of the work for a long prompt.
    simd_json::to_writer(&mut bytes, body).map_err(|error| Error::internal(error.to_string()))?;
    Ok(bytes)
}

pub fn unsupported_file(file: &FileInput, accepted: &str) -> Error {
    let name = file.filename.as_deref().unwrap_or("with no name");
    Error::bad_request(format!("the file {name} cannot be sent to this model, which takes {accepted}"))
}
