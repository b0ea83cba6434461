//! Builds the tree of spans. With tracing off, nothing here allocates or serialises.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;
use yao_types::{Error, LogLevel, LogLine, Object, Result, Span, SpanKind, Usage};

const SPANS_KEPT: usize = 2_000;

/// Of log lines and of `ctx.trace` values, which no other limit bounds.
const NOTE_BYTES_KEPT: usize = 4 << 20;

const UNFINISHED: u64 = u64::MAX;

pub struct Trace {
    began: Instant,
    /// Whether inputs, outputs and logs are kept, or only timings.
    detailed: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    spans: Vec<Span>,
    note_bytes: usize,
    taken: bool,
}

impl Trace {
    pub fn new(detailed: bool) -> Self {
        Self { began: Instant::now(), detailed, state: Mutex::default() }
    }

    /// Ends what is still open. If the request failed, so did its root span.
    pub fn take(&self, failure: Option<&Error>) -> Vec<Span> {
        let mut state = self.state.lock();
        state.taken = true;
        let mut spans = std::mem::take(&mut state.spans);
        for at in 0..spans.len() {
            let parent = spans[at].parent.and_then(|parent| spans.get(parent));
            let end = parent.map_or_else(|| self.now(), |parent| parent.start_us + parent.duration_us);
            end_at(&mut spans[at], end);
        }
        if let (Some(root), Some(error)) = (spans.first_mut(), failure) {
            root.error = Some(error.to_string());
        }
        spans
    }

    fn now(&self) -> u64 {
        self.began.elapsed().as_micros() as u64
    }
}

fn end_at(span: &mut Span, time: u64) {
    if span.duration_us == UNFINISHED {
        span.duration_us = time.saturating_sub(span.start_us);
    }
}

/// A place in the tree, or nowhere if tracing is off.
#[derive(Clone)]
pub struct SpanRef {
    trace: Option<Arc<Trace>>,
    id: Option<usize>,
}

/// What `ctx.trace` changes in a node.
#[derive(Deserialize)]
pub struct NodeUpdate {
    pub span: usize,
    output: Option<Value>,
    #[serde(default)]
    attributes: Object,
    error: Option<String>,
    log: Option<LogLine>,
    #[serde(default)]
    ends: bool,
}

impl SpanRef {
    pub fn root(trace: Option<Arc<Trace>>) -> Self {
        Self { trace, id: None }
    }

    /// `None` unless the run is recorded.
    pub fn id(&self) -> Option<usize> {
        self.id.filter(|_| self.is_detailed())
    }

    #[must_use]
    pub fn at(&self, id: usize) -> Self {
        Self { trace: self.trace.clone(), id: Some(id) }
    }

    pub fn open(&self, kind: SpanKind, name: &str, input: impl FnOnce() -> Value) -> OpenSpan {
        OpenSpan(self.add(kind, name, input))
    }

    /// A span that stays open until it is told to end, or its parent does.
    pub fn add(&self, kind: SpanKind, name: &str, input: impl FnOnce() -> Value) -> Self {
        let nowhere = Self::root(None);
        let Some(trace) = &self.trace else { return nowhere };
        let input = if trace.detailed { input() } else { Value::Null };
        let mut state = trace.state.lock();
        let id = state.spans.len();
        if id >= SPANS_KEPT || state.taken {
            return nowhere;
        }
        state.spans.push(Span {
            id,
            parent: self.id.filter(|parent| *parent < id),
            kind,
            name: name.to_owned(),
            start_us: trace.now(),
            duration_us: UNFINISHED,
            input,
            output: Value::Null,
            error: None,
            usage: None,
            logs: Vec::new(),
            attributes: Object::new(),
        });
        self.at(id)
    }

    /// Whether the trace has room for that many more bytes of a hook's own.
    pub fn admits(&self, bytes: usize) -> bool {
        self.trace.as_ref().filter(|trace| trace.detailed).is_some_and(|trace| {
            let mut state = trace.state.lock();
            state.note_bytes += bytes + size_of::<LogLine>();
            state.note_bytes <= NOTE_BYTES_KEPT
        })
    }

    pub fn log(&self, level: LogLevel, text: &str) {
        if self.admits(text.len()) {
            self.change(|span, _| span.logs.push(LogLine { level, text: text.to_owned() }));
        }
    }

    /// Adds the fields of an object to the attributes.
    pub fn note(&self, attributes: impl FnOnce() -> Value) {
        self.change(|span, _| {
            if let Value::Object(fields) = attributes() {
                span.attributes.extend(fields);
            }
        });
    }

    pub fn update(&self, update: NodeUpdate) {
        self.change(|span, now| {
            span.attributes.extend(update.attributes);
            span.logs.extend(update.log);
            span.error = update.error.or(span.error.take());
            span.output = update.output.unwrap_or(span.output.take());
            if update.ends && span.kind == SpanKind::Node {
                end_at(span, now);
            }
        });
    }

    fn is_detailed(&self) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.detailed)
    }

    fn change(&self, change: impl FnOnce(&mut Span, u64)) {
        if let (Some(trace), Some(id)) = (&self.trace, self.id)
            && let Some(span) = trace.state.lock().spans.get_mut(id)
        {
            change(span, trace.now());
        }
    }
}

/// A span that is marked as cancelled if it is dropped unfinished.
pub struct OpenSpan(SpanRef);

impl OpenSpan {
    pub fn reference(&self) -> SpanRef {
        self.0.clone()
    }

    pub fn note(&self, attributes: impl FnOnce() -> Value) {
        self.0.note(attributes);
    }

    pub fn set_usage(&self, usage: Option<&Usage>) {
        self.0.change(|span, _| span.usage = usage.cloned());
    }

    pub fn set_error(&self, error: &str) {
        self.0.change(|span, _| span.error = Some(error.to_owned()));
    }

    pub fn finish<T>(self, result: &Result<T>, output: impl FnOnce(&T) -> Value) {
        let detailed = self.0.is_detailed();
        self.0.change(|span, now| {
            end_at(span, now);
            match result {
                Ok(value) if detailed => {
                    span.output = Some(output(value)).filter(|value| !value.is_null()).unwrap_or(span.output.take())
                }
                Ok(_) => {}
                Err(error) => {
                    span.error = Some(
                        error
                            .stack
                            .clone()
                            .filter(|_| detailed && span.kind == SpanKind::Hook)
                            .unwrap_or_else(|| error.to_string()),
                    )
                }
            }
        });
    }
}

impl Drop for OpenSpan {
    fn drop(&mut self) {
        self.0.change(|span, now| {
            if span.duration_us == UNFINISHED {
                end_at(span, now);
                span.error = Some("cancelled".into());
            }
        });
    }
}
