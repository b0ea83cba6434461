//! Makes the tree of spans.

use std::time::Duration;

use serde_json::Value;
use yao_types::{Body, Cut, Error, Object, Reader, RunEvent, Span, SpanNote, SpanStart};

const UNFINISHED: u64 = u64::MAX;

#[derive(Default)]
pub struct TraceReader {
    spans: Vec<Span>,
}

impl Reader for TraceReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        self.add(&event.body);
    }
}

impl TraceReader {
    /// The spans of a request that took `duration`. What is still open ends with its parent, and if the request
    /// failed, so did its root span.
    pub fn take(&mut self, duration: Duration, failure: Option<&Error>) -> Vec<Span> {
        let mut spans = std::mem::take(&mut self.spans);
        for at in 0..spans.len() {
            let parent = spans[at].parent.and_then(|parent| spans.get(parent));
            let end = parent.map_or(duration.as_micros() as u64, |parent| parent.start_us + parent.duration_us);
            end_at(&mut spans[at], end);
        }
        if let (Some(root), Some(error)) = (spans.first_mut(), failure) {
            root.error = Some(error.to_string());
        }
        spans
    }

    fn add(&mut self, body: &Body<'_>) -> Option<()> {
        match body {
            Body::SpanStart(start) => self.spans.push(begun(start.clone())),
            Body::SpanNote(note) => add_note(self.spans.get_mut(note.span)?, note.clone()),
            Body::SpanEnd { span, at_us } => end_at(self.spans.get_mut(*span)?, *at_us),
            Body::ModelUsed { span, usage, .. } if usage.total_tokens > 0 => {
                let usage = Some(usage.clone().into_owned());
                match self.spans.get_mut((*span)?) {
                    Some(span) => span.usage = usage,
                    None => self.spans.first_mut()?.cut.get_or_insert_default().add(&Cut { usage, ..Cut::default() }),
                }
            }
            _ => {}
        }
        Some(())
    }
}

fn begun(SpanStart { span, parent, kind, name, at_us, input }: SpanStart) -> Span {
    Span {
        id: span,
        parent,
        kind,
        name,
        start_us: at_us,
        duration_us: UNFINISHED,
        input,
        output: Value::Null,
        error: None,
        stack: None,
        usage: None,
        logs: Vec::new(),
        attributes: Object::new(),
        cut: None,
    }
}

fn add_note(span: &mut Span, note: SpanNote) {
    span.attributes.extend(note.attributes);
    span.logs.extend(note.log);
    span.error = note.error.or(span.error.take());
    span.stack = note.stack.or(span.stack.take());
    if let Some(cut) = note.cut {
        span.cut.get_or_insert_default().add(&cut);
    }
    span.input = note.input.unwrap_or(span.input.take());
    span.output = note.output.unwrap_or(span.output.take());
}

fn end_at(span: &mut Span, time: u64) {
    if span.duration_us == UNFINISHED {
        span.duration_us = time.saturating_sub(span.start_us);
    }
}
