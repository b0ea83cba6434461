//! `/v1/chat/sessions/{chat_id}/runs`: the runs that a client can rejoin when it opens a chat.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use yao_types::{Message, RunStatus};

use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::state::Shared;

#[derive(Serialize)]
pub struct List {
    data: Vec<UnendedRun>,
}

#[derive(Serialize)]
struct UnendedRun {
    id: String,
    status: RunStatus,
    /// As the chat will keep it.
    input: Vec<Message>,
    /// The stored message that the turn will follow, if it begins a branch and has stored nothing yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    after_id: Option<i64>,
}

pub async fn list(State(state): State<Shared>, caller: Caller, Path(chat_id): Path<String>) -> ApiResult<Json<List>> {
    let runs = state.engine.runs_of_chat(caller.owner(), &chat_id).await?;
    state.engine.store().chat(caller.owner(), &chat_id).await?;
    let mut data = Vec::new();
    for run in runs.iter().filter(|run| run.head.is_stored_chat && caller.may_use(&run.head.assistant_id)) {
        let after_id = run.head.after_row.filter(|_| !run.has_replied());
        data.push(UnendedRun { id: run.head.id.clone(), status: run.status(), input: run.input().await?, after_id });
    }
    Ok(Json(List { data }))
}
