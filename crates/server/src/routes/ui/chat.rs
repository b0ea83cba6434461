//! `/v1/ui/{assistant}/{chat}`: what a page needs when it opens a chat, and its stop button.

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use yao_engine::Following;
use yao_store::{MessageQuery, StoredMessage};
use yao_types::{ErrorKind, Result, RunStatus};

use super::UiResult;
use crate::auth::Caller;
use crate::body::Path;
use crate::error::PlainError;
use crate::routes::start::id_headers;
use crate::state::Shared;
use crate::wire::kept::{self, Extent};
use crate::wire::ui::stored::{UiMessage, UiMessages};
use crate::wire::ui::{HEADER, UiStream};

const MOST_ROWS: usize = 5000;
const UNCACHED: [(header::HeaderName, &str); 1] = [(header::CACHE_CONTROL, "no-store")];

/// The chat in a route's path, which need not be stored yet.
pub struct Chat {
    caller: Caller,
    id: String,
    /// Those that have not ended, oldest first.
    runs: Vec<Following>,
}

impl FromRequestParts<Shared> for Chat {
    type Rejection = PlainError;

    async fn from_request_parts(head: &mut Parts, state: &Shared) -> UiResult<Self> {
        let caller = Caller::from_request_parts(head, state).await?;
        let Path((assistant, id)) = Path::<(String, String)>::from_request_parts(head, state).await?;
        caller.assistant(&state.engine.app(), &assistant)?;
        // This fails if the chat is somebody else's.
        state.engine.store().window(caller.owner(), &id, 0).await?;
        let mut runs = state.engine.runs_of_chat(caller.owner(), &id).await?;
        runs.retain(|run| caller.may_use(&run.head.assistant_id));
        Ok(Self { caller, id, runs })
    }
}

#[derive(Serialize)]
struct Page {
    messages: Vec<UiMessage>,
    /// Whether older messages are left out.
    has_more: bool,
}

#[derive(Serialize)]
pub struct Stopped {
    /// The ids of the runs.
    stopped: Vec<String>,
}

/// A run that has stored nothing yet shows as its question. `resume` gives its answer.
pub async fn get(State(state): State<Shared>, Chat { caller, id, runs }: Chat) -> UiResult<Response> {
    let query =
        MessageQuery { hiding_tools: state.engine.app().hiding_tools(), limit: MOST_ROWS, ..MessageQuery::default() };
    let mut rows = rows(&state, &caller, &id, query).await?;
    let has_more = rows.len() == MOST_ROWS;
    let is_stored = |run: &&Following| run.has_replied() || rows.iter().any(|row| row.request_id == run.head.id);
    let (stored, unstored): (Vec<_>, Vec<_>) = runs.iter().partition(is_stored);
    let newest = unstored.last();
    let end = newest.and_then(|run| run.head.after_row).unwrap_or(i64::MAX);
    rows.retain(|row| row.id <= end);

    let mut messages = UiMessages::default();
    rows.into_iter().for_each(|row| messages.add_row(row));
    for run in stored {
        run.open_approvals().await?.into_iter().for_each(|approval| messages.add_approval(approval));
    }
    if let Some(run) = newest {
        let input = run.input().await?;
        for (at, message) in input.iter().enumerate().filter(|(_, message)| message.is_from_user()) {
            messages.add_input(format!("{}-{at}", run.head.id), message);
        }
    }
    Ok((UNCACHED, Json(Page { messages: messages.list, has_more })).into_response())
}

/// The answer that is being written, from its start.
pub async fn resume(Chat { runs, .. }: Chat) -> Response {
    let Some(run) = runs.into_iter().rfind(|run| run.status() == RunStatus::InProgress) else {
        return (StatusCode::NO_CONTENT, UNCACHED).into_response();
    };
    let ids = id_headers(&run.head.id, &run.head.chat_id);
    (HEADER, ids, kept::stream(run, Extent::All, UiStream::default())).into_response()
}

pub async fn stop(Chat { mut runs, .. }: Chat) -> UiResult<Json<Stopped>> {
    for run in &mut runs {
        run.cancel().await?;
    }
    Ok(Json(Stopped { stopped: runs.into_iter().map(|run| run.head.id).collect() }))
}

/// A chat that is not stored has none.
pub async fn rows(state: &Shared, caller: &Caller, chat_id: &str, query: MessageQuery) -> Result<Vec<StoredMessage>> {
    match state.engine.store().messages(caller.owner(), chat_id, query).await {
        Err(error) if error.kind == ErrorKind::NotFound => Ok(Vec::new()),
        rows => rows,
    }
}
