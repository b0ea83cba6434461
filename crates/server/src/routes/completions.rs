//! `POST /v1/chat/completions`.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use yao_types::RunStatus;

use super::kept_runs::Receipt;
use super::start;
use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::{ApiError, ApiResult};
use crate::request::CompletionRequest;
use crate::state::Shared;
use crate::wire::kept::Extent;
use crate::wire::{Format, kept_completion};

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
    Ok(start::reply::<ApiError>(&state, request, format).await?)
}

async fn start_in_background(state: &Shared, request: yao_engine::Request, format: Format) -> ApiResult<Response> {
    let (engine, owner, accept) = (&state.engine, request.identity.user_id.clone(), request.accept);
    let running = start::in_background(state, request).await?;
    let (id, ids) = (&running.request_id, start::id_headers(&running.request_id, &running.chat_id));
    Ok(if let Format::Whole { .. } = format {
        (StatusCode::ACCEPTED, ids, Receipt::new(id, RunStatus::InProgress)).into_response()
    } else {
        let run = engine.follow(&owner, id).await?;
        (ids, kept_completion::stream(run, accept, Extent::All, 0, engine.options().dev)).into_response()
    })
}
