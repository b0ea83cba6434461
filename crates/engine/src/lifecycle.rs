//! One request, from its history to its last event.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::FutureExt;
use yao_journal::{Attached, CallPath, HistoryReader};
use yao_store::{ChatCommit, Store};
use yao_types::{
    Audience, Body, Error, ErrorKind, FinishReason, Limit, Message, Result, RunEvent, StreamEnd, StreamStart,
};

use crate::chat_history;
use crate::hooks::functions;
use crate::outcome::Outcome;
use crate::request::Request;
use crate::request_state::RequestState;
use crate::run::Run;
use crate::run_result::RunResult;
use crate::services::Services;
use crate::setup::Readers;

/// Drops the work, and with it every model call, tool, script and nested run, once the request has to end.
// An open stream holds this future for as long as it lasts, so each stage is boxed, and freed when it is over.
pub async fn answer(services: &Services, run: &Run, mut request: Box<Request>) -> Result<RunResult> {
    let call = request.call.take();
    let work = async {
        let conversation = Box::pin(begin(&services.store, run, request)).await?;
        match call {
            Some(call) => Box::pin(functions::call_in_place_of_assistant(&services.scripts, run, call)).await,
            None => Box::pin(services.assistants.execute(run.clone(), conversation)).await,
        }
    };
    let (cancellation, timeout) = (&run.request.cancellation, run.request.limits().timeout_ms);
    tokio::select! {
        biased;
        error = cancellation.reached() => Err(error),
        result = AssertUnwindSafe(work).catch_unwind() => {
            let result = result.unwrap_or_else(|_| Err(Error::internal("the run panicked; the server's log has the details")));
            cancellation.check().and(result)
        }
        () = tokio::time::sleep(Duration::from_millis(timeout)) => {
            let what = format_args!("the request took longer than {timeout} ms");
            Err(cancellation.fail(Error::limit(Limit::TimeoutMs, what)))
        }
    }
}

/// Stores the chat and the recording before the last event, so that a client that has seen the end can count on them.
pub async fn conclude(store: &Store, run: &Run, readers: Readers, mut result: Result<RunResult>) -> Outcome {
    let request = &run.request;
    run.writer.close();
    if let Err(error) = &result {
        run.log().failure(error);
    }
    if let Some(history) = readers.history.filter(|_| !was_turned_away(request, &result)) {
        let stored = commit(store, run, &history).await.inspect_err(|error| run.log().failure(error));
        result = result.and_then(|result| stored.map(|()| result));
    }
    let trace = readers.trace.map(|trace| trace.lock().take(request.began.elapsed(), result.as_ref().err()));
    let (spans, recording) = match readers.recording {
        Some(pending) => {
            let recording = Box::pin(pending.finish(store, request, &result, trace.unwrap_or_default())).await;
            (recording.as_ref().map(|recording| recording.spans.clone()), recording)
        }
        None => (trace, None),
    };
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
    }
}

/// Joins the input to the chat's history, and starts the stream.
async fn begin(store: &Store, run: &Run, asked: Box<Request>) -> Result<Vec<Message>> {
    let request = &run.request;
    let continuation = chat_history::load(store, request, &asked).await?;
    let joined = continuation.history.begin(asked.messages);
    if request.chat.is_stored() {
        request.input.set(joined.new_messages());
    }
    if let Some(new_input) = continuation.history.new_input(&joined) {
        request.new_input.get_or_init(|| new_input.into());
    }
    let conversation = request.continuation.get_or_init(|| continuation).history.without_refused(joined);

    let start = {
        let context = run.context.lock();
        StreamStart {
            request_id: request.id.clone(),
            chat_id: request.chat_id.clone(),
            trace_id: request.trace_id.clone(),
            assistant: run.assistant.card(&context.locale),
            metadata: context.metadata.clone(),
        }
    };
    request.journal.append(RunEvent::new(Audience::Answer, Body::StreamStart(Box::new(start))));
    Ok(conversation)
}

/// Whether the chat is somebody else's, or the client has been told to try again.
fn was_turned_away(request: &RequestState, result: &Result<RunResult>) -> bool {
    request.continuation.get().is_none() || result.as_ref().is_err_and(|error| error.kind == ErrorKind::Overloaded)
}

async fn commit(store: &Store, run: &Run, history: &Attached<HistoryReader>) -> Result<()> {
    let request = &run.request;
    // No model read these, so a replay must not find them on the tape.
    request.appended.take(&CallPath::default());
    let mut added = history.lock().take();
    let change = request.continuation.get().map(|found| found.conclude(&mut added)).unwrap_or_default();
    let commit = ChatCommit {
        chat_id: request.chat_id.clone(),
        owner: request.identity.clone(),
        request_id: request.id.clone(),
        assistant_id: request.root.id.clone(),
        connector: run.options.connector.clone(),
        mode: run.options.mode.clone(),
        metadata: run.context.lock().metadata.clone(),
        rows: added.rows,
        references: added.references,
        change,
    };
    store.commit(commit).await.map_err(|error| error.within("the turn was not stored"))
}

fn stream_end(run: &Run, result: &Result<RunResult>) -> StreamEnd {
    let (request, finished) = (&run.request, result.as_ref().ok());
    let client_calls = finished.map(|finished| finished.client_calls.clone()).unwrap_or_default();
    let finish_reason = match finished.and_then(|finished| finished.completion.as_ref()) {
        _ if !client_calls.is_empty() => FinishReason::ToolCalls,
        Some(completion) if completion.finish_reason != FinishReason::ToolCalls => completion.finish_reason,
        _ => FinishReason::Stop,
    };
    StreamEnd {
        request_id: request.id.clone(),
        trace_id: request.trace_id.clone(),
        duration_ms: request.began.elapsed().as_millis() as u64,
        error: result.as_ref().err().cloned(),
        acted: request.acted.load(Ordering::Relaxed),
        usage: request.models.usage(),
        metadata: run.context.lock().metadata.clone(),
        finish_reason,
        client_calls,
        next: finished.and_then(|finished| finished.next.clone()),
    }
}
