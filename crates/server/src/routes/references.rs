//! `/v1/chat/references`: the search hits that one request's answer cites.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use yao_types::{Error, Reference};

use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::state::Shared;

#[derive(Serialize)]
pub struct List {
    references: Vec<Reference>,
    request_id: String,
    total: usize,
}

pub async fn list(
    State(state): State<Shared>,
    caller: Caller,
    Path(request_id): Path<String>,
) -> ApiResult<Json<List>> {
    let references = state.engine.store().references(caller.owner(), &request_id).await?;
    Ok(Json(List { total: references.len(), references, request_id }))
}

pub async fn get(
    State(state): State<Shared>,
    caller: Caller,
    Path((request_id, index)): Path<(String, String)>,
) -> ApiResult<Json<Reference>> {
    let Some(index) = index.parse::<u64>().ok().filter(|index| *index > 0) else {
        return Err(Error::bad_request(format!("a reference's index is a whole number from 1, not `{index}`")).into());
    };
    let references = state.engine.store().references(caller.owner(), &request_id).await?;
    let found = references.into_iter().find(|reference| u64::from(reference.index) == index);
    Ok(Json(found.ok_or_else(|| Error::not_found(format!("request `{request_id}` has no reference {index}")))?))
}
