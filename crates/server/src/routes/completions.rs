//! `POST /v1/chat/completions`.

use std::fmt::Write;

use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::response::Response;

use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::ApiResult;
use crate::request::CompletionRequest;
use crate::state::Shared;
use crate::wire;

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
    let CompletionRequest { request, format } = {
        let (head, body) = request.into_parts();
        let body = body::read(body, &state).await?;
        CompletionRequest::read(&state.engine.app(), caller, expert, &head, &body)?
    };

    let assistant = request.assistant.clone();
    let (reader, outbox) = wire::channel(&state, &assistant, format);
    let running = state.engine.start(request, reader).inspect_err(|error| {
        state.metrics.count(&assistant, error.kind.code());
    })?;

    let ids = [("x-request-id", header_value(&running.request_id)), ("x-yao-chat", header_value(&running.chat_id))];
    let mut response = outbox.into_response(running).await;
    for (name, id) in ids {
        response.headers_mut().insert(name, id);
    }
    Ok(response)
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
