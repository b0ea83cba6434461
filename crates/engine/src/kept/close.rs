//! Ends a kept run that is not going on: it was cancelled, its approval expired, or it cannot be taken over.
//!
//! This needs nothing of the app, so it works whatever has become of the run's assistant.

use std::time::Duration;

use serde::Deserialize;
use yao_journal::{Continuation, HistoryReader};
use yao_store::{ChatCommit, KeptRun, Lease, RunState, RunWrite, Store};
use yao_types::{Audience, Body, Error, Reader, Result, RunEvent, RunStatus, StreamEnd};

use super::events;
use super::head::{Head, Tally, from_json, with_rows};
use super::shared::Shared;

pub async fn close(shared: &Shared, lease: &Lease, kept: &KeptRun, error: Error, kept_for: Duration) -> Result<()> {
    let (head, tally) = (Head::of(kept)?, Tally::of(kept)?);
    tracing::info!(run = head.id, assistant = head.assistant_id, "{error}");
    let commits = if head.is_stored_chat { vec![last_commit(&shared.store, kept, &head).await?] } else { Vec::new() };
    let end = StreamEnd {
        request_id: head.id,
        trace_id: head.trace_id,
        duration_ms: tally.worked_ms,
        error: Some(error),
        acted: true,
        usage: tally.spent.usage,
        ..StreamEnd::default()
    };
    let event =
        RunEvent { seq: kept.events, ..RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end.clone()))) };
    let state = RunState::Ended { status: RunStatus::after(&end), kept_for };
    shared.store.write_run(lease, RunWrite { events: vec![event], commits, state, ..RunWrite::default() }).await?;
    shared.watchers.wake(&kept.id);
    shared.report(&head.assistant_id, &end);
    Ok(())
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
    Ok(with_rows(head.empty_commit(), history.take(), continuation.as_ref()))
}
