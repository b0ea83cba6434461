//! `POST /v1/chat/completions`.

use std::fmt::Write;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use yao_types::RunStatus;

use super::kept_runs::Receipt;
use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::ApiResult;
use crate::request::CompletionRequest;
use crate::state::Shared;
use crate::wire::kept::{self, Extent};
use crate::wire::{self, Format};

pub async fn create(State(state): State<Shared>, caller: Caller, request: Request) -> ApiResult<Response> {
    complete(state, caller, None, request).await
}

pub async fn create_for_expert(
    State(state): State<Shared>,
    caller: Caller,
    Path(assistant_id): Path<String>,
    request: Request,
) -> ApiResult<Response> {
    complete(state, caller, Some(assistant_id), request).await
}

async fn complete(state: Shared, caller: Caller, expert: Option<String>, request: Request) -> ApiResult<Response> {
    // A stream may stay open for minutes, so its headers and body are dropped before it starts.
    let CompletionRequest { request, format, background } = {
        let (head, body) = request.into_parts();
        let body = body::read(body, &state).await?;
        CompletionRequest::read(&state.engine.app(), caller, expert, &head, &body)?
    };

    if background {
        return Box::pin(start_in_background(&state, request, format)).await;
    }
    let assistant = request.assistant.clone();
    let (reader, outbox) = wire::channel(&state, &assistant, format);
    let running = state.engine.start(request, reader).inspect_err(|error| {
        state.metrics.count(&assistant, error.kind.code());
    })?;

    let ids = id_headers(&running.request_id, &running.chat_id);
    Ok((ids, outbox.into_response(running).await).into_response())
}

async fn start_in_background(state: &Shared, request: yao_engine::Request, format: Format) -> ApiResult<Response> {
    let (engine, assistant, accept) = (&state.engine, request.assistant.clone(), request.accept);
    let owner = request.identity.user_id.clone();
    let running = engine.start_in_background(request).await.inspect_err(|error| {
        state.metrics.count(&assistant, error.kind.code());
    })?;
    let (id, ids) = (&running.request_id, id_headers(&running.request_id, &running.chat_id));
    Ok(if let Format::Whole { .. } = format {
        (StatusCode::ACCEPTED, ids, Receipt::new(id, RunStatus::InProgress)).into_response()
    } else {
        let run = engine.follow(&owner, id).await?;
        (ids, kept::stream(run, accept, Extent::FromChunk(0), engine.options().dev)).into_response()
    })
}

pub fn id_headers(request_id: &str, chat_id: &str) -> [(HeaderName, HeaderValue); 2] {
    [("x-request-id", request_id), ("x-yao-chat", chat_id)]
        .map(|(name, id)| (HeaderName::from_static(name), header_value(id)))
}

/// A chat id is any text. The control characters that a header cannot hold are percent-encoded.
fn header_value(id: &str) -> HeaderValue {
    HeaderValue::from_bytes(id.as_bytes()).unwrap_or_else(|_| {
        let mut encoded = String::new();
        for character in id.chars() {
            let _ = match character {
                '\0'..' ' | '\x7f' => write!(encoded, "%{:02X}", u32::from(character)),
                _ => encoded.write_char(character),
            };
        }
        header_value(&encoded)
    })
}
