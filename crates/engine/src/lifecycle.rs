//! One request, from its history to its last event.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::FutureExt;
use serde_json::json;
use yao_journal::{CallPath, OpenSpan};
use yao_store::{ChatCommit, Store};
use yao_types::{
    Audience, Body, Error, ErrorKind, FinishReason, Limit, Message, Result, RunEvent, StreamEnd, Unfinished,
};

use crate::approvals::{rulings, scripted};
use crate::chat_history;
use crate::hooks::functions;
use crate::kept::head::kept_for;
use crate::kept::keeper::{Ending, Keeper};
use crate::kept::replies;
use crate::order::Entry;
use crate::outcome::Outcome;
use crate::request::Request;
use crate::request_state::{Chat, RequestState, memory_for};
use crate::rules::on_request;
use crate::run::Run;
use crate::run_result::RunResult;
use crate::services::Services;
use crate::setup::Readers;

pub enum Work {
    Foreground(Box<Request>),
    Background(Box<Request>),
    Resumed(Entry),
}

// An open stream holds this future for as long as it lasts, so each stage is boxed, and freed when it is over.
pub async fn answer(services: &Services, run: &Run, work: Work) -> Result<RunResult> {
    let work = async {
        let (mut request, keeper) = match work {
            Work::Resumed(entry) => return Box::pin(services.assistants.execute(run.clone(), entry)).await,
            Work::Foreground(request) => (request, None),
            Work::Background(request) => (request, run.request.keeper.as_deref()),
        };
        let call = request.call.take();
        let span = if call.is_none() { admit(services, run, &mut request.messages).await? } else { None };
        let conversation = Box::pin(begin(&services.store, run, request, keeper)).await?;
        match call {
            Some(call) => Box::pin(functions::call_in_place_of_assistant(&services.scripts, run, call)).await,
            None => {
                Box::pin(services.assistants.execute_in(span, run.clone(), Entry::Create(conversation.into()))).await
            }
        }
    };
    within_limits(run, work).await.and_then(|result| scripted::check_all_used(run).map(|()| result))
}

/// The quotas, and then `onRequest`. Gives the run's span, if that hook has opened it.
async fn admit(services: &Services, run: &Run, messages: &mut Vec<Message>) -> Result<Option<OpenSpan>> {
    if let Some(account) = &run.request.account {
        account.admit(&run.request.app.settings.quotas).await?;
    }
    if !on_request::exists(run) {
        return Ok(None);
    }
    Box::pin(on_request::screen_input(&services.scripts, run, messages)).await.map(Some)
}

/// Drops the work, and with it every model call, tool, script and nested run, once the request has to end.
pub fn within_limits<'a, T: 'a>(
    run: &'a Run,
    work: impl Future<Output = Result<T>> + Send + 'a,
) -> impl Future<Output = Result<T>> + Send + 'a {
    let (request, work) = (&run.request, Box::pin(work));
    let limited = async move {
        tokio::select! {
            biased;
            error = request.cancellation.reached() => Err(error),
            result = AssertUnwindSafe(work).catch_unwind() => {
                let result = result.unwrap_or_else(|_| Err(Error::internal("the run panicked; the server's log has the details")));
                request.cancellation.check().and(result)
            }
            error = time_is_up(request) => Err(request.cancellation.fail(error)),
        }
    };
    match request.recorder.as_ref().filter(|recorder| recorder.activity().is_some()) {
        Some(replay) => {
            Box::pin(replay.drive(request.limits().timeout_ms, || timed_out(request), limited)).left_future()
        }
        None => limited.right_future(),
    }
}

async fn time_is_up(request: &RequestState) -> Error {
    request.until_worked(Duration::from_millis(request.limits().timeout_ms)).await;
    timed_out(request)
}

fn timed_out(request: &RequestState) -> Error {
    let timeout = request.limits().timeout_ms;
    Error::limit(Limit::TimeoutMs, format_args!("the request took longer than {timeout} ms"))
}

/// Stores the chat and the recording before the last event, so that a client that has seen the end can count on them.
pub async fn conclude(store: &Store, run: &Run, readers: Readers, mut result: Result<RunResult>) -> Outcome {
    let request = &run.request;
    run.writer.close();
    request.account.as_ref().inspect(|account| account.close());
    let (kept, has_lost_run) = (request.kept(), request.kept().is_some_and(|keeper| keeper.stop().is_some()));
    match &result {
        Err(error) if kept.is_some_and(Keeper::is_leaving) => tracing::info!(run = request.id, "{error}"),
        Err(error) => run.log().failure(&without_keys(request, error)),
        Ok(_) => {}
    }
    let mut refusal = None;
    if let Some(commit) =
        (kept.is_none() && !was_turned_away(request, &result)).then(|| last_commit(run, &result)).flatten()
    {
        let stored = store.commit(commit).await.map_err(|error| error.within("the turn was not stored"));
        refusal = stored.as_ref().err().map(|error| error.kind);
        let stored = stored.inspect_err(|error| run.log().failure(error));
        result = result.and_then(|result| stored.map(|()| result));
    }
    let trace = readers.trace.map(|trace| trace.lock().take(request.began.elapsed(), result.as_ref().err()));
    let (spans, recording) = match readers.recording.filter(|_| !has_lost_run) {
        Some(pending) => {
            let recording = Box::pin(pending.finish(store, run, &result, trace.unwrap_or_default())).await;
            (recording.as_ref().map(|recording| recording.spans.clone()), recording)
        }
        None => (trace, None),
    };
    let mut has_ended = kept.is_none();
    if let Some(keeper) = kept.filter(|_| !has_lost_run) {
        let stored = Box::pin(let_go(run, keeper, &result)).await.inspect_err(|error| run.log().failure(error));
        has_ended = stored == Ok(true);
        result = result.and_then(|result| stored.map(|_| result));
    }
    let refusal = refusal.or_else(|| kept?.stop().map(|error| error.kind));
    if matches!(refusal, Some(ErrorKind::NotFound | ErrorKind::Conflict)) {
        Box::pin(clear_up_if_deleted(store, request)).await;
    }
    request.journal.append(RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(stream_end(run, &result)))));

    Outcome {
        request_id: request.id.clone(),
        chat_id: request.chat_id.clone(),
        assistant_id: request.root.id.clone(),
        started_at: request.started_at,
        result: result.map(|result| result.into_response(request)),
        usage: request.models.usage(),
        spans: spans.unwrap_or_default(),
        recording,
        has_ended,
    }
}

/// For the log and the chat. A hook may have put a key in what it threw.
fn without_keys(request: &RequestState, error: &Error) -> Error {
    let mut value = json!([error.message, error.stack, error.exception]);
    match &request.recorder {
        Some(recorder) => recorder.hide_keys(&mut value),
        None => request.app.keys().hide(&mut value, &BTreeMap::new()),
    }
    let (message, stack, exception) = serde_json::from_value(value).unwrap_or_default();
    Error { message, stack, exception, ..error.clone() }
}

/// Joins the input to the chat's history, and starts the stream. With a `keeper`, the run is kept from here on.
async fn begin(store: &Store, run: &Run, mut asked: Box<Request>, keeper: Option<&Keeper>) -> Result<Vec<Message>> {
    let request = &run.request;
    let continuation = chat_history::load(store, run, &asked).await?;
    if let Some(response) = asked.response.take() {
        request.response.get_or_init(|| Box::new(response.screened(&asked.messages)));
    }
    let joined = continuation.history.begin(asked.messages);
    if request.chat.is_stored() {
        request.input.set(joined.new_messages());
    }
    if let Some(new_input) = continuation.history.new_input(&joined) {
        request.new_input.get_or_init(|| new_input.into());
    }
    let conversation = request.continuation.get_or_init(|| continuation).history.without_refused(joined);
    if request.chat != Chat::Stateless {
        // Like a new request, it is only turned away.
        let turned_away = |error: Error| Error::new(ErrorKind::Overloaded, error.message).within("the chat's history");
        request.reservation.lock().cover(memory_for(&conversation)).map_err(turned_away)?;
    }
    replies::begin(run);
    request.keeper.as_deref().and_then(Keeper::demand).inspect(|demand| demand.has_begun.cancel());
    if let Some(keeper) = keeper {
        replies::keep(run, keeper, None).await?;
        // A client that has been told 202 cannot be told to try again, so its hooks queue for a full pool.
        request.acted.store(true, Ordering::Relaxed);
    }
    Ok(conversation)
}

/// The last write of a kept run on this server: it is handed over, has paused, or has ended. True for that last.
async fn let_go(run: &Run, keeper: &Keeper, result: &Result<RunResult>) -> Result<bool> {
    match result {
        Err(_) if keeper.is_leaving() => keeper.hand_over().await.map(|()| false),
        Ok(RunResult { waiting, assistant_id, .. }) if !waiting.is_empty() => {
            let approvals = waiting.iter().map(|ask| rulings::approval(run, assistant_id, ask, false));
            replies::pause(run, keeper, approvals.collect()).await.map(|()| false)
        }
        _ => {
            let (commit, client) = (last_commit(run, result), run.request.journal.take_client());
            let ending = Ending { end: stream_end(run, result), commit, client };
            keeper
                .end(ending, kept_for(&run.request.app, run.request.response.get().map(Box::as_ref)))
                .await
                .map(|()| true)
        }
    }
}

/// For a request that the deletion of its chat did not reach, as in another process on the same SQLite file.
async fn clear_up_if_deleted(store: &Store, request: &RequestState) {
    let Some(chat) = request.open_chat.get().filter(|_| request.chat.is_stored()) else { return };
    if store.delete_remains_of_chat(&request.identity.user_id, &request.chat_id).await == Ok(true) {
        chat.mark_deleted();
    }
}

/// Whether the chat is somebody else's, or the client has been told to try again.
fn was_turned_away(request: &RequestState, result: &Result<RunResult>) -> bool {
    request.continuation.get().is_none() || result.as_ref().is_err_and(|error| error.kind == ErrorKind::Overloaded)
}

/// `None` unless the chat is stored.
fn last_commit(run: &Run, result: &Result<RunResult>) -> Option<ChatCommit> {
    let history = run.request.history.as_ref()?;
    // No model read these, so a replay must not find them on the tape.
    run.request.appended.take(&CallPath::default());
    let rows = history.lock().take();
    let unfinished = match result {
        Ok(finished) => Unfinished::cut_short(finish_reason(finished)),
        Err(error) => Some(Unfinished::failed(&without_keys(&run.request, error))),
    };
    Some(ChatCommit { unfinished, ..replies::commit(run, rows) })
}

fn stream_end(run: &Run, result: &Result<RunResult>) -> StreamEnd {
    let finished = result.as_ref().ok();
    let client_calls = finished.map(|finished| finished.client_calls.clone()).unwrap_or_default();
    let finish_reason = finished.map_or(FinishReason::Stop, finish_reason);
    let (error, next) = (result.as_ref().err().cloned(), finished.and_then(|finished| finished.next.clone()));
    StreamEnd { error, finish_reason, client_calls, next, ..replies::end(run) }
}

fn finish_reason(finished: &RunResult) -> FinishReason {
    match &finished.completion {
        _ if !finished.client_calls.is_empty() => FinishReason::ToolCalls,
        Some(completion) if completion.finish_reason != FinishReason::ToolCalls => completion.finish_reason,
        _ => FinishReason::Stop,
    }
}
