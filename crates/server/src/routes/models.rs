//! `/v1/models`: each assistant, as an OpenAI model.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use yao_app::Assistant;

use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::request::assistant_in_model;
use crate::state::Shared;

#[derive(Serialize)]
pub struct Model {
    id: String,
    object: &'static str,
    created: i64,
    owned_by: &'static str,
}

#[derive(Serialize)]
pub struct List {
    object: &'static str,
    data: Vec<Model>,
}

fn model(state: &Shared, assistant: &Assistant) -> Model {
    Model { id: assistant.id.clone(), object: "model", created: state.started_at, owned_by: "system" }
}

pub async fn list(State(state): State<Shared>, caller: Caller) -> Json<List> {
    let app = state.engine.app();
    Json(List { object: "list", data: caller.visible(&app).map(|assistant| model(&state, assistant)).collect() })
}

/// Many clients list the models of their base URL before they will chat.
pub async fn list_for_expert(state: State<Shared>, caller: Caller, id: Path<String>) -> ApiResult<Json<List>> {
    let Json(only) = get(state, caller, id).await?;
    Ok(Json(List { object: "list", data: vec![only] }))
}

pub async fn get(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<Model>> {
    let app = state.engine.app();
    Ok(Json(model(&state, caller.assistant(&app, assistant_in_model(&app, &id))?)))
}
