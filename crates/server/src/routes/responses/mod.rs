//! `/v1/responses`: OpenAI's Responses.

mod create;
mod references;
mod stored;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::Error;

pub use create::create;
use stored::StoredResponse;

use super::kept_runs::first_chunk;
use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::query::Query;
use crate::state::Shared;

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    Asc,
    #[default]
    Desc,
}

pub async fn get(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    query: Query,
) -> ApiResult<Response> {
    let first = first_chunk(&query)?;
    let response = StoredResponse::find(&state, &caller, &id).await?;
    Ok(match first {
        Some(first) => response.stream(first),
        None => response.snapshot().await?,
    })
}

pub async fn cancel(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Response> {
    let mut response = StoredResponse::find(&state, &caller, &id).await?;
    response.run.cancel().await?;
    Ok(response.snapshot().await?)
}

pub async fn delete(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<Value>> {
    StoredResponse::find(&state, &caller, &id).await?.delete(&state).await?;
    Ok(Json(json!({ "id": id, "object": "response", "deleted": true })))
}

pub async fn input_items(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    query: Query,
) -> ApiResult<Json<Value>> {
    let wrong_limit = || Error::bad_request("query `limit`: expected a number from 1 to 100");
    let limit = query.text("limit").map_or(Some(20), |_| query.count("limit", 100)).ok_or_else(wrong_limit)?;
    let order: Order = query.choice("order")?;
    let mut items = StoredResponse::find(&state, &caller, &id).await?.input_items(&state).await?;
    if order == Order::Desc {
        items.reverse();
    }
    if let Some(after) = query.text("after") {
        let at = items.iter().position(|item| item["id"] == after);
        items.drain(..=at.ok_or_else(|| Error::bad_request("query `after`: the input has no item with that id"))?);
    }
    let has_more = items.len() > limit;
    items.truncate(limit);
    let [first_id, last_id] = [items.first(), items.last()].map(|item| item.map(|item| &item["id"]));
    Ok(Json(json!({ "object": "list", "first_id": first_id, "last_id": last_id, "has_more": has_more, "data": items })))
}
