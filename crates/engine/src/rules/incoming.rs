//! Redacts what comes in from a client, and what a chat already holds.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use yao_redact::Redaction;
use yao_types::{Content, FileInput, Message, Part, PastRow, Role};

use crate::content::file::file_to_part;
use crate::request::{Request, ResponseHead};

pub fn has_rules(rules: &Redaction) -> bool {
    rules.input.has_rules() || rules.tools.has_rules()
}

pub fn messages(rules: &Redaction, messages: &mut [Message]) {
    if has_rules(rules) {
        messages.iter_mut().for_each(|one| message(rules, one));
    }
}

pub fn request(rules: &Redaction, request: &mut Request) {
    messages(rules, &mut request.messages);
    let Request { metadata, options, route, sampling, response, .. } = request;
    if let Some(ResponseHead { instructions, inherited, fields, .. }) = response.as_deref_mut() {
        messages(rules, inherited);
        if let Some(text) = instructions {
            rules.input.string(text);
        }
        for (_, value) in fields.iter_mut().filter(|(name, _)| matches!(name.as_str(), "metadata" | "tools" | "text")) {
            rules.input.value(value);
        }
    }
    for metadata in std::iter::once(metadata).chain(&mut options.metadata) {
        rules.input.object(metadata);
    }
    for text in std::iter::once(route).chain(&mut sampling.user) {
        rules.input.string(text);
    }
}

/// Some rows are older than a rule. And a client's copy of a row is redacted as input, and must still match it.
pub fn rows(rules: &Redaction, rows: &mut [PastRow]) {
    for PastRow { row, .. } in rows.iter_mut().filter(|_| has_rules(rules)) {
        for (key, value) in
            row.props.iter_mut().filter(|(key, _)| !["id", "name", "role", "extra"].contains(&key.as_str()))
        {
            match (key == "content").then(|| Content::deserialize(&*value).ok()).flatten() {
                Some(content) => {
                    let mut stored = Message { role: row.role.clone(), content: Some(content), ..Message::default() };
                    message(rules, &mut stored);
                    *value = json!(stored.content);
                }
                None => _ = rules.input.value(value),
            }
        }
    }
}

fn message(rules: &Redaction, message: &mut Message) {
    if let Some(Content::Parts(parts)) = message.content.as_mut().filter(|_| rules.input.has_rules()) {
        for part in Arc::make_mut(parts) {
            // A text file that holds a match becomes the text that a model would have been given for it.
            if let Part::File { file } = part
                && let Some(mut text) = text_of(file)
                && rules.input.string(&mut text)
            {
                *part = Part::Text { text };
            }
        }
    }
    rules.input.message(message);
    if message.role == Role::Tool {
        rules.tools.message(message);
    }
}

/// Text in another encoding than UTF-8 counts too.
fn text_of(file: &FileInput) -> Option<String> {
    let Ok(Part::Text { text }) = file_to_part(file, true) else { return None };
    let is_binary = text.contains('\0') || text.lines().nth(1).is_some_and(|first| first.starts_with("%PDF-"));
    (!is_binary).then_some(text)
}
