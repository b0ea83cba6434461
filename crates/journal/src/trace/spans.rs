//! Starts, annotates and ends spans. With tracing off, nothing here allocates or serialises.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use serde_json::Value;
use yao_types::{Body, Cut, LogLevel, LogLine, Result, SpanKind, SpanNote, SpanStart};

use crate::journal::Journal;

const SPANS_KEPT: usize = 2_000;

/// The id of every span that was cut, so that what happens inside one is still counted.
const CUT_SPAN: usize = SPANS_KEPT;

/// Of log lines and of `ctx.trace` values, which no other limit bounds.
const NOTE_BYTES_KEPT: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraceDetail {
    Timings,
    /// Inputs, outputs and logs too.
    Everything,
}

struct Tracer {
    journal: Arc<Journal>,
    began: Instant,
    detail: TraceDetail,
    written: Mutex<Written>,
}

#[derive(Default)]
struct Written {
    /// The kind of each span so far.
    kinds: Vec<SpanKind>,
    note_bytes: usize,
}

impl Tracer {
    fn now(&self) -> u64 {
        self.began.elapsed().as_micros() as u64
    }
}

/// A place in the tree. The default is nowhere, as when tracing is off.
#[derive(Clone, Default)]
pub struct SpanRef {
    tracer: Option<Arc<Tracer>>,
    id: Option<usize>,
}

impl SpanRef {
    /// Above every span of a request that began at `began`.
    pub fn root(journal: Arc<Journal>, began: Instant, detail: TraceDetail) -> Self {
        Self { tracer: Some(Arc::new(Tracer { journal, began, detail, written: Mutex::default() })), id: None }
    }

    /// `None` unless the trace keeps everything.
    pub fn detailed_id(&self) -> Option<usize> {
        self.id.filter(|_| self.detailed().is_some())
    }

    #[must_use]
    pub fn at(&self, id: usize) -> Self {
        Self { tracer: self.tracer.clone(), id: Some(id) }
    }

    pub fn open(&self, kind: SpanKind, name: &str, input: impl FnOnce() -> Value) -> OpenSpan {
        OpenSpan(self.add(kind, name, input))
    }

    /// A span that stays open until it is told to end, or its parent does.
    #[must_use]
    pub fn add(&self, kind: SpanKind, name: &str, input: impl FnOnce() -> Value) -> Self {
        let Some(tracer) = &self.tracer else { return Self::default() };
        let has_room = tracer.written.lock().kinds.len() < SPANS_KEPT;
        let input = if has_room && self.detailed().is_some() { input() } else { Value::Null };
        // Held until the event is appended, so that spans start in the order of their ids.
        let mut written = tracer.written.lock();
        let span = written.kinds.len();
        if span >= SPANS_KEPT {
            return self.cut_span();
        }
        written.kinds.push(kind);
        let parent = self.id.filter(|parent| *parent < span);
        tracer.journal.note(Body::SpanStart(SpanStart {
            span,
            parent,
            kind,
            name: name.into(),
            at_us: tracer.now(),
            input,
        }));
        self.at(span)
    }

    /// A hook's own span, whose label and input take `bytes`.
    #[must_use]
    pub fn add_node(&self, label: &str, input: Value, bytes: usize) -> Self {
        if self.take_room(bytes) { self.add(SpanKind::Node, label, || input) } else { self.cut_span() }
    }

    /// Whether this span has room for that many more bytes of a hook's own. If not, they count as cut.
    pub fn admits(&self, bytes: usize) -> bool {
        let has_room = self.id != Some(CUT_SPAN) && self.take_room(bytes);
        if !has_room {
            self.note_cut(Cut { logs: 1, ..Cut::default() });
        }
        has_room
    }

    fn take_room(&self, bytes: usize) -> bool {
        self.detailed().is_some_and(|tracer| {
            let mut written = tracer.written.lock();
            written.note_bytes += bytes + size_of::<LogLine>();
            written.note_bytes <= NOTE_BYTES_KEPT
        })
    }

    fn cut_span(&self) -> Self {
        self.note_cut(Cut { spans: 1, ..Cut::default() });
        self.at(CUT_SPAN)
    }

    fn note_cut(&self, cut: Cut) {
        if let Some(id) = self.detailed_id() {
            let nearest = self.at(if id == CUT_SPAN { 0 } else { id });
            nearest.note(|| SpanNote { cut: Some(Box::new(cut)), ..SpanNote::default() });
        }
    }

    /// Keeps the stack of what a script threw here. It must have been redacted.
    pub fn set_stack(&self, stack: Option<&str>) {
        if let Some(stack) = stack.filter(|_| self.detailed().is_some()) {
            self.note(|| SpanNote { stack: Some(stack.to_owned()), ..SpanNote::default() });
        }
    }

    pub fn log(&self, level: LogLevel, text: &str) {
        if self.admits(text.len()) {
            self.note(|| SpanNote { log: Some(LogLine { level, text: text.to_owned() }), ..SpanNote::default() });
        }
    }

    /// Adds the fields of an object to the attributes.
    pub fn describe(&self, attributes: impl FnOnce() -> Value) {
        self.note(|| match attributes() {
            Value::Object(attributes) => SpanNote { attributes, ..SpanNote::default() },
            _ => SpanNote::default(),
        });
    }

    pub fn note(&self, note: impl FnOnce() -> SpanNote) {
        if let (Some(tracer), Some(span)) = (&self.tracer, self.kept_id()) {
            tracer.journal.note(Body::SpanNote(SpanNote { span, ..note() }));
        }
    }

    /// Ends the span if a hook made it. The host's own spans end when their work does.
    pub fn end_node(&self) {
        if self.kind() == Some(SpanKind::Node) {
            self.end();
        }
    }

    fn end(&self) {
        if let (Some(tracer), Some(span)) = (&self.tracer, self.kept_id()) {
            tracer.journal.note(Body::SpanEnd { span, at_us: tracer.now() });
        }
    }

    fn kept_id(&self) -> Option<usize> {
        self.id.filter(|id| *id != CUT_SPAN)
    }

    fn kind(&self) -> Option<SpanKind> {
        self.tracer.as_ref()?.written.lock().kinds.get(self.id?).copied()
    }

    fn detailed(&self) -> Option<&Tracer> {
        self.tracer.as_deref().filter(|tracer| tracer.detail == TraceDetail::Everything)
    }
}

/// A span that is marked as cancelled if it is dropped unfinished.
pub struct OpenSpan(SpanRef);

impl OpenSpan {
    pub fn reference(&self) -> SpanRef {
        self.0.clone()
    }

    pub fn id(&self) -> Option<usize> {
        self.0.id
    }

    pub fn describe(&self, attributes: impl FnOnce() -> Value) {
        self.0.describe(attributes);
    }

    pub fn set_input(&self, input: impl FnOnce() -> Value) {
        self.0.note(|| SpanNote { input: self.0.detailed().map(|_| input()), ..SpanNote::default() });
    }

    pub fn set_error(&self, error: &str) {
        self.0.note(|| SpanNote { error: Some(error.to_owned()), ..SpanNote::default() });
    }

    pub fn finish<T>(mut self, result: &Result<T>, output: impl FnOnce(&T) -> Value) {
        let span = std::mem::take(&mut self.0);
        let is_detailed = span.detailed().is_some();
        span.end();
        span.note(|| match result {
            Ok(value) => {
                let output = is_detailed.then(|| output(value)).filter(|output| !output.is_null());
                SpanNote { output, ..SpanNote::default() }
            }
            Err(error) => {
                let stack = error.stack.clone().filter(|_| is_detailed);
                let of_hook = stack.clone().filter(|_| span.kind() == Some(SpanKind::Hook));
                SpanNote { error: Some(of_hook.unwrap_or_else(|| error.to_string())), stack, ..SpanNote::default() }
            }
        });
    }
}

impl Drop for OpenSpan {
    fn drop(&mut self) {
        self.0.end();
        self.set_error("cancelled");
    }
}
