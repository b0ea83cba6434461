//! Collects what a run did: the messages that it sent, and what it noted of its model requests and calls.

use std::collections::{HashMap, VecDeque};

use serde_json::{Value, json};
use yao_types::{Action, ActionKind, ActionPlace, Audience, Body, Chunk, DeltaAction, Id, Reader, RunEvent};

use super::key::digest;

/// Longer text is kept as its digest, which shows that it changed, and not how.
const LONGEST_TEXT: usize = 256 << 10;
/// For text with no space in it, such as an encoded image.
const LONGEST_WORD: usize = 2 << 10;
/// Of all the model requests and calls of one run. Later ones are kept as digests.
const BYTES_KEPT: usize = 32 << 20;

#[derive(Default)]
pub struct ActionReader {
    pub actions: Vec<Action>,
    messages: HashMap<Id, Message>,
    bytes: usize,
}

#[derive(Default)]
struct Message {
    /// Those of its chunks that are still on their way through an `onChunk`.
    coming: VecDeque<ActionPlace>,
    place: Option<ActionPlace>,
    /// The index of the action of its latest chunk.
    latest: Option<usize>,
}

impl Reader for ActionReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        match &event.body {
            Body::Acted(action) => {
                let mut action = Action::clone(action);
                abridge(&mut action.details);
                let text = action.details.to_string();
                self.bytes += text.len();
                if self.bytes > BYTES_KEPT {
                    action.details = summary(&text);
                }
                self.actions.push(action);
            }
            Body::MessagePlaced { message_id, place } => {
                self.messages.entry(message_id.clone()).or_default().coming.push_back(place.clone());
            }
            Body::Token(token) => drop(self.add(event, &token.to_chunk())),
            Body::Chunk(chunk) => drop(self.add(event, chunk)),
            _ => {}
        }
    }
}

impl ActionReader {
    /// In the order of their places.
    pub fn take(&mut self) -> Vec<Action> {
        let mut actions = std::mem::take(self).actions;
        actions.sort_by(|one, other| one.place.order.cmp(&other.place.order));
        actions
    }

    fn add(&mut self, event: &RunEvent<'_>, chunk: &Chunk) -> Option<()> {
        let message = self.messages.get_mut(chunk.message_id.as_ref()?)?;
        let is_models = matches!(event.body, Body::Token(_)) || message.coming.is_empty();
        message.place = message.coming.pop_front().or(message.place.take());
        let place = message.place.clone().filter(|_| event.audience != Audience::Nobody)?;

        let latest =
            message.latest.and_then(|at| self.actions.get_mut(at)).filter(|latest| latest.place.path == place.path);
        match (latest.and_then(|latest| latest.details.pointer_mut("/props/content")), added_text(chunk)) {
            // How a text is cut into deltas is no part of what it says.
            (Some(Value::String(text)), Some(more)) => text.push_str(more),
            // The pieces of a model's call, which is compared when it runs.
            _ if is_models && chunk.kind == "tool_call" => {}
            _ => {
                message.latest = Some(self.actions.len());
                let (title, details) = (chunk.kind.to_string(), details(event, chunk));
                self.actions.push(Action { place, kind: ActionKind::Message, title, details });
            }
        }
        Some(())
    }
}

fn added_text(chunk: &Chunk) -> Option<&str> {
    let appends = chunk.delta && !chunk.type_change && chunk.delta_action.unwrap_or_default() == DeltaAction::Append;
    let is_to_content = matches!(chunk.delta_path.as_deref(), None | Some("" | "content" | "props.content"));
    chunk.prop("content").filter(|_| appends && is_to_content && chunk.props.len() == 1)
}

/// Without the ids and times that the host makes anew in each run.
fn details(event: &RunEvent<'_>, chunk: &Chunk) -> Value {
    let is_uuid = |id: &Id| id.len() == 36 && id.matches('-').count() == 4;
    let is_token = matches!(event.body, Body::Token(_));
    let mut details = json!(Chunk {
        chunk_id: None,
        thread_id: chunk.thread_id.clone().filter(|id| !is_uuid(id)),
        delta: chunk.delta && !is_token,
        ..chunk.clone()
    });
    // An `onChunk` hears these, and may send them on.
    let is_passed_on = chunk.kind == "event" && matches!(chunk.prop("event"), Some("message_start" | "message_end"));
    if let Some(Value::Object(data)) = details.pointer_mut("/props/data").filter(|_| is_passed_on) {
        data.retain(|name, _| !matches!(name.as_str(), "timestamp" | "duration_ms" | "thread_id" | "message_id"));
    }
    if let Some(fields) = details.as_object_mut() {
        fields.shift_remove("type");
        fields.extend((event.audience == Audience::Aside).then(|| ("aside".into(), true.into())));
        fields.extend((!event.stored && (is_token || !chunk.delta)).then(|| ("stored".into(), false.into())));
    }
    details
}

fn abridge(value: &mut Value) {
    match value {
        Value::String(text) if text.len() > LONGEST_TEXT || (text.len() > LONGEST_WORD && is_encoded(text)) => {
            *value = summary(text);
        }
        Value::Array(items) => items.iter_mut().for_each(abridge),
        Value::Object(fields) => fields.values_mut().for_each(abridge),
        _ => {}
    }
}

fn is_encoded(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic())
}

fn summary(text: &str) -> Value {
    format!("({} bytes, digest {})", text.len(), digest(text)).into()
}
