//! The messages of one request, as they stand.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use compact_str::format_compact;
use serde::Deserialize;
use serde_json::{Value, json};
use yao_store::Row;
use yao_types::{Branch, Chunk, Error, Frame, Id, Limit, Result, Role, ToolCallStart};

use super::route::{Line, Shown};
use crate::budget::Halt;

/// What each message and each delta counts for besides its content, so that empty ones are bounded too.
const MESSAGE_OVERHEAD: u64 = 64;
const DELTA_OVERHEAD: u64 = 8;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    Message,
    Chunk,
    Block,
    Thread,
}

/// Who wrote a message, and where it goes.
#[derive(Clone)]
pub struct Author {
    pub line: Line,
    /// A root run or a call, with its delegates.
    pub speaker: u32,
    pub assistant_id: Id,
    pub thread_id: Option<Id>,
    pub stored: bool,
}

pub struct Entry {
    /// The message so far: its ids, its type, and its props with the deltas applied.
    pub chunk: Chunk,
    /// A model's text, which becomes `props.content` when the message ends.
    pub streamed: String,
    pub chunks: u64,
    pub connector: Option<Id>,
    author: Author,
    events: Events,
    open: bool,
    began: Instant,
}

/// Whether a message has `message_start` and `message_end`, and whether `onChunk` is shown them.
pub type Events = Option<Shown>;

struct Block {
    began: Instant,
    messages: u64,
}

pub struct Ledger {
    entries: Vec<Entry>,
    /// Only of the messages that a hook may name.
    by_id: HashMap<Id, usize>,
    blocks: HashMap<Id, Block>,
    /// Each with the number of entries that come before it.
    extra_rows: Vec<(usize, Row)>,
    counters: [u64; 4],
    speakers: u32,
    bytes: u64,
    output_mb: u64,
    halt: Arc<Halt>,
    closed: bool,
}

impl Ledger {
    pub fn new(output_mb: u64, halt: Arc<Halt>) -> Self {
        Self {
            // Most requests have one message, and the first push would make room for four.
            entries: Vec::with_capacity(1),
            by_id: HashMap::new(),
            blocks: HashMap::new(),
            extra_rows: Vec::new(),
            counters: [0; 4],
            speakers: 0,
            bytes: 0,
            output_mb,
            halt,
            closed: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn next_number(&mut self, counter: Counter) -> u64 {
        let count = &mut self.counters[counter as usize];
        *count += 1;
        *count
    }

    pub fn next_id(&mut self, counter: Counter) -> Id {
        format_compact!("{}{}", ["M", "C", "B", "T"][counter as usize], self.next_number(counter))
    }

    /// A new speaker, and a branch that it may speak on.
    pub fn next_speaker(&mut self) -> (u32, Branch) {
        self.speakers += 1;
        (self.speakers, Branch(self.speakers))
    }

    /// Counts what is about to be sent against `output_mb`.
    pub fn admit(&mut self, bytes: usize, is_delta: bool) -> Result<()> {
        if self.closed {
            return Err(Error::cancelled());
        }
        self.bytes += bytes as u64 + if is_delta { DELTA_OVERHEAD } else { MESSAGE_OVERHEAD };
        if self.bytes > self.output_mb.saturating_mul(1 << 20) {
            let what = format_args!("the request sent more than {} MB", self.output_mb);
            return Err(self.halt.fail(Error::limit(Limit::OutputMb, what)));
        }
        Ok(())
    }

    /// Begins a message, and its block if that is new. `chunk` must have its `message_id`.
    pub fn open(&mut self, author: &Author, chunk: Chunk, events: Events, tool_call: Option<ToolCallStart>) -> usize {
        let began = Instant::now();
        if let Some(block_id) = &chunk.block_id {
            let block = self.blocks.entry(block_id.clone()).or_insert_with(|| {
                author.line.emit(Frame::BlockStart { block_id }, Shown::No);
                Block { began, messages: 0 }
            });
            block.messages += 1;
        }
        if let Some(shown) = events {
            let (message_id, thread_id) = (chunk.message_id.as_deref().unwrap_or_default(), chunk.thread_id.as_deref());
            author.line.emit(Frame::MessageStart { message_id, kind: &chunk.kind, thread_id, tool_call }, shown);
        }
        let (author, streamed) = (author.clone(), String::new());
        self.entries.push(Entry { chunk, streamed, chunks: 0, connector: None, author, events, open: true, began });
        self.entries.len() - 1
    }

    pub fn name(&mut self, id: Id, at: usize) {
        self.by_id.insert(id, at);
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn entry(&mut self, at: usize) -> Option<&mut Entry> {
        self.entries.get_mut(at)
    }

    /// Emits `message_end`, even for a message that has had one.
    pub fn end(&mut self, at: usize) {
        let Some(entry) = self.entries.get_mut(at) else { return };
        entry.open = false;
        if !entry.streamed.is_empty() {
            entry.chunk.props.insert("content".into(), std::mem::take(&mut entry.streamed).into());
        }
        let Some(shown) = entry.events else { return };
        let Chunk { kind, props, message_id, thread_id, .. } = &entry.chunk;
        let end = Frame::MessageEnd {
            message_id: message_id.as_deref().unwrap_or_default(),
            kind,
            thread_id: thread_id.as_deref(),
            duration_ms: entry.began.elapsed().as_millis() as u64,
            chunk_count: entry.chunks,
            content: props.get("content").filter(|content| content.as_str() != Some("")),
        };
        entry.author.line.emit(end, shown);
    }

    pub fn end_block(&mut self, line: &Line, block_id: &str) {
        if let Some(Block { began, messages }) = self.blocks.remove(block_id) {
            let duration_ms = began.elapsed().as_millis() as u64;
            line.emit(Frame::BlockEnd { block_id, duration_ms, message_count: messages }, Shown::No);
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Ends the open messages from position `from` on: those of one speaker, or everybody's.
    pub fn end_open(&mut self, from: usize, speaker: Option<u32>) {
        for at in from..self.entries.len() {
            let entry = &self.entries[at];
            if entry.open && !self.closed && speaker.is_none_or(|speaker| speaker == entry.author.speaker) {
                self.end(at);
            }
        }
    }

    pub fn close(&mut self) {
        self.end_open(0, None);
        self.closed = true;
    }

    /// The text messages of one speaker, from position `from` on.
    pub fn texts(&self, from: usize, speaker: u32) -> impl Iterator<Item = &str> {
        let own = self.entries.iter().skip(from).filter(move |entry| entry.author.speaker == speaker);
        own.filter(|entry| entry.chunk.kind == "text").filter_map(|entry| entry.chunk.prop("content"))
    }

    pub fn note_rows(&mut self, rows: Vec<Row>) {
        let before = self.entries.len();
        self.extra_rows.extend(rows.into_iter().map(|row| (before, row)));
    }

    pub fn take_rows(&mut self) -> Vec<Row> {
        let mut extras = std::mem::take(&mut self.extra_rows).into_iter().peekable();
        let mut rows = Vec::new();
        for (at, entry) in std::mem::take(&mut self.entries).into_iter().enumerate() {
            rows.extend(std::iter::from_fn(|| extras.next_if(|(before, _)| *before <= at)).map(|(_, row)| row));
            rows.extend(entry.author.stored.then(|| entry.into_row()));
        }
        rows.extend(extras.map(|(_, row)| row));
        rows
    }
}

impl Entry {
    fn into_row(self) -> Row {
        let Chunk { kind, props, message_id, block_id, thread_id, metadata, .. } = self.chunk;
        Row {
            message_id: message_id.unwrap_or_default().into(),
            role: Role::Assistant,
            replayed: crate::history::is_replayed(&kind, &props),
            kind: kind.into(),
            props,
            block_id: block_id.map(String::from),
            thread_id: thread_id.map(String::from),
            assistant_id: Some(self.author.assistant_id.into()),
            connector: self.connector.map(String::from),
            metadata: metadata.and_then(|metadata| match json!(metadata) {
                Value::Object(fields) => Some(fields),
                _ => None,
            }),
        }
    }
}
