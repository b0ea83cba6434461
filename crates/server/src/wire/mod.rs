//! The wire formats. Each is a fold from a run's events to the bytes of its response.

mod cui;
mod encoder;
pub mod kept;
mod openai;
mod outbox;
mod silence;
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
}

/// The end that a run writes to, and the end that becomes its response.
pub fn channel(state: &Shared, assistant: &str, format: Format) -> (Box<dyn Reader>, Outbox) {
    let with_stacks = state.engine.options().dev;
    match format {
        Format::Whole { model } => outbox::channel(state, assistant, openai::Whole::new(model)),
        Format::Chunks { model, with_usage } => {
            outbox::channel(state, assistant, openai::Chunks::new(model, with_usage, with_stacks))
        }
        Format::Cui { silent } => outbox::channel(state, assistant, cui::Cui { silent, with_stacks }),
    }
}
