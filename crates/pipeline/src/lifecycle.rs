//! One request, from its history to its last frame.

use std::mem::take;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::FutureExt;
use yao_store::ChatCommit;
use yao_types::{Branch, Error, ErrorKind, FinishReason, Frame, Limit, Message, Result, Sink, StreamEnd, StreamStart};

use crate::exchange::{Chat, Exchange};
use crate::history::{self, History};
use crate::order::Finished;
use crate::record;
use crate::request::{Outcome, Request};
use crate::run::Run;

// An open stream holds these futures for as long as it lasts, so each stage is boxed, and freed when it is over.
pub async fn serve(exchange: Arc<Exchange>, mut request: Box<Request>, sink: Arc<dyn Sink>) -> Outcome {
    let sink = record::listen(&exchange, sink);
    let run = Run::root(exchange, &mut request, sink.clone());
    let result = within_limits(&run.exchange, Box::pin(answer(&run, request, &*sink))).await;
    Box::pin(conclude(&run, result, &*sink)).await
}

async fn conclude(run: &Run, result: Result<Finished>, sink: &dyn Sink) -> Outcome {
    let exchange = &run.exchange;
    exchange.engine.retire(&exchange.id);
    exchange.output.close();
    if let Err(error) = &result {
        run.log_failure(error);
    }
    // A turn is committed before its last frame, so a client that has seen the end can count on it.
    let stored = store(run, result.as_ref().err()).await;
    let result = result.and_then(|finished| stored.map(|()| finished));
    let (spans, recording) = record::conclude(exchange, &result).await;
    sink.send(Branch::MAIN, Frame::StreamEnd(&stream_end(run, &result)));

    let outcome = Outcome {
        request_id: exchange.id.clone(),
        chat_id: exchange.chat_id.clone(),
        assistant_id: exchange.root.id.clone(),
        started_at: exchange.started_at,
        result: result.map(|finished| finished.into_response(exchange)),
        usage: exchange.budget.usage(),
        spans,
        recording,
    };
    if let Some(observer) = &exchange.engine.options().observer {
        observer(&outcome);
    }
    outcome
}

async fn answer(run: &Run, mut request: Box<Request>, sink: &dyn Sink) -> Result<Finished> {
    let (input, call) = (take(&mut request.messages), request.call.take());
    drop(request);
    let conversation = Box::pin(begin(run, input, sink)).await?;
    match call {
        Some(call) => Box::pin(run.call_script(call)).await,
        None => Box::pin(run.clone().execute(conversation)).await,
    }
}

/// Joins the input to the chat's history, and sends the first frame.
async fn begin(run: &Run, input: Vec<Message>, sink: &dyn Sink) -> Result<Vec<Message>> {
    let exchange = &run.exchange;
    let history = load_history(exchange).await?;
    let joined = history.join(input);
    if exchange.is_stored() {
        *exchange.input.lock() = joined.new_messages().to_vec();
    }
    exchange.history.get_or_init(|| history);

    let start = {
        let setting = run.setting.lock();
        StreamStart {
            request_id: exchange.id.clone(),
            chat_id: exchange.chat_id.clone(),
            trace_id: exchange.trace_id.clone(),
            assistant: run.assistant.card(&setting.locale),
            metadata: setting.metadata.clone(),
        }
    };
    sink.send(Branch::MAIN, Frame::StreamStart(&start));
    Ok(joined.conversation)
}

/// Drops `work`, and with it every model call, tool, script and nested run, once the request has to end.
async fn within_limits(exchange: &Exchange, work: impl Future<Output = Result<Finished>>) -> Result<Finished> {
    let timeout = exchange.limits().timeout_ms;
    tokio::select! {
        biased;
        error = exchange.halt.reached() => Err(error),
        result = AssertUnwindSafe(work).catch_unwind() => {
            let result = result.unwrap_or_else(|_| Err(Error::internal("the run panicked; the server's log has the details")));
            exchange.halt.check().and(result)
        }
        () = tokio::time::sleep(Duration::from_millis(timeout)) => {
            let what = format_args!("the request took longer than {timeout} ms");
            Err(exchange.halt.fail(Error::limit(Limit::TimeoutMs, what)))
        }
    }
}

async fn load_history(exchange: &Exchange) -> Result<History> {
    let window = |size| exchange.engine.store().window(&exchange.identity.user_id, &exchange.chat_id, size);
    let size = exchange.app.settings.store.max_size;
    let history = match exchange.chat {
        Chat::Stateless | Chat::New => History::default(),
        Chat::Skipped => window(0).await.map(|_| History::default())?,
        Chat::Named => History::from_rows(window(size).await?, size),
    };
    Ok(match &exchange.deck {
        Some(deck) => deck.history(history),
        None => history,
    })
}

async fn store(run: &Run, failure: Option<&Error>) -> Result<()> {
    let exchange = &run.exchange;
    let was_refused =
        exchange.history.get().is_none() || failure.is_some_and(|error| error.kind == ErrorKind::Overloaded);
    if !exchange.is_stored() || was_refused {
        return Ok(());
    }
    exchange.take_appended();
    let mut rows = history::rows_of(&exchange.input.lock());
    rows.extend(exchange.output.take_rows());
    let commit = ChatCommit {
        chat_id: exchange.chat_id.clone(),
        owner: exchange.identity.clone(),
        request_id: exchange.id.clone(),
        assistant_id: exchange.root.id.clone(),
        connector: run.options.connector.clone(),
        mode: run.options.mode.clone(),
        metadata: run.setting.lock().metadata.clone(),
        rows,
        references: take(&mut exchange.references.lock()),
    };
    let committed = exchange.engine.store().commit(commit).await;
    committed.map_err(|error| error.within("the turn was not stored")).inspect_err(|error| run.log_failure(error))
}

fn stream_end(run: &Run, result: &Result<Finished>) -> StreamEnd {
    let exchange = &run.exchange;
    let finished = result.as_ref().ok();
    let client_calls = finished.map(|finished| finished.client_calls.clone()).unwrap_or_default();
    let finish_reason = match finished.and_then(|finished| finished.completion.as_ref()) {
        _ if !client_calls.is_empty() => FinishReason::ToolCalls,
        Some(completion) if completion.finish_reason != FinishReason::ToolCalls => completion.finish_reason,
        _ => FinishReason::Stop,
    };
    StreamEnd {
        request_id: exchange.id.clone(),
        trace_id: exchange.trace_id.clone(),
        duration_ms: exchange.began.elapsed().as_millis() as u64,
        error: result.as_ref().err().cloned(),
        acted: exchange.acted.load(Ordering::Relaxed),
        usage: exchange.budget.usage(),
        metadata: run.setting.lock().metadata.clone(),
        finish_reason,
        client_calls,
        next: finished.and_then(|finished| finished.next.clone()),
    }
}
