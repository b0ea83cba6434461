//! The few words by which a list shows a run.

use serde::Deserialize;
use serde_json::Value;
use yao_types::{Message, Role};

const CHARACTERS: usize = 200;

/// The beginning of the last user message, on one line. A client that sends the whole conversation repeats the others.
///
/// It is taken from the JSON of the redacted recording, so that it holds no key either.
pub fn of(recording: &Value) -> String {
    let messages = recording["request"]["messages"].as_array().into_iter().flatten().rev();
    let asked = messages.filter_map(|message| Message::deserialize(message).ok()).find(|one| one.role == Role::User);
    let text = asked.as_ref().map(Message::text).unwrap_or_default();
    let mut characters = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut preview: String = characters.by_ref().take(CHARACTERS).collect();
    preview.extend(characters.next().map(|_| '…'));
    preview
}
