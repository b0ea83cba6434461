//! How one run writes to the request's output.

use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::MutexGuard;
use yao_store::Row;
use yao_types::{Branch, Chunk, DeltaAction, Frame, Id, Result, Sink, Skip};

use super::ledger::{Author, Counter, Ledger};
use super::route::{Line, Route, Shown};
use super::{Output, delta};
use crate::ids::new_uuid;

#[derive(Clone)]
pub struct Voice {
    pub(super) output: Arc<Output>,
    pub(super) author: Author,
}

impl Voice {
    pub fn new(output: Arc<Output>, sink: Arc<dyn Sink>, assistant_id: &str, stored: bool) -> Self {
        let line = Line { route: Route::Client(sink), branch: Branch::MAIN, aside: false };
        Self { output, author: Author { line, speaker: 0, assistant_id: assistant_id.into(), thread_id: None, stored } }
    }

    #[must_use]
    pub fn skipping(mut self, skip: Skip) -> Self {
        self.author.stored &= !skip.history;
        if skip.output {
            self.author.line.route = Route::Muted;
        }
        self
    }

    /// A nested run's voice, on a thread of its own.
    #[must_use]
    pub fn for_nested(&self, assistant_id: &str) -> Self {
        let mut voice = self.clone();
        voice.author.assistant_id = assistant_id.into();
        voice.author.thread_id = Some(new_uuid().into());
        voice
    }

    /// For a workflow's step that is not its answer: CUI clients see it, and no history keeps it.
    #[must_use]
    pub fn aside(&self) -> Self {
        let mut voice = self.for_nested(&self.author.assistant_id).skipping(Skip { history: true, ..Skip::default() });
        voice.author.line.aside = true;
        voice
    }

    pub fn next_id(&self, counter: Counter) -> Id {
        self.ledger().next_id(counter)
    }

    /// `None` while the client keeps up.
    pub fn room(&self) -> Option<BoxFuture<'static, ()>> {
        self.author.line.route.room()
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
        let mut voice = self.clone();
        (voice.author.line.aside, voice.author.stored) = (true, false);
        // This fails only when the request is ending anyway.
        voice.send(chunk, 0).ok();
    }

    pub fn end(&self, message_id: &str) -> Result<()> {
        let mut ledger = self.ledger();
        ledger.admit(message_id.len(), true)?;
        match ledger.position(message_id) {
            Some(at) => ledger.end(at),
            None => {
                let thread_id = self.author.thread_id.as_deref();
                let end = Frame::MessageEnd {
                    message_id,
                    kind: "text",
                    thread_id,
                    duration_ms: 0,
                    chunk_count: 0,
                    content: None,
                };
                self.author.line.emit(end, Shown::No);
            }
        }
        Ok(())
    }

    pub fn end_block(&self, block_id: &str) -> Result<()> {
        let mut ledger = self.ledger();
        ledger.admit(block_id.len(), true)?;
        ledger.end_block(&self.author.line, block_id);
        Ok(())
    }

    /// Puts rows that no client is sent in the transcript, if this voice's messages go there.
    pub fn note_rows(&self, rows: impl FnOnce() -> Vec<Row>) {
        if self.author.stored {
            let by_author = |row| Row { assistant_id: Some(self.author.assistant_id.to_string()), ..row };
            self.ledger().note_rows(rows().into_iter().map(by_author).collect());
        }
    }

    pub(super) fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.output.0.lock()
    }

    fn write(&self, mut chunk: Chunk, bytes: usize, stays_open: bool) -> Result<Id> {
        let mut ledger = self.ledger();
        ledger.admit(bytes, chunk.delta)?;
        let id =
            chunk.message_id.take().filter(|id| !id.is_empty()).unwrap_or_else(|| ledger.next_id(Counter::Message));
        chunk.message_id = Some(id.clone());
        if chunk.kind == "event" {
            self.author.line.emit(Frame::Chunk(&chunk), Shown::Yes);
            return Ok(if stays_open { Id::default() } else { id });
        }
        chunk.chunk_id.get_or_insert_with(|| ledger.next_id(Counter::Chunk));
        if chunk.delta && !stays_open {
            self.write_delta(&mut ledger, chunk, &id);
            return Ok(id);
        }
        chunk.thread_id = chunk.thread_id.or_else(|| self.author.thread_id.clone());
        let at = ledger.open(&self.author, chunk, Some(Shown::No), None);
        ledger.name(id.clone(), at);
        if let Some(entry) = ledger.entry(at) {
            entry.chunks = 1;
            self.author.line.emit(Frame::Chunk(&entry.chunk), if stays_open { Shown::No } else { Shown::Yes });
        }
        if !stays_open {
            ledger.end(at);
        }
        Ok(id)
    }

    fn write_delta(&self, ledger: &mut Ledger, mut chunk: Chunk, id: &str) {
        if let Some(entry) = ledger.position(id).and_then(|at| ledger.entry(at)) {
            let target = &mut entry.chunk;
            if chunk.kind.is_empty() {
                chunk.kind = target.kind.clone();
            } else if chunk.type_change || chunk.delta_action == Some(DeltaAction::Replace) {
                target.kind = chunk.kind.clone();
            }
            chunk.block_id = chunk.block_id.or_else(|| target.block_id.clone());
            chunk.thread_id = chunk.thread_id.or_else(|| target.thread_id.clone());
            delta::apply(&mut target.props, &chunk);
            entry.chunks += 1;
        }
        if chunk.kind.is_empty() {
            chunk.kind = "text".into();
        }
        chunk.thread_id = chunk.thread_id.or_else(|| self.author.thread_id.clone());
        self.author.line.emit(Frame::Chunk(&chunk), Shown::Yes);
    }
}
