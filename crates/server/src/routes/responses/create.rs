//! `POST /v1/responses`: starts a run, or goes on with one whose approvals the input answers.

use std::collections::BTreeSet;

use axum::extract::{Request, State};
use axum::response::Response;
use yao_types::{Error, Result};

use super::references;
use super::stored::{StoredResponse, later_id};
use crate::auth::Caller;
use crate::body;
use crate::error::{ApiError, ApiResult};
use crate::request::ApprovalAnswer;
use crate::request::responses::Payload;
use crate::request::responses::input::Input;
use crate::routes::approval_answers::{self, Answered};
use crate::routes::start;
use crate::state::Shared;
use crate::wire::Format;

pub async fn create(State(state): State<Shared>, caller: Caller, request: Request) -> ApiResult<Response> {
    // A reply may take minutes, so the request's headers and body are dropped before it starts.
    let (request, heading, is_streamed, in_background) = {
        let (head, body) = request.into_parts();
        let mut payload = Payload::parse(&body::read(body, &state).await?)?;
        let previous = Box::pin(read_stored(&state, &caller, &mut payload)).await?;
        let Input { messages, answers, .. } = Input::read(&payload.input)?;
        if !answers.is_empty() {
            return Box::pin(go_on(&state, &caller, payload, answers)).await;
        }
        let (is_streamed, in_background) = (payload.stream, payload.background);
        let (mut request, heading) = payload.into_request(&state.engine.app(), caller, &head, messages)?;
        if let Some(previous) = previous {
            Box::pin(previous.precede(&state, &mut request)).await?;
        }
        (request, heading, is_streamed, in_background)
    };
    if in_background {
        return Box::pin(start_in_background(&state, request, is_streamed)).await;
    }
    Ok(start::reply::<ApiError>(&state, request, Format::Response { heading: Box::new(heading), is_streamed }).await?)
}

async fn start_in_background(state: &Shared, request: yao_engine::Request, is_streamed: bool) -> ApiResult<Response> {
    let owner = request.identity.user_id.clone();
    let running = start::in_background(state, request).await?;
    let response = StoredResponse::first(state.engine.follow(&owner, &running.request_id).await?)?;
    Ok(if is_streamed { response.stream(0) } else { response.snapshot().await? })
}

/// A client that sends its whole transcript repeats the answers that it has given before.
async fn go_on(state: &Shared, caller: &Caller, payload: Payload, answers: Vec<ApprovalAnswer>) -> ApiResult<Response> {
    let (run, mut answered) = approval_answers::decide(state, caller, answers, |_| true).await?;
    if answered.iter().any(|answer| answer.is_new) {
        answered.retain(|answer| answer.is_new);
    } else {
        let from_event = start_of_repeated(state, &run.head.id, &answered).await?;
        answered.retain(|answer| answer.rest_from >= from_event);
    }
    if let Some(Answered { approval_id, .. }) = answered.iter().find(|answer| !answer.holds) {
        return Err(
            Error::conflict(format!("the approval `{approval_id}` has been decided already, the other way")).into()
        );
    }
    let (is_stored, is_streamed, in_background) = (payload.is_stored(), payload.stream, payload.background);
    let fields = if run.head.response.is_some() { payload.own_fields() } else { payload.bare_fields() };
    let (from_event, approval_ids) = approval_answers::rest(answered);
    let response = StoredResponse::later(run, from_event, approval_ids, fields);
    if is_stored {
        response.save(state).await?;
    }
    match (is_streamed, in_background) {
        (true, _) => Ok(response.stream(0)),
        (false, true) => Ok(response.snapshot().await?),
        (false, false) => response.once_over(state.engine.options().dev).await,
    }
}

/// Where the response began that these answers had when they were new: the newest that is stored, or else at the last
/// of them.
async fn start_of_repeated(state: &Shared, run_id: &str, answered: &[Answered]) -> Result<u64> {
    let starts = BTreeSet::from_iter(answered.iter().map(|answer| answer.rest_from));
    for start in starts.iter().rev() {
        if state.engine.store().later_response(&later_id(run_id, *start)).await?.is_some() {
            return Ok(*start);
        }
    }
    Ok(starts.last().copied().unwrap_or_default())
}

/// Completes the input from the store, and gives the previous response.
async fn read_stored(state: &Shared, caller: &Caller, payload: &mut Payload) -> Result<Option<Box<StoredResponse>>> {
    if let Some(items) = payload.input.as_array_mut() {
        references::resolve(state, caller, items).await?;
    }
    let Some(id) = &payload.previous_response_id else { return Ok(None) };
    let previous =
        StoredResponse::find(state, caller, id).await.map_err(|error| error.within("`previous_response_id`"))?;
    Ok(Some(Box::new(previous)))
}
