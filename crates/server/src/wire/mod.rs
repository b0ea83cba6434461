//! The wire formats. Each is a fold from a run's events to the bytes of its response.

mod cui;
mod encoder;
pub mod kept;
pub mod kept_completion;
mod openai;
mod outbox;
pub mod responses;
mod silence;
pub mod ui;
pub mod waiting_line;

use yao_types::Reader;

use crate::state::Shared;
pub use openai::{completion_id, run_id};
pub use outbox::Outbox;

pub enum Format {
    /// One `chat.completion`.
    Whole { model: String },
    /// A stream of `chat.completion.chunk`s.
    Chunks { model: String, with_usage: bool },
    /// Yao's own stream. A `silent` one has no frames at all.
    Cui { silent: bool },
    /// One of OpenAI's responses, whole or as its events.
    Response { heading: Box<responses::Heading>, is_streamed: bool },
    /// The AI SDK's UI message stream.
    Ui,
}

pub fn channel(state: &Shared, assistant: &str, format: Format) -> (Box<dyn Reader>, Outbox) {
    let with_stacks = state.engine.options().dev;
    match format {
        Format::Whole { model } => outbox::channel(state, assistant, openai::Whole::new(model)),
        Format::Chunks { model, with_usage } => {
            outbox::channel(state, assistant, openai::Chunks::new(model, with_usage, with_stacks))
        }
        Format::Cui { silent } => outbox::channel(state, assistant, cui::Cui { silent, with_stacks }),
        Format::Response { heading, is_streamed: true } => {
            outbox::channel(state, assistant, responses::Streamed::new(*heading))
        }
        Format::Response { heading, .. } => outbox::channel(state, assistant, responses::Whole::new(*heading)),
        Format::Ui => outbox::channel(state, assistant, ui::UiStream::default()),
    }
}
