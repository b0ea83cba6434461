//! Every route. One is behind authentication when its handler takes a [`Caller`](crate::auth::Caller).

mod completions;
mod models;
mod operations;
mod playground;

use axum::Router;
use axum::http::{Method, StatusCode, Uri};
use axum::routing::{get, post};
use yao_types::Error;

use crate::error::ApiError;
use crate::state::Shared;

pub fn router(state: &Shared) -> Router {
    Router::new()
        .route("/v1/chat/completions", post(completions::create))
        .route("/v1/experts/{assistant_id}/chat/completions", post(completions::create_for_expert))
        .route("/v1/experts/{assistant_id}/models", get(models::list_for_expert))
        .route("/v1/models", get(models::list))
        .route("/v1/models/{*id}", get(models::get))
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
