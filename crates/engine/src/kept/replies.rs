//! How a run comes to be kept, and how a reply to its client begins and ends.

use std::sync::atomic::Ordering;
use std::time::{Duration, UNIX_EPOCH};

use yao_journal::{ChatRows, Continuation};
use yao_store::{ChatCommit, Lease, NewApproval, NewRun};
use yao_types::{Audience, Body, Result, RunEvent, StreamEnd, StreamStart, now_ms};

use super::head::{Head, implies_chat, to_json, with_rows};
use super::keeper::{Ending, Keeper};
use crate::run::Run;

/// Stores the run, unless it is stored. With `most_waiting`, false if that many others of its owner's are waiting.
pub async fn keep(run: &Run, keeper: &Keeper, most_waiting: Option<u64>) -> Result<bool> {
    let (store, head) = (&keeper.shared.store, head(run));
    let owner = &head.identity.user_id;
    if let Some(lease) = keeper.lease() {
        return store.keep_run(lease, owner, None, most_waiting).await;
    }
    let chat = head.is_stored_chat.then(|| empty_commit(run));
    let (lease, new) = (Lease::new(&head.id), NewRun { chat_id: head.chat_id.clone(), head: to_json(&head), chat });
    let is_kept = store.keep_run(&lease, owner, Some(new), most_waiting).await?;
    if is_kept {
        keeper.take_lease(lease, 0);
    }
    Ok(is_kept)
}

pub fn begin(run: &Run) {
    let request = &run.request;
    let start = {
        let context = run.context.lock();
        StreamStart {
            request_id: request.id.clone(),
            chat_id: request.chat_id.clone(),
            trace_id: request.trace_id.clone(),
            assistant: request.root.card(&context.locale),
            metadata: context.metadata.clone(),
        }
    };
    request.journal.append(RunEvent::new(Audience::Answer, Body::StreamStart(Box::new(start))));
}

/// The end of a reply, but for what only a run's result can say.
pub fn end(run: &Run) -> StreamEnd {
    let request = &run.request;
    StreamEnd {
        request_id: request.id.clone(),
        trace_id: request.trace_id.clone(),
        duration_ms: request.worked().as_millis() as u64,
        acted: request.acted.load(Ordering::Relaxed),
        usage: request.models.usage(),
        metadata: run.context.lock().metadata.clone(),
        ..StreamEnd::default()
    }
}

/// Stores the approvals and the chat's rows so far, and only then ends the client's reply.
pub async fn pause(run: &Run, keeper: &Keeper, approvals: Vec<NewApproval>) -> Result<()> {
    let request = &run.request;
    let end = StreamEnd { approvals: approvals.iter().map(|new| new.approval.clone()).collect(), ..end(run) };
    let client = request.journal.take_client();
    keeper.begin_pause();
    request.journal.append(RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end.clone()))));
    let rows = request.history.as_ref().and_then(|history| history.lock().take_paused());
    keeper.pause(Ending { end, commit: rows.map(|rows| commit(run, rows)), client }, approvals).await
}

pub fn commit(run: &Run, added: ChatRows) -> ChatCommit {
    with_rows(empty_commit(run), added, run.request.continuation.get())
}

fn empty_commit(run: &Run) -> ChatCommit {
    let (request, options) = (&run.request, run.root_options());
    ChatCommit {
        chat_id: request.chat_id.clone(),
        owner: request.identity.clone(),
        request_id: request.id.clone(),
        assistant_id: request.root.id.clone(),
        is_implied: implies_chat(request.response.get().map(Box::as_ref)),
        connector: options.connector.clone(),
        mode: options.mode.clone(),
        metadata: run.context.lock().metadata.clone(),
        continues: continued_chat(run),
        ..ChatCommit::default()
    }
}

/// When the chat that it has read was created. `None` if that may have expired since, which must not cost the turn.
fn continued_chat(run: &Run) -> Option<i64> {
    let request = &run.request;
    let times = request.chat_times.get().filter(|_| !implies_chat(request.response.get().map(Box::as_ref)))?;
    let idle = Duration::from_millis(now_ms().saturating_sub(times.last_message_at).max(0) as u64);
    request.app.settings.store.expiration.is_none_or(|longest| idle < longest).then_some(times.created_at)
}

fn head(run: &Run) -> Head {
    let (request, options) = (&run.request, run.root_options());
    Head {
        id: request.id.clone(),
        identity: request.identity.clone(),
        assistant_id: request.root.id.clone(),
        model: request.model.clone().unwrap_or_else(|| request.root.id.clone()),
        chat_id: request.chat_id.clone(),
        is_stored_chat: request.chat.is_stored(),
        trace_id: request.trace_id.clone(),
        connector: options.connector.clone(),
        mode: options.mode.clone(),
        created: request.started_at.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64),
        after_row: request.continuation.get().and_then(Continuation::follows_row),
        response: request.response.get().cloned(),
    }
}
