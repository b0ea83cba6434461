//! `POST /v1/ui/{assistant}`: a message, a regenerate, an edit, or the answers to approvals.
//!
//! An answer on the page has its run's id. So the last of them that the chat holds says which row the rest follows.

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use yao_store::MessageQuery;
use yao_types::{Error, HistoryOwner, Result};

use super::UiResult;
use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::{ApiResult, PlainError};
use crate::request::ui::{Payload, Trigger};
use crate::request::{ApprovalAnswer, Selectors, checked_chat_id};
use crate::routes::{approval_answers, start};
use crate::state::Shared;
use crate::wire::Format;
use crate::wire::kept::{self, Extent};
use crate::wire::ui::{HEADER, UiStream};

/// How many of a page's last answers are looked for. Only one whose run stored nothing is not found.
const ANSWERS_TRIED: usize = 20;

pub async fn send(
    State(state): State<Shared>,
    caller: ApiResult<Caller>,
    assistant: ApiResult<Path<String>>,
    request: Request,
) -> UiResult<Response> {
    let (caller, Path(assistant)) = (caller?, assistant?);
    caller.assistant(&state.engine.app(), &assistant)?;
    // A stream may stay open for minutes, so its headers and body are dropped before it starts.
    let request = {
        let (head, body) = request.into_parts();
        let payload = Payload::parse(&body::read(body, &state).await?)?;
        if let Some(answers) = payload.approval_answers() {
            return Ok(Box::pin(go_on(&state, &caller, payload.id, answers?)).await?);
        }
        Box::pin(read(&state, caller, assistant, &head, payload)).await?
    };
    Ok((HEADER, start::reply::<PlainError>(&state, request, Format::Ui).await?).into_response())
}

/// Where somebody else has decided first, the page is shown what came of that.
async fn go_on(
    state: &Shared,
    caller: &Caller,
    chat_id: Option<String>,
    answers: Vec<ApprovalAnswer>,
) -> Result<Response> {
    let is_of_chat = |head: &yao_engine::Head| chat_id.as_ref().is_none_or(|id| *id == head.chat_id);
    let (run, answered) = approval_answers::decide(state, caller, answers, is_of_chat).await?;
    let ids = start::id_headers(&run.head.id, &run.head.chat_id);
    let (from_event, approval_ids) = approval_answers::rest(answered);
    Ok((HEADER, ids, kept::stream(run, Extent::Reply { from_event, approval_ids }, UiStream::default()))
        .into_response())
}

async fn read(
    state: &Shared,
    caller: Caller,
    assistant: String,
    head: &Parts,
    mut payload: Payload,
) -> Result<yao_engine::Request> {
    let mut request =
        Selectors::new(head, Some(payload.take_metadata())).into_request(caller.clone(), assistant, Vec::new())?;
    request.chat_id = checked_chat_id(payload.id.take(), "id")?.or(request.chat_id);
    request.is_streamed = true;
    request.messages = payload.messages_from(0)?;
    let Some(chat_id) = request.chat_id.as_deref().filter(|_| !request.options.skip.is_some_and(|skip| skip.history))
    else {
        return Ok(request);
    };

    let mut last = last_stored_answer(state, &caller, chat_id, &payload).await?;
    let has_gap = last.map_or(0, |(_, after)| after) + 1 < payload.all().len();
    let may_have_left_run = payload.rewrites() || has_gap || payload.message.is_some();
    if may_have_left_run && stop_abandoned(state, &caller, chat_id, &payload).await? {
        last = last_stored_answer(state, &caller, chat_id, &payload).await?;
    }
    match last {
        Some((row, after)) => {
            request.messages.retain(|message| message.role.instructs());
            request
                .messages
                .extend(payload.messages_from(after)?.into_iter().filter(|message| !message.role.instructs()));
            (request.after_row, request.is_regenerate) = (Some(row), payload.trigger == Trigger::RegenerateMessage);
        }
        None if payload.rewrites() && payload.message.is_some() => {
            request.replace_from = last_question(state, &caller, chat_id, &payload).await?;
        }
        None if payload.rewrites() => request.history_owner = HistoryOwner::Client,
        None => {}
    }
    request.outlives_client = true;
    Ok(request)
}

/// Its last row, and the place of the message after it.
async fn last_stored_answer(
    state: &Shared,
    caller: &Caller,
    chat_id: &str,
    payload: &Payload,
) -> Result<Option<(i64, usize)>> {
    let answers = payload.all().iter().rev().filter(|message| message.is_answer()).take(ANSWERS_TRIED);
    let ids = Vec::from_iter(answers.map(|answer| answer.id.clone()));
    if ids.is_empty() {
        return Ok(None);
    }
    let last = state.engine.store().end_of_answers(caller.owner(), chat_id, ids).await?;
    Ok(last.and_then(|(row, id)| Some((row, payload.all().iter().rposition(|message| message.id == id)? + 1))))
}

/// A page's `stop()` only closes its connection. Once it goes on without that run, the run has to end. True if any did.
///
/// One that has paused goes on as long as its turn is part of the chat, since its call may be another person's to
/// decide.
async fn stop_abandoned(state: &Shared, caller: &Caller, chat_id: &str, payload: &Payload) -> Result<bool> {
    let mut runs = state.engine.runs_of_chat(caller.owner(), chat_id).await?;
    let is_dropped = |id: &str| payload.rewrites() && payload.all().iter().all(|message| message.id != id);
    runs.retain(|run| caller.may_use(&run.head.assistant_id) && (!run.has_replied() || is_dropped(&run.head.id)));
    for run in &mut runs {
        run.cancel().await?;
    }
    Ok(!runs.is_empty())
}

/// For a page that sends only its last message, and so can only have the last answer regenerated.
async fn last_question(state: &Shared, caller: &Caller, chat_id: &str, payload: &Payload) -> Result<Option<i64>> {
    let query = MessageQuery { role: Some("user".into()), limit: 1, ..MessageQuery::default() };
    let question = super::chat::rows(state, caller, chat_id, query).await?.pop();
    let is_last = |id: &String| question.as_ref().is_some_and(|question| question.request_id == *id);
    if payload.trigger == Trigger::RegenerateMessage && payload.message_id.as_ref().is_none_or(is_last) {
        return Ok(question.map(|question| question.id));
    }
    Err(Error::bad_request(
        "to edit a message, or to regenerate an earlier answer, send `messages` in place of `message`",
    ))
}
