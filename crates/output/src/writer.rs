//! How one run writes to its request's output.

use std::borrow::Cow;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use serde_json::json;
use yao_journal::{CallPath, Cancellation, Journal};
use yao_redact::Redactor;
use yao_types::{
    ActionKind, Audience, Body, Branch, Chunk, FinishedCall, Id, MessageEnd, MessageHead, Result, Room, Skip,
    StartedCall, ToolCall, new_uuid,
};

use crate::destination::{Destination, Route, Shown};
use crate::log::{Author, Counter, MessageLog, OutputCounts, Source};
use crate::redact::redact;

#[derive(Clone)]
pub struct OutputWriter {
    /// Events are emitted under this lock, so that their order is the order of their ids.
    pub(crate) log: Arc<Mutex<MessageLog>>,
    pub(crate) author: Author,
    redactor: Redactor,
    pub(crate) hides_tools: bool,
    pub(crate) path: CallPath,
}

impl OutputWriter {
    /// The first writer of a request. Every other is made from it.
    pub fn new(journal: Arc<Journal>, cancellation: Arc<Cancellation>, output_mb: u64, assistant_id: &str) -> Self {
        let route = Route::Journal(journal);
        let destination = Destination { route, branch: Branch::MAIN, audience: Audience::Answer, stored: true };
        Self {
            log: Arc::new(Mutex::new(MessageLog::new(output_mb, cancellation))),
            author: Author { destination, writer_id: 0, assistant_id: assistant_id.into(), thread_id: None },
            redactor: Redactor::default(),
            hides_tools: false,
            path: CallPath::default(),
        }
    }

    /// Where in a recorded run it writes from.
    #[must_use]
    pub fn at(self, path: &CallPath) -> Self {
        Self { path: path.clone(), ..self }
    }

    #[must_use]
    pub fn redacting(self, redactor: Redactor) -> Self {
        Self { redactor, ..self }
    }

    /// No client then hears of a model's calls or their results, here or in a nested run.
    #[must_use]
    pub fn hiding_tools(self, hides: bool) -> Self {
        Self { hides_tools: self.hides_tools || hides, ..self }
    }

    #[must_use]
    pub fn skipping(mut self, skip: Skip) -> Self {
        self.author.destination.stored &= !skip.history;
        if skip.output {
            self.author.destination.mute();
        }
        self
    }

    /// A nested run's writer, on a thread of its own.
    #[must_use]
    pub fn for_nested(&self, assistant_id: &str) -> Self {
        let mut writer = self.clone();
        writer.author.assistant_id = assistant_id.into();
        writer.author.thread_id = Some(new_uuid().into());
        writer
    }

    /// For a workflow's step that is not its answer: CUI clients see it, and no history keeps it.
    #[must_use]
    pub fn aside(&self) -> Self {
        let mut writer = self.for_nested(&self.author.assistant_id);
        writer.author.destination.set_aside();
        writer.skipping(Skip { history: true, ..Skip::default() })
    }

    pub fn next_id(&self, counter: Counter) -> Id {
        self.log().next_id(counter)
    }

    /// `None` while the client keeps up, and for a writer that no client hears.
    pub fn room(&self) -> Option<Room> {
        let Destination { route, audience, .. } = &self.author.destination;
        if *audience == Audience::Nobody { None } else { route.journal().room() }
    }

    /// Sends a whole message, a delta or an event. `bytes` is its size.
    pub fn send(&self, chunk: Chunk, bytes: usize) -> Result<Id> {
        self.write(chunk, bytes, false)
    }

    /// Begins a message that deltas will add to.
    pub fn open(&self, chunk: Chunk, bytes: usize) -> Result<Id> {
        self.write(chunk, bytes, true)
    }

    pub fn say(&self, text: &str) -> Result<()> {
        if !text.is_empty() {
            self.send(Chunk::text(text), text.len())?;
        }
        Ok(())
    }

    /// Sends a message of the host's own, which only CUI clients see and no history keeps.
    pub fn notify(&self, chunk: Chunk) {
        let mut writer = self.clone().skipping(Skip { history: true, ..Skip::default() });
        writer.author.destination.set_aside();
        // This fails only when the request is ending anyway.
        writer.send(chunk, 0).ok();
    }

    pub fn call_started(&self, call: StartedCall) {
        self.author_of_calls().destination.emit_stored(false, Body::CallStarted(Box::new(call)), Shown::No);
    }

    pub fn tool_result(&self, call: &FinishedCall) {
        let Author { destination, assistant_id, .. } = self.author_of_calls();
        destination.emit(Body::ToolResult { assistant_id, call: Cow::Borrowed(call) }, Shown::No);
    }

    pub fn call_waiting(&self, call_id: &str, tool: &str, approval_id: &str) {
        let Author { destination, assistant_id, .. } = self.author_of_calls();
        let (call_id, tool, approval_id) = (call_id.into(), tool.into(), approval_id.into());
        destination.emit(Body::CallWaiting { assistant_id, call_id, tool, approval_id }, Shown::No);
    }

    pub fn call_approved(&self, call: &ToolCall) {
        self.author_of_calls().destination.emit(Body::CallApproved(Cow::Borrowed(call)), Shown::No);
    }

    pub fn counts(&self) -> OutputCounts {
        self.log().counts
    }

    /// For a request that goes on from a checkpoint.
    pub fn count_from(&self, counts: OutputCounts) {
        self.log().counts = counts;
    }

    pub fn end(&self, message_id: &str) -> Result<()> {
        let mut log = self.log();
        log.admit(message_id.len(), true)?;
        self.note_end("the end of a message", "message_id", message_id);
        match log.position(message_id) {
            Some(at) => log.end(at),
            None => {
                let thread_id = self.author.thread_id.clone();
                let head = MessageHead { message_id: message_id.into(), kind: "text".into(), thread_id };
                self.author.destination.emit(Body::MessageEnd(MessageEnd { head, ..MessageEnd::default() }), Shown::No);
            }
        }
        Ok(())
    }

    pub fn end_block(&self, block_id: &str) -> Result<()> {
        let mut log = self.log();
        log.admit(block_id.len(), true)?;
        self.note_end("the end of a block", "block_id", block_id);
        log.end_block(&self.author.destination, block_id);
        Ok(())
    }

    /// Ends the request's open messages. From then on no writer is heard, though its work may not yet be dropped.
    pub fn close(&self) {
        self.log().close();
    }

    pub(crate) fn author_of_calls(&self) -> Author {
        let mut author = self.author.clone();
        if self.hides_tools {
            author.destination.audience = Audience::Nobody;
        }
        author
    }

    pub(crate) fn log(&self) -> MutexGuard<'_, MessageLog> {
        self.log.lock()
    }

    fn note_end(&self, what: &str, field: &str, id: &str) {
        if self.author.destination.audience != Audience::Nobody {
            self.path.note_action(ActionKind::Message, || (what.into(), json!({ field: id })));
        }
    }

    fn write(&self, mut chunk: Chunk, bytes: usize, stays_open: bool) -> Result<Id> {
        let (mut log, destination) = (self.log(), &self.author.destination);
        log.admit(bytes, chunk.delta)?;
        let id = chunk.message_id.take().filter(|id| !id.is_empty()).unwrap_or_else(|| log.next_id(Counter::Message));
        chunk.message_id = Some(id.clone());
        self.path.place_message(&id);
        let is_streamed = stays_open && chunk.kind != "event" && self.redactor.has_rules();
        let mut redacting = is_streamed.then(|| self.redactor.stream());
        if self.redactor.has_rules() {
            let entry = log.position(&id).filter(|_| chunk.delta && !stays_open).and_then(|at| log.entry(at));
            let stream = entry.and_then(|entry| entry.redacting.as_mut()).or(redacting.as_mut());
            redact(&self.redactor, &mut chunk, stream);
        }
        if chunk.kind == "event" {
            destination.emit_stored(false, Body::Chunk(Cow::Owned(chunk)), Shown::Yes);
            return Ok(if stays_open { Id::default() } else { id });
        }
        chunk.chunk_id.get_or_insert_with(|| log.next_id(Counter::Chunk));
        if chunk.delta && !stays_open {
            self.write_delta(&mut log, chunk, &id);
            return Ok(id);
        }
        chunk.thread_id = chunk.thread_id.or_else(|| self.author.thread_id.clone());
        let at = log.open(&self.author, chunk, Source::Hook);
        if let Some(entry) = log.entry(at) {
            (entry.chunks, entry.redacting) = (1, redacting);
            destination.emit(Body::Chunk(Cow::Borrowed(&entry.chunk)), Shown::Yes);
        }
        if !stays_open {
            log.end(at);
        }
        Ok(id)
    }

    /// A delta is in the history if its message is, whoever writes it.
    fn write_delta(&self, log: &mut MessageLog, mut chunk: Chunk, id: &str) {
        let mut stored = false;
        if let Some(entry) = log.position(id).and_then(|at| log.entry(at)) {
            let message = &mut entry.chunk;
            if chunk.kind.is_empty() {
                chunk.kind = message.kind.clone();
            }
            chunk.block_id = chunk.block_id.or_else(|| message.block_id.clone());
            chunk.thread_id = chunk.thread_id.or_else(|| message.thread_id.clone());
            message.apply(&chunk);
            entry.chunks += 1;
            stored = entry.author.destination.stored;
        }
        if chunk.kind.is_empty() {
            chunk.kind = "text".into();
        }
        chunk.thread_id = chunk.thread_id.or_else(|| self.author.thread_id.clone());
        self.author.destination.emit_stored(stored, Body::Chunk(Cow::Owned(chunk)), Shown::Yes);
    }
}
