//! Every route. One is behind authentication when its handler takes a [`Caller`](crate::auth::Caller).

mod append;
mod approval_answers;
mod approvals;
mod assistants;
mod chat_runs;
mod completions;
mod diagnostics;
mod kept_runs;
mod messages;
mod models;
mod operations;
mod playground;
mod references;
mod responses;
mod runs;
mod sessions;
mod start;
mod ui;
mod usage;

use axum::Router;
use axum::http::{Method, StatusCode, Uri};
use axum::routing::{any, get, post};
use yao_types::Error;

pub use append::take_relayed;

use crate::error::ApiError;
use crate::state::Shared;

pub fn router(state: &Shared) -> Router {
    Router::new()
        .route("/v1/chat/completions", post(completions::create))
        .route("/v1/experts/{assistant_id}/chat/completions", post(completions::create_for_expert))
        .route("/v1/experts/{assistant_id}/models", get(models::list_for_expert))
        .route("/v1/models", get(models::list))
        .route("/v1/models/{*id}", get(models::get))
        .route("/v1/chat/completions/{id}", get(kept_runs::get))
        .route("/v1/chat/completions/{id}/append", post(append::append))
        .route("/v1/chat/completions/{id}/cancel", post(kept_runs::cancel))
        .route("/v1/responses", post(responses::create))
        .route("/v1/responses/{id}", get(responses::get).delete(responses::delete))
        .route("/v1/responses/{id}/cancel", post(responses::cancel))
        .route("/v1/responses/{id}/input_items", get(responses::input_items))
        .route("/v1/ui/{assistant_id}", post(ui::send))
        .route("/v1/ui/{assistant_id}/{chat_id}", get(ui::get))
        .route("/v1/ui/{assistant_id}/{chat_id}/stream", get(ui::resume))
        .route("/v1/ui/{assistant_id}/{chat_id}/stop", post(ui::stop))
        .route("/mcp", any(crate::mcp::serve_over_http))
        .route("/mcp/", any(crate::mcp::serve_over_http))
        .route("/v1/approvals", get(approvals::list))
        .route("/v1/approvals/{id}", get(approvals::get).post(approvals::decide))
        .route("/v1/chat/sessions", get(sessions::list))
        .route("/v1/chat/sessions/{chat_id}", get(sessions::get).put(sessions::update).delete(sessions::delete))
        .route("/v1/chat/sessions/{chat_id}/messages", get(messages::list))
        .route("/v1/chat/sessions/{chat_id}/runs", get(chat_runs::list))
        .route("/v1/chat/references/{request_id}", get(references::list))
        .route("/v1/chat/references/{request_id}/{index}", get(references::get))
        .route("/v1/agent/assistants", get(assistants::list))
        .route("/v1/agent/assistants/tags", get(assistants::tags))
        .route("/v1/agent/assistants/{id}", get(assistants::get))
        .route("/v1/agent/assistants/{id}/info", get(assistants::info))
        .route("/v1/runs", get(runs::list))
        .route("/v1/runs/{id}", get(runs::detail))
        .route("/v1/runs/{id}/replay", post(runs::replay))
        .route("/v1/runs/{id}/save", post(runs::save))
        .route("/v1/usage", get(usage::report))
        .route("/v1/diagnostics", get(diagnostics::report))
        .route("/healthz", get(operations::health))
        .route("/metrics", get(operations::metrics))
        .merge(playground::routes())
        .fallback(no_route)
        .method_not_allowed_fallback(wrong_method)
        .with_state(state.clone())
}

async fn no_route(method: Method, uri: Uri) -> ApiError {
    let hint = if uri.path().starts_with("/v1/") { "" } else { "; the API's base URL ends in /v1" };
    Error::not_found(format!("there is no route {method} {}{hint}", uri.path())).into()
}

async fn wrong_method(method: Method, uri: Uri) -> ApiError {
    let message = format!("{} does not take {method}", uri.path());
    ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", message)
}
