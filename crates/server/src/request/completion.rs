//! A request for a chat completion.

use axum::http::request::Parts;
use yao_app::{App, Assistant};
use yao_engine::Request;
use yao_types::{Accept, Result, RunOptions, Sampling};

use super::payload::{MessageId, Payload};
use super::{Selectors, assistant_in_model};
use crate::auth::Caller;
use crate::body::malformed;
use crate::wire::{Format, waiting_line};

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

        let (accept, skip) = (from.accept(), payload.skip.or_else(|| from.skip()));
        let other_name = model.as_ref().filter(|model| **model != assistant.id).cloned();
        let model = model.unwrap_or_else(|| assistant.id.clone());
        let format = match (accept, payload.stream) {
            (Accept::Standard, false) => Format::Whole { model },
            (Accept::Standard, true) => Format::Chunks { model, with_usage: payload.stream_options.include_usage },
            _ => Format::Cui { silent: skip.is_some_and(|skip| skip.output) },
        };

        let route = from.route().or(payload.route).unwrap_or_default();
        let request = from.into_request(caller, assistant.id.clone(), payload.messages)?;
        let request = Request {
            accept,
            is_streamed: !matches!(format, Format::Whole { .. }),
            replace_from: payload.replace_from.map(MessageId::number).transpose()?,
            route,
            options: RunOptions { connector, skip, ..request.options },
            // A run has one answer.
            sampling: Sampling { n: None, ..payload.sampling },
            tools: payload.tools,
            model: other_name,
            ..request
        };
        Ok(Self { request, format, background: payload.background })
    }
}

/// Only a connector file can be chosen. A shorthand would let a client spend the owner's key on any model.
fn chosen_connector(app: &App, assistant: &Assistant, model: &str) -> Option<String> {
    let id = if model.starts_with("use::") { app.connector(Some(model)).ok()?.id.clone() } else { model.into() };
    (app.connectors.contains_key(&id) && assistant.allows_connector(&id)).then_some(id)
}
