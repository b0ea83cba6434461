//! `/v1/chat/completions/{id}`: a run that is in the background or has paused, from any server.

use axum::Json;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use yao_engine::Following;
use yao_store::Append;
use yao_types::{Error, ErrorKind, Result, RunStatus};

use super::append::interrupt;
use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::query::Query;
use crate::request::Selectors;
use crate::state::Shared;
use crate::wire::kept::Extent;
use crate::wire::{completion_id, kept_completion, run_id};

#[derive(Serialize)]
pub struct Receipt {
    id: String,
    status: RunStatus,
}

impl Receipt {
    pub fn new(run_id: &str, status: RunStatus) -> Json<Self> {
        Json(Self { id: completion_id(run_id), status })
    }
}

pub async fn get(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    head: Parts,
) -> ApiResult<Response> {
    let (query, with_stacks) = (Query::of(&head.uri), state.engine.options().dev);
    let first_chunk = first_chunk(&query)?;
    let run = find(&state, &caller, run_id(&id)).await?;
    Ok(match first_chunk {
        Some(first) => {
            kept_completion::stream(run, Selectors::new(&head, None).accept(), Extent::All, first, with_stacks)
        }
        None => kept_completion::snapshot(run, with_stacks).await?,
    })
}

pub async fn cancel(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Response> {
    let (engine, id) = (&state.engine, run_id(&id));
    match engine.follow(caller.owner(), id).await {
        Ok(run) => {
            let mut run = within_reach(&caller, run)?;
            run.cancel().await?;
            Ok(kept_completion::snapshot(run, engine.options().dev).await?)
        }
        // It may be an ordinary request, whose client is still connected.
        Err(error) if error.kind == ErrorKind::NotFound => {
            let stop =
                Append { owner: caller.owner().into(), request_id: id.into(), force: true, messages: Vec::new() };
            let receipt = interrupt(engine, stop).await?.then(|| Receipt::new(id, RunStatus::Cancelled));
            Ok(receipt.ok_or(error)?.into_response())
        }
        Err(error) => Err(error.into()),
    }
}

pub async fn find(state: &Shared, caller: &Caller, id: &str) -> Result<Following> {
    within_reach(caller, state.engine.follow(caller.owner(), id).await?)
}

/// A key that is limited to some assistants reaches only their runs.
fn within_reach(caller: &Caller, run: Following) -> Result<Following> {
    if caller.may_use(&run.head.assistant_id) {
        Ok(run)
    } else {
        Err(Error::not_found(format!("there is no run `{}`", run.head.id)))
    }
}

/// `None` unless a stream is asked for. A value that was taken as absent would repeat what the client has had.
pub fn first_chunk(query: &Query) -> Result<Option<u64>> {
    let wrong = |name: &str, what: &str| Error::bad_request(format!("query `{name}`: {what}"));
    let is_streamed =
        query.text("stream").map(|_| query.flag("stream").ok_or_else(|| wrong("stream", "expected true or false")));
    match (is_streamed.transpose()?, query.text("starting_after")) {
        (Some(true), None | Some("-1")) => Ok(Some(0)),
        (Some(true), Some(last)) => {
            let last: u64 = last
                .parse()
                .map_err(|_| wrong("starting_after", "expected the `sequence_number` that was read last"))?;
            Ok(Some(last.saturating_add(1)))
        }
        (_, Some(_)) => Err(wrong("starting_after", "it needs `stream=true`")),
        (_, None) => Ok(None),
    }
}
