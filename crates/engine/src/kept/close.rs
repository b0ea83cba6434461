//! Ends a kept run that is not going on: it was cancelled, its approval expired, or it cannot be taken over.
//!
//! This works whatever has become of the run's assistant.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use yao_app::{App, Assistant};
use yao_journal::{Continuation, HistoryReader, Ids};
use yao_store::{ChatCommit, KeptRun, Lease, RunState, RunWrite, Store};
use yao_types::answer::Answer;
use yao_types::{Attachment, Audience, Body, Error, Reader, Result, RunEvent, RunStatus, StreamEnd, Unfinished};

use super::checkpoint::{Progress, Start};
use super::events;
use super::head::{Head, Tally, from_json, kept_for, with_rows};
use super::shared::Shared;
use crate::open_chats::OpenChats;
use crate::request::Request;
use crate::rules::on_finish::{self, Finished};

pub async fn close(shared: &Shared, lease: &Lease, kept: &KeptRun, error: Error, app: &App) -> Result<()> {
    let (head, tally) = (Head::of(kept)?, Tally::of(kept)?);
    tracing::info!(run = head.id, assistant = head.assistant_id, "{error}");
    let mut commits = Vec::new();
    if head.is_stored_chat {
        let unfinished = Some(Unfinished::failed(&error));
        commits.push(ChatCommit { unfinished, ..last_commit(&shared.store, kept, &head).await? });
    }
    let kept_for = kept_for(app, head.response.as_deref());
    let end = StreamEnd {
        request_id: head.id,
        trace_id: head.trace_id,
        duration_ms: tally.worked_ms,
        error: Some(error),
        acted: true,
        usage: tally.spent.for_client(),
        ..StreamEnd::default()
    };
    let event =
        RunEvent { seq: kept.events, ..RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end.clone()))) };
    let state = RunState::Ended { status: RunStatus::after(&end), kept_for };
    shared.store.write_run(lease, RunWrite { events: vec![event], commits, state, ..RunWrite::default() }).await?;
    let status = json!(end.status()).as_str().unwrap_or_default().to_owned();
    if let Err(error) = shared.store.set_run_status(&kept.id, status).await {
        tracing::error!(run = kept.id, "the end of the run was not recorded: {error}");
    }
    shared.watchers.wake(&kept.id);
    shared.report(&head.assistant_id, &end);
    Ok(())
}

/// What `onFinish` needs, if there is one. It has to be read before the run is closed, which deletes its checkpoint.
pub async fn for_on_finish(
    store: &Store,
    chats: &OpenChats,
    app: Arc<App>,
    kept: &KeptRun,
    error: &Error,
) -> Result<Option<Finished>> {
    let head = Head::of(kept)?;
    // The app's hook hears even of a run whose assistant is gone.
    let stand_in = || {
        let mut built_in = Assistant::clone(app.assistants.values().find(|assistant| assistant.built_in)?);
        (built_in.id, built_in.hooks) = (head.assistant_id.clone(), None);
        Some(Arc::new(built_in))
    };
    let assistant = app.assistant(&head.assistant_id).ok().cloned().or_else(stand_in);
    let Some(assistant) = assistant.filter(|assistant| app.has_hook_for(assistant, on_finish::NAME)) else {
        return Ok(None);
    };
    let mut answer = Answer::default();
    events::standing(store, kept).await?.iter().for_each(|event| answer.read(event));
    let checkpoint = store.run_checkpoint(&kept.id).await?;
    let start = checkpoint.as_ref().and_then(|checkpoint| from_json::<Start>(&checkpoint.start).ok());
    let progress = checkpoint.and_then(|checkpoint| from_json::<Progress<IgnoredAny>>(&checkpoint.progress).ok());
    let (context, memory) = progress.map(|progress| (progress.context, progress.memory)).unwrap_or_default();
    Ok(Some(Finished {
        app,
        assistant,
        open_chat: head.is_stored_chat.then(|| chats.open(&head.identity.user_id, &head.chat_id)),
        ids: Ids { request: head.id, trace: head.trace_id, chat: head.chat_id },
        request: Request { identity: head.identity, ..start.map(|start| start.request).unwrap_or_default() },
        context,
        memory,
        spent: Tally::of(kept)?.spent,
        error: Some(error.clone()),
        text: answer.text(),
        recording: None,
        recorder: None,
    }))
}

async fn last_commit(store: &Store, kept: &KeptRun, head: &Head) -> Result<ChatCommit> {
    #[derive(Deserialize)]
    struct PartOfStart {
        continuation: Option<Continuation>,
    }

    let mut history = HistoryReader::default();
    events::standing(store, kept).await?.iter().for_each(|event| history.read(event));
    let checkpoint = store.run_checkpoint(&kept.id).await?;
    let continuation = checkpoint.and_then(|checkpoint| from_json::<PartOfStart>(&checkpoint.start).ok()?.continuation);
    let mut commit = with_rows(head.empty_commit(), history.take(), continuation.as_ref());
    // A run that was kept on demand may have had no checkpoint yet.
    if let Some(row) = head.after_row.filter(|_| continuation.is_none() && commit.earlier.is_none()) {
        commit.change.attachment = Attachment::After(row);
    }
    Ok(commit)
}
