//! Makes the rows that a request adds to its chat.

use std::collections::HashMap;

use serde_json::json;
use yao_types::{
    Body, Chunk, EarlierRows, FinishedCall, Id, Message, MessageStart, Object, Omission, Reader, Reference, Refuser,
    ResultStatus, Role, Row, RunEvent,
};

use super::rows::{call_props, is_replayed, result_row, rows_of};

/// What a model reads in place of the result of a call that needs an approval.
const WAITING: &str = "This call is waiting for a person's approval. It has not run yet; do not ask for it again.";
const APPROVED: &str = "This call has been approved, and its result has yet to come.";
const NOT_APPROVED: &str = "Error: the call did not run: its run ended before anybody approved it";
const OUTCOME_UNKNOWN: &str =
    "Error: the outcome is unknown: the call was approved, and its run ended before its result";

/// A run stores its rows when it pauses and when it ends, each time those that are new.
#[derive(Default)]
pub struct HistoryReader {
    drafts: Drafts,
    /// At the last pause: how many rows the input had, and the other rows.
    stored: Option<(usize, Vec<Row>)>,
    /// What that pause has to store.
    due: Option<ChatRows>,
}

#[derive(Clone, Default)]
struct Drafts {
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
    /// Where each of those is that only stands in for a result, by its call's id.
    awaited: HashMap<String, usize>,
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
    /// Set if the run has stored rows before. The input is then among those.
    pub earlier: Option<EarlierRows>,
}

#[derive(Clone)]
enum Entry {
    Message(Box<Draft>),
    Appended(Vec<Message>),
    /// The place of a result. Results fill these in the order of their calls, whichever came first.
    Result,
}

/// A message that deltas may yet change, even after its end.
#[derive(Clone)]
struct Draft {
    start: MessageStart,
    chunk: Option<Chunk>,
    tokens: String,
}

impl Reader for HistoryReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        if event.stored {
            self.drafts.add(&event.body);
        } else if matches!(&event.body, Body::StreamEnd(end) if end.is_pause()) {
            let rows = self.drafts.clone().into_rows();
            let output = rows.rows[rows.input..].to_vec();
            let input = self.stored.as_ref().map_or(rows.input, |(input, _)| *input);
            self.due = Some(self.without_stored(rows));
            self.stored = Some((input, output));
        }
    }
}

impl HistoryReader {
    /// The rows for the run's end.
    pub fn take(&mut self) -> ChatRows {
        let mut drafts = std::mem::take(&mut self.drafts);
        for at in drafts.awaited.values() {
            let row = &mut drafts.results[*at].1;
            let text = if row.status() == Some(ResultStatus::Waiting) { NOT_APPROVED } else { OUTCOME_UNKNOWN };
            set_result(row, text, Some(ResultStatus::Error));
        }
        self.without_stored(drafts.into_rows())
    }

    /// The rows for the pause that it has just read.
    pub fn take_paused(&mut self) -> Option<ChatRows> {
        self.due.take()
    }

    fn without_stored(&self, mut all: ChatRows) -> ChatRows {
        let Some((input, stored)) = &self.stored else { return all };
        let mut output = all.rows.into_iter().skip(all.input);
        let differs = |old: &Row, new: &Row| (&old.props, old.refused) != (&new.props, new.refused);
        let changed = (*input..).zip(stored.iter().zip(output.by_ref())).filter(|(_, (old, new))| differs(old, new));
        let changed = changed.map(|(at, (_, new))| (at, new)).collect();
        all.earlier = Some(EarlierRows { count: input + stored.len(), changed });
        ChatRows { rows: output.collect(), input: 0, ..all }
    }
}

impl Drafts {
    /// The input, then each message as its client ended up showing it.
    fn into_rows(self) -> ChatRows {
        let input_refused_by =
            self.is_refused_by_hook.then_some(Refuser::Hook).or(self.is_refused_by_model.then_some(Refuser::Model));
        let Self { input, omission, entries, mut results, references, refused, .. } = self;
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
        ChatRows { rows, input, input_refused_by, omission, references, earlier: None }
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
                let row = self.result_of(assistant_id, &result.toolcall_id, &result.tool);
                let is_denied = row.status() == Some(ResultStatus::Waiting);
                let failure = if is_denied { ResultStatus::Denied } else { ResultStatus::Error };
                set_result(row, text, result.error.as_ref().map(|_| failure));
            }
            Body::CallWaiting { assistant_id, call_id, tool, approval_id } => {
                let row = self.result_of(assistant_id, call_id, tool);
                row.props.insert("approval_id".into(), approval_id.as_str().into());
                set_result(row, WAITING, Some(ResultStatus::Waiting));
                self.awaited.insert(call_id.clone(), self.results.len() - 1);
            }
            Body::CallApproved(call) => {
                set_result(&mut self.results[*self.awaited.get(&call.id)?].1, APPROVED, Some(ResultStatus::Approved));
                if let Entry::Message(draft) = self.entries.get_mut(*self.calls.get(&call.id)?)? {
                    draft.chunk.as_mut()?.props = call_props(call);
                }
            }
            Body::Cited(references) => self.references.extend_from_slice(references),
            _ => {}
        }
        Some(())
    }

    /// The row that stands in for the call's result, or else a new one.
    fn result_of(&mut self, assistant_id: &str, call_id: &str, tool: &str) -> &mut Row {
        let at = self.awaited.remove(call_id).unwrap_or_else(|| {
            let call = self.calls.get(call_id).copied().unwrap_or(self.entries.len());
            let metadata =
                if let Some(Entry::Message(draft)) = self.entries.get(call) { draft.hidden_mark() } else { None };
            let row = Row { assistant_id: Some(assistant_id.into()), metadata, ..result_row(call_id, Some(tool), "") };
            self.results.push((call, row));
            self.entries.push(Entry::Result);
            self.results.len() - 1
        });
        &mut self.results[at].1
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
        let mark = self.hidden_mark();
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
            metadata: mark.or_else(|| json!(metadata?).as_object().cloned()),
        }
    }

    fn hidden_mark(&self) -> Option<Object> {
        self.start.tool_call.as_ref().filter(|call| call.is_hidden).map(|_| Row::hidden_mark())
    }
}

fn set_result(row: &mut Row, text: &str, status: Option<ResultStatus>) {
    row.props.insert("content".into(), text.into());
    match status {
        Some(status) => row.props.insert("status".into(), json!(status)),
        None => row.props.shift_remove("status"),
    };
}
