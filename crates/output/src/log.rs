//! The messages of one request, as they stand.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use compact_str::format_compact;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use yao_budget::Reservation;
use yao_journal::Cancellation;
use yao_redact::Stream;
use yao_types::{
    Body, Branch, Chunk, DeltaAction, Error, Id, Limit, MessageEnd, MessageHead, MessageStart, Result, ToolCallStart,
};

use crate::destination::{Destination, Shown};

/// What each message and each delta counts for besides its content, so that empty ones are bounded too.
const MESSAGE_OVERHEAD: u64 = 64;
const DELTA_OVERHEAD: u64 = 8;

/// An answer is held by the model's reply, by its message and by the client's format, and is copied again at its end.
const COPIES_HELD: u64 = 5;
/// Memory is reserved for this much output at a time. The first stretch is part of what any request takes.
const RESERVED_AT_ONCE: u64 = 16 << 10;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    Message,
    Chunk,
    Block,
    Thread,
}

/// Who writes a message, and where it goes.
#[derive(Clone)]
pub struct Author {
    pub destination: Destination,
    /// One for the root run and one for each call. Delegates share it.
    pub writer_id: u32,
    pub assistant_id: Id,
    pub thread_id: Option<Id>,
}

/// What a message comes from.
pub enum Source<'a> {
    Hook,
    /// A `bare` message has no events for its start and its end.
    Model {
        connector: &'a str,
        tool_call: Option<ToolCallStart>,
        bare: bool,
    },
}

pub struct Entry {
    /// The message so far: its ids, its type, and its props with the deltas applied.
    pub chunk: Chunk,
    /// A model's text, which becomes `props.content` when the message ends.
    pub streamed: String,
    /// Holds the end of a hook's text, while that may be the start of something to redact.
    pub redacting: Option<Stream>,
    pub chunks: u64,
    pub author: Author,
    /// Whether `onChunk` is shown its start and its end, or `None` if it is bare.
    bounds: Option<Shown>,
    open: bool,
    began: Instant,
}

struct Block {
    began: Instant,
    messages: u64,
}

/// How many ids and writers a request has given out, and how much it has sent.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct OutputCounts {
    ids: [u64; 4],
    writers: u32,
    bytes: u64,
}

pub struct MessageLog {
    entries: Vec<Entry>,
    /// Only a hook's messages, as those are the ones that a hook may change.
    by_id: HashMap<Id, usize>,
    blocks: HashMap<Id, Block>,
    pub counts: OutputCounts,
    output_mb: u64,
    memory: Reservation,
    cancellation: Arc<Cancellation>,
    closed: bool,
}

impl MessageLog {
    pub fn new(output_mb: u64, cancellation: Arc<Cancellation>) -> Self {
        Self {
            // Most requests have one message, and the first push would make room for four.
            entries: Vec::with_capacity(1),
            by_id: HashMap::new(),
            blocks: HashMap::new(),
            counts: OutputCounts::default(),
            output_mb,
            memory: Reservation::default(),
            cancellation,
            closed: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn next_number(&mut self, counter: Counter) -> u64 {
        let count = &mut self.counts.ids[counter as usize];
        *count += 1;
        *count
    }

    pub fn next_id(&mut self, counter: Counter) -> Id {
        format_compact!("{}{}", ["M", "C", "B", "T"][counter as usize], self.next_number(counter))
    }

    /// The id of a new writer, and a branch that it may write on.
    pub fn next_writer(&mut self) -> (u32, Branch) {
        self.counts.writers += 1;
        (self.counts.writers, Branch(self.counts.writers))
    }

    /// Counts what is about to be sent against `output_mb` and `total_memory_mb`.
    pub fn admit(&mut self, bytes: usize, is_delta: bool) -> Result<()> {
        if self.closed {
            return Err(Error::cancelled());
        }
        self.counts.bytes += bytes as u64 + if is_delta { DELTA_OVERHEAD } else { MESSAGE_OVERHEAD };
        if self.counts.bytes > self.output_mb.saturating_mul(1 << 20) {
            let what = format_args!("the request sent more than {} MB", self.output_mb);
            return Err(self.cancellation.fail(Error::limit(Limit::OutputMb, what)));
        }
        let held = self.counts.bytes / RESERVED_AT_ONCE * RESERVED_AT_ONCE * COPIES_HELD;
        if held <= self.memory.bytes() {
            return Ok(());
        }
        self.cancellation.check()?;
        self.memory.cover(held).map_err(|error| {
            // It is about to be freed. Answers that grow side by side would all fail before then.
            self.memory.set(0);
            self.cancellation.fail(error.within("the answer cannot grow"))
        })
    }

    /// Begins a message, and its block if that is new, and gives its place. `chunk` must have its `message_id`.
    pub fn open(&mut self, author: &Author, chunk: Chunk, source: Source<'_>) -> usize {
        let (at, began, head) = (self.entries.len(), Instant::now(), MessageHead::of(&chunk));
        if let Some(block_id) = &chunk.block_id {
            let block = self.blocks.entry(block_id.clone()).or_insert_with(|| {
                author.destination.emit(Body::BlockStart { block_id: block_id.clone() }, Shown::No);
                Block { began, messages: 0 }
            });
            block.messages += 1;
        }
        let (bounds, connector, tool_call) = match source {
            Source::Hook => {
                self.by_id.insert(head.message_id.clone(), at);
                (Some(Shown::No), None, None)
            }
            Source::Model { connector, tool_call, bare } => {
                ((!bare).then_some(Shown::Yes), Some(connector.into()), tool_call)
            }
        };
        if let Some(shown) = bounds {
            let start = MessageStart { head, assistant_id: author.assistant_id.clone(), connector, tool_call };
            author.destination.emit(Body::MessageStart(start), shown);
        }
        let (author, streamed) = (author.clone(), String::new());
        self.entries.push(Entry { chunk, streamed, redacting: None, chunks: 0, author, bounds, open: true, began });
        at
    }

    /// The place of a hook's message.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn entry(&mut self, at: usize) -> Option<&mut Entry> {
        self.entries.get_mut(at)
    }

    /// Emits the message's end, even if it has had one.
    pub fn end(&mut self, at: usize) {
        self.release_held_text(at);
        let Some(entry) = self.entries.get_mut(at) else { return };
        entry.open = false;
        if !entry.streamed.is_empty() {
            entry.chunk.props.insert("content".into(), std::mem::take(&mut entry.streamed).into());
        }
        let Some(shown) = entry.bounds else { return };
        let end = MessageEnd {
            head: MessageHead::of(&entry.chunk),
            duration_ms: entry.began.elapsed().as_millis() as u64,
            chunk_count: entry.chunks,
            content: entry.chunk.props.get("content").filter(|content| content.as_str() != Some("")).map(Cow::Borrowed),
        };
        entry.author.destination.emit(Body::MessageEnd(end), shown);
    }

    fn release_held_text(&mut self, at: usize) -> Option<()> {
        let rest = Some(self.entry(at)?.redacting.take()?.finish()).filter(|rest| !rest.is_empty())?;
        let (chunk_id, entry) = (Some(self.next_id(Counter::Chunk)), self.entry(at)?);
        let Chunk { kind, message_id, block_id, thread_id, .. } = entry.chunk.clone();
        let (delta, delta_action) = (true, Some(DeltaAction::Append));
        let delta = Chunk { kind, chunk_id, message_id, block_id, thread_id, delta, delta_action, ..Chunk::text(rest) };
        entry.chunk.apply(&delta);
        entry.chunks += 1;
        entry.author.destination.emit(Body::Chunk(Cow::Owned(delta)), Shown::Yes);
        Some(())
    }

    pub fn end_block(&mut self, destination: &Destination, block_id: &str) {
        if let Some((block_id, Block { began, messages })) = self.blocks.remove_entry(block_id) {
            let duration_ms = began.elapsed().as_millis() as u64;
            destination.emit(Body::BlockEnd { block_id, duration_ms, message_count: messages }, Shown::No);
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Ends the open messages from the place `from` on: those of one writer, or everybody's.
    pub fn end_open(&mut self, from: usize, writer_id: Option<u32>) {
        for at in from..self.entries.len() {
            let entry = &self.entries[at];
            if entry.open && !self.closed && writer_id.is_none_or(|id| id == entry.author.writer_id) {
                self.end(at);
            }
        }
    }

    pub fn close(&mut self) {
        self.end_open(0, None);
        self.closed = true;
    }

    /// The text messages of one writer, from the place `from` on.
    pub fn texts(&self, from: usize, writer_id: u32) -> impl Iterator<Item = &str> {
        let own = self.entries.iter().skip(from).filter(move |entry| entry.author.writer_id == writer_id);
        own.filter(|entry| entry.chunk.kind == "text").filter_map(|entry| entry.chunk.prop("content"))
    }
}
