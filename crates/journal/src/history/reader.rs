//! Makes the rows that a request adds to its chat.

use std::collections::HashMap;

use serde_json::{Value, json};
use yao_types::{
    Body, Chunk, FinishedCall, Id, Message, MessageStart, Omission, Reader, Reference, Refuser, Role, Row, RunEvent,
};

use super::rows::{call_props, is_replayed, result_row, rows_of};

#[derive(Default)]
pub struct HistoryReader {
    input: Vec<Message>,
    is_refused_by_hook: bool,
    is_refused_by_model: bool,
    omission: Option<Omission>,
    entries: Vec<Entry>,
    /// Where each message is in `entries`, by its id.
    messages: HashMap<Id, usize>,
    /// Where each tool call is in `entries`, by the call's id.
    calls: HashMap<String, usize>,
    /// Each with the place of its call.
    results: Vec<(usize, Row)>,
    references: Vec<Reference>,
    /// The entries that a model's provider refused.
    refused: Vec<usize>,
}

pub struct ChatRows {
    pub rows: Vec<Row>,
    /// How many of the rows are the input's.
    pub(super) input: usize,
    pub(super) input_refused_by: Option<Refuser>,
    pub(super) omission: Option<Omission>,
    pub references: Vec<Reference>,
}

enum Entry {
    Message(Box<Draft>),
    Appended(Vec<Message>),
    /// The place of a result. Results fill these in the order of their calls, whichever came first.
    Result,
}

/// A message that deltas may yet change, even after its end.
struct Draft {
    start: MessageStart,
    chunk: Option<Chunk>,
    tokens: String,
}

impl Reader for HistoryReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        if event.stored {
            self.add(&event.body);
        }
    }
}

impl HistoryReader {
    /// The input, then each message as its client ended up showing it.
    pub fn take(&mut self) -> ChatRows {
        let input_refused_by =
            self.is_refused_by_hook.then_some(Refuser::Hook).or(self.is_refused_by_model.then_some(Refuser::Model));
        let Self { input, omission, entries, mut results, references, refused, .. } = std::mem::take(self);
        results.sort_by_key(|(call, _)| *call);
        let mut results = results.into_iter().map(|(_, row)| row);
        let mut rows = rows_of(&input);
        let input = rows.len();
        for (at, entry) in entries.into_iter().enumerate() {
            let first = rows.len();
            match entry {
                Entry::Message(draft) => rows.push(draft.into_row()),
                Entry::Appended(messages) => rows.extend(rows_of(&messages)),
                Entry::Result => rows.extend(results.next()),
            }
            if refused.contains(&at) {
                rows[first..].iter_mut().for_each(|row| row.refused = true);
            }
        }
        ChatRows { rows, input, input_refused_by, omission, references }
    }

    fn add(&mut self, body: &Body<'_>) -> Option<()> {
        match body {
            Body::Input(messages) => (self.input, self.is_refused_by_hook) = (messages.to_vec(), false),
            Body::Refused(Refuser::Hook) => self.is_refused_by_hook = true,
            Body::Omitted(omission) => self.omission = Some(*omission),
            Body::Refused(Refuser::Model) => self.refuse_what_was_added(),
            Body::Appended(messages) => self.entries.push(Entry::Appended(messages.to_vec())),
            Body::MessageStart(start) => {
                self.messages.insert(start.head.message_id.clone(), self.entries.len());
                let draft = Draft { start: start.clone(), chunk: None, tokens: String::new() };
                self.entries.push(Entry::Message(Box::new(draft)));
            }
            Body::Token(token) => self.draft(&token.message_id)?.tokens.push_str(&token.text),
            Body::Chunk(chunk) => match &mut self.draft(chunk.message_id.as_deref()?)?.chunk {
                Some(message) => message.apply(chunk),
                first => *first = Some(Chunk::clone(chunk)),
            },
            Body::ToolCall { message_id, call } => {
                self.calls.insert(call.id.clone(), *self.messages.get(message_id)?);
                self.draft(message_id)?.chunk.as_mut()?.props = call_props(call);
            }
            Body::ToolResult { assistant_id, call } => {
                let FinishedCall { result, text, .. } = call.as_ref();
                let row = result_row(&result.toolcall_id, Some(&result.tool), text);
                let place = self.calls.get(&result.toolcall_id).copied().unwrap_or(self.entries.len());
                self.results.push((place, Row { assistant_id: Some(assistant_id.to_string()), ..row }));
                self.entries.push(Entry::Result);
            }
            Body::Cited(references) => self.references.extend_from_slice(references),
            _ => {}
        }
        Some(())
    }

    /// The results and appended messages since a model last wrote. With no such, or no such model, the input.
    fn refuse_what_was_added(&mut self) {
        let is_models = |entry: &Entry| matches!(entry, Entry::Message(draft) if draft.start.connector.is_some());
        let last_reply = self.entries.iter().rposition(is_models);
        let since = last_reply.unwrap_or(0)..self.entries.len();
        let added: Vec<_> = since.filter(|at| !matches!(self.entries[*at], Entry::Message(_))).collect();
        if last_reply.is_none() || added.is_empty() {
            self.is_refused_by_model = true;
        }
        self.refused.extend(added);
    }

    fn draft(&mut self, message_id: &str) -> Option<&mut Draft> {
        match self.entries.get_mut(*self.messages.get(message_id)?)? {
            Entry::Message(draft) => Some(draft),
            Entry::Appended(_) | Entry::Result => None,
        }
    }
}

impl Draft {
    fn into_row(self) -> Row {
        let MessageStart { head, assistant_id, connector, .. } = self.start;
        let Chunk { kind, mut props, block_id, metadata, .. } =
            self.chunk.unwrap_or_else(|| Chunk::new(&head.kind, []));
        if !self.tokens.is_empty() {
            props.insert("content".into(), self.tokens.into());
        }
        Row {
            message_id: head.message_id.into(),
            role: Role::Assistant,
            replayed: is_replayed(&kind, &props),
            refused: false,
            kind: kind.into(),
            props,
            block_id: block_id.map(String::from),
            thread_id: head.thread_id.map(String::from),
            assistant_id: Some(assistant_id.into()),
            connector: connector.map(String::from),
            metadata: metadata.and_then(|metadata| match json!(metadata) {
                Value::Object(fields) => Some(fields),
                _ => None,
            }),
        }
    }
}
