//! What supervisors and monitors ask for.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use yao_types::Error;

use crate::auth::Caller;
use crate::error::{ApiError, ApiResult};
use crate::state::Shared;

pub async fn health(State(state): State<Shared>) -> ApiResult<Json<Value>> {
    let stats = state.engine.stats();
    if !stats.healthy {
        let message = format!("{} isolate threads have ignored a stop; restart the server", stats.abandoned_threads);
        return Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "unhealthy", message));
    }
    Ok(Json(json!({"status": "ok"})))
}

pub async fn metrics(State(state): State<Shared>, _: Caller) -> ApiResult<impl IntoResponse> {
    let page = state.metrics.render(&state.engine.stats()).map_err(|error| Error::internal(error.to_string()))?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], page))
}
