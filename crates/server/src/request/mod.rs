//! Turns each protocol's request into the engine's [`Request`](yao_engine::Request), keeping out what a client may not
//! set.

mod completion;
mod misplaced_parts;
mod payload;
pub mod responses;
mod selectors;
pub mod ui;

use yao_app::App;
use yao_types::{Decision, Error, Result};

pub use completion::CompletionRequest;
pub use misplaced_parts::refuse_parts;
pub use selectors::Selectors;

/// Yao's model ids end in this, then the assistant's id.
const YAO_MARKER: &str = "-yao_";
/// A chat id goes back in a header and into an index, and neither takes text of any length.
const LONGEST_CHAT_ID: usize = 1024;

/// A decision that a client sends in place of a message.
pub struct ApprovalAnswer {
    pub approval_id: String,
    pub decision: Decision,
}

/// The assistant that a model's name stands for: its id, or Yao's `…-yao_<id>`.
pub fn assistant_in_model<'a>(app: &App, model: &'a str) -> &'a str {
    match model.rsplit_once(YAO_MARKER) {
        Some((_, id)) if !app.assistants.contains_key(model) => id,
        _ => model,
    }
}

/// `field` is what the protocol calls it. An empty one is none.
pub fn checked_chat_id(id: Option<String>, field: &str) -> Result<Option<String>> {
    if id.as_ref().is_some_and(|id| id.len() > LONGEST_CHAT_ID) {
        return Err(Error::bad_request(format!("`{field}` is longer than {LONGEST_CHAT_ID} bytes")));
    }
    Ok(id.filter(|id| !id.is_empty()))
}
