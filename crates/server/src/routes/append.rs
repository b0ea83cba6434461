//! `POST /v1/chat/completions/{context_id}/append`: stops a run, or adds messages to it, on whichever server it is.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use yao_engine::{Appended, Engine};
use yao_store::{Append, Relayed};
use yao_types::{Error, Message, Object, Result, now_ms};

use crate::auth::Caller;
use crate::body::{self, Path, malformed};
use crate::error::ApiResult;
use crate::request::refuse_parts;
use crate::state::Shared;
use crate::wire::run_id;

#[derive(Deserialize)]
#[serde(expecting = "an object with a type and messages")]
struct AppendRequest {
    #[serde(rename = "type")]
    kind: AppendKind,
    messages: Vec<Message>,
    /// Yao checks its type and does not use it.
    #[serde(rename = "metadata")]
    _metadata: Option<Object>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AppendKind {
    Graceful,
    Force,
}

#[derive(Serialize)]
pub struct Receipt {
    context_id: String,
    message: &'static str,
    timestamp: i64,
    #[serde(rename = "type")]
    kind: AppendKind,
}

pub async fn append(
    State(state): State<Shared>,
    caller: Caller,
    Path(context_id): Path<String>,
    body: Body,
) -> ApiResult<Json<Receipt>> {
    let body = body::read(body, &state).await?;
    let json = body::text(&body)?;
    let AppendRequest { kind, messages, .. } = body::parse(json).map_err(malformed)?;
    refuse_parts(&messages, json)?;
    let force = kind == AppendKind::Force;
    if messages.is_empty() && !force {
        return Err(malformed("field `messages` may be empty only when `type` is `force`").into());
    }
    let append = Append { owner: caller.identity.user_id, request_id: run_id(&context_id).into(), force, messages };
    if !interrupt(&state.engine, append).await? {
        return Err(Error::not_found(format!("there is no run `{context_id}` in progress")).into());
    }
    Ok(Json(Receipt { context_id, message: "Messages appended successfully", timestamp: now_ms(), kind }))
}

/// False if no server has such a run in progress.
pub async fn interrupt(engine: &Engine, mut append: Append) -> Result<bool> {
    engine.redact(&mut append.messages);
    Ok(deliver(engine, append.clone()).is_taken().await? || engine.store().relay(Relayed::Append(append)).await?)
}

/// Takes what other servers pass on for the runs of this one, for as long as it serves.
pub async fn take_relayed(state: Shared) {
    let engine = &state.engine;
    let is_here = |relayed| match relayed {
        Relayed::Append(append) => !matches!(deliver(engine, append), Appended::Taken(false)),
        Relayed::Keep(demand) => engine.take_demand(&demand),
        Relayed::Delete(deletion) => engine.take_deletion(&deletion),
    };
    if let Err(error) = engine.store().serve_relayed(is_here).await {
        tracing::warn!("appends cannot pass between servers: {error}");
    }
}

fn deliver(engine: &Engine, Append { owner, request_id, force, messages }: Append) -> Appended {
    engine.append(&owner, &request_id, force, messages)
}
