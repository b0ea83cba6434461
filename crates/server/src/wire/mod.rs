//! The wire formats. Each is a fold from a run's frames to the bytes of its response.

mod cui;
mod openai;
mod outbox;

use std::sync::Arc;

use serde::Serialize;
use yao_types::{Branch, Frame, Sink};

use crate::state::Shared;
pub use outbox::Outbox;

const EVENT_STREAM: &str = "text/event-stream;charset=utf-8";

pub enum Format {
    /// One `chat.completion`.
    Whole { model: String },
    /// A stream of `chat.completion.chunk`s.
    Chunks { model: String, with_usage: bool },
    /// Yao's own stream. A `silent` one has no frames at all.
    Cui { silent: bool },
}

trait Encoder: Send + 'static {
    const MEDIA_TYPE: &'static str;

    /// Appends the frame's bytes, if it has any. The first bytes commit the response to status 200:
    /// a failure that comes before them is sent as an HTTP error, and never reaches the encoder.
    fn encode(&mut self, branch: Branch, frame: Frame<'_>, out: &mut Vec<u8>);
}

/// The end that a run writes to, and the end that becomes its response.
pub fn channel(state: &Shared, assistant: &str, format: Format) -> (Arc<dyn Sink>, Outbox) {
    let with_stacks = state.engine.options().dev;
    match format {
        Format::Whole { model } => outbox::channel(state, assistant, openai::Whole::new(model)),
        Format::Chunks { model, with_usage } => {
            outbox::channel(state, assistant, openai::Chunks::new(model, with_usage, with_stacks))
        }
        Format::Cui { silent } => outbox::channel(state, assistant, cui::Cui { silent, with_stacks }),
    }
}

fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    // Writing to memory fails only for a map whose keys are not strings, and no frame holds one.
    let _ = serde_json::to_writer(out, value);
}

fn write_event(out: &mut Vec<u8>, value: &impl Serialize) {
    out.extend_from_slice(b"data: ");
    write_json(out, value);
    out.extend_from_slice(b"\n\n");
}
