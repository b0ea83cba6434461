//! Turns an HTTP request for a completion into the engine's [`Request`], keeping out what a client may not set.

mod payload;
mod selectors;
mod ui_messages;

use axum::http::request::Parts;
use yao_app::{App, Assistant};
use yao_engine::Request;
use yao_types::{Accept, Error, Result, RunOptions, Sampling};

use crate::auth::Caller;
use crate::body::malformed;
use crate::wire::{Format, waiting_line};
use payload::{MessageId, Payload};
pub use selectors::Selectors;
pub use ui_messages::refuse_parts;

/// Yao's model ids end in this, then the assistant's id.
const YAO_MARKER: &str = "-yao_";
/// A chat id goes back in a header and into an index, and neither takes text of any length.
const LONGEST_CHAT_ID: usize = 1024;

pub struct CompletionRequest {
    pub request: Request,
    pub format: Format,
    pub background: bool,
}

impl CompletionRequest {
    /// `expert` is the assistant in the route's path.
    pub fn read(app: &App, caller: Caller, expert: Option<String>, head: &Parts, body: &[u8]) -> Result<Self> {
        let mut payload = Payload::parse(body)?;
        let from = Selectors::new(head, payload.metadata.take()).completing(&mut payload)?;
        waiting_line::remove_from(&mut payload.messages);
        if payload.messages.is_empty() {
            return Err(malformed("field `messages` holds nothing but the line that an approval is waiting"));
        }
        let model = payload.model.filter(|model| !model.is_empty());

        let named = expert.or_else(|| from.assistant());
        let in_model = model.as_deref().or(from.query("model")).map(|model| assistant_in_model(app, model));
        let Some(id) = named.as_deref().or(in_model) else {
            return Err(malformed("field `model` must name an assistant; GET /v1/models lists them"));
        };
        let assistant = caller.assistant(app, id)?;
        let connector = named.as_ref().and(model.as_deref()).and_then(|model| chosen_connector(app, assistant, model));

        let chat_id = from.chat_id().or(caller.chat_id);
        if chat_id.as_ref().is_some_and(|id| id.len() > LONGEST_CHAT_ID) {
            return Err(Error::bad_request(format!("`chat_id` is longer than {LONGEST_CHAT_ID} bytes")));
        }

        let (accept, skip) = (from.accept(), payload.skip.or_else(|| from.skip()));
        let other_name = model.as_ref().filter(|model| **model != assistant.id).cloned();
        let model = model.unwrap_or_else(|| assistant.id.clone());
        let format = match (accept, payload.stream) {
            (Accept::Standard, false) => Format::Whole { model },
            (Accept::Standard, true) => Format::Chunks { model, with_usage: payload.stream_options.include_usage },
            _ => Format::Cui { silent: skip.is_some_and(|skip| skip.output) },
        };

        let request = Request {
            identity: caller.identity,
            client: from.client(),
            accept,
            chat_id,
            history_owner: caller.history_owner,
            is_streamed: !matches!(format, Format::Whole { .. }),
            replace_from: payload.replace_from.map(MessageId::number).transpose()?,
            locale: from.locale(),
            theme: from.theme(),
            route: from.route().or(payload.route).unwrap_or_default(),
            referer: from.referer().into(),
            options: RunOptions { connector, mode: from.mode(), skip, ..RunOptions::default() },
            metadata: from.into_metadata(),
            // A run has one answer.
            sampling: Sampling { n: None, ..payload.sampling },
            tools: payload.tools,
            model: other_name,
            ..Request::new(assistant.id.clone(), payload.messages)
        };
        Ok(Self { request, format, background: payload.background })
    }
}

/// The assistant that a model's name stands for: its id, or Yao's `…-yao_<id>`.
pub fn assistant_in_model<'a>(app: &App, model: &'a str) -> &'a str {
    match model.rsplit_once(YAO_MARKER) {
        Some((_, id)) if !app.assistants.contains_key(model) => id,
        _ => model,
    }
}

/// Only a connector file can be chosen. A shorthand would let a client spend the owner's key on any model.
fn chosen_connector(app: &App, assistant: &Assistant, model: &str) -> Option<String> {
    let id = if model.starts_with("use::") { app.connector(Some(model)).ok()?.id.clone() } else { model.into() };
    (app.connectors.contains_key(&id) && assistant.allows_connector(&id)).then_some(id)
}
