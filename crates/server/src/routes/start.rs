//! Starts a run for a client, in whichever protocol.

use std::fmt::Write;

use axum::http::{HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
use yao_engine::{Request, Running};
use yao_types::Result;

use crate::error::ApiError;
use crate::state::Shared;
use crate::wire::{self, Format};

/// `E` is the protocol's form of error.
pub async fn reply<E: From<ApiError> + IntoResponse>(
    state: &Shared,
    request: Request,
    format: Format,
) -> Result<Response> {
    let (reader, outbox) = wire::channel(state, &request.assistant, format);
    let running = state.start(request, reader)?;
    let ids = id_headers(&running.request_id, &running.chat_id);
    Ok((ids, outbox.into_response(running).await.map_err(E::from)).into_response())
}

pub async fn in_background(state: &Shared, request: Request) -> Result<Running> {
    let assistant = request.assistant.clone();
    state
        .engine
        .start_in_background(request)
        .await
        .inspect_err(|error| state.metrics.count(&assistant, error.kind.code()))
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
