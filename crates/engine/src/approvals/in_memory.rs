//! A run that waits under a live script, which no checkpoint can hold. Decisions are sent to it through the store.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use yao_agent_loop::{Ask, ModelCalls, Ruling};
use yao_store::SentDecision;
use yao_types::{Error, ErrorKind, Result, now_ms};

use super::rulings;
use crate::kept::keeper::{Keeper, WAS_WAITING};
use crate::kept::replies;
use crate::run::Run;

/// Ends the client's reply with the approvals that are open, unless there are none or it has been ended.
pub async fn announce(run: &Run, keeper: &Keeper, is_paused: &mut bool) -> Result<()> {
    let open = keeper.open_in_memory();
    if open.is_empty() {
        return Ok(());
    }
    if std::mem::replace(is_paused, true) {
        keeper.add_to_pause().await
    } else {
        replies::pause(run, keeper, open).await
    }
}

/// The first of `asks` that is decided. The request fails if one expires first, or if the server stops.
pub async fn first_decided(run: &Run, keeper: &Keeper, of: ModelCalls<'_>, asks: &[Ask]) -> Result<(String, Ruling)> {
    let (shared, request) = (&keeper.shared, &run.request);
    let mut watch = shared.watchers.watch(&request.id);
    loop {
        if let Some(decided) = next_decided(run, keeper, of, asks).await? {
            return Ok(decided);
        }
        if let Some(ask) = asks.iter().find(|ask| ask.expires_ms.is_some_and(|expiry| expiry <= now_ms())) {
            let is_cut_short = run.assistant.approval.expires > longest_wait(run);
            let setting = if is_cut_short { "limits.timeout_ms" } else { "approval.expires" };
            return Err(request.cancellation.fail(rulings::expired(&ask.tool, setting)));
        }
        let _stopped = keeper.clock.stop();
        if shared.stopping.run_until_cancelled(watch.next()).await.is_none() {
            return Err(request.cancellation.fail(Error::new(ErrorKind::Interrupted, WAS_WAITING)));
        }
    }
}

pub fn longest_wait(run: &Run) -> Duration {
    Duration::from_millis(run.request.limits().timeout_ms)
}

/// Those of `asks` that are decided before `end`.
pub async fn decided_before(
    run: &Run,
    keeper: &Keeper,
    of: ModelCalls<'_>,
    asks: &[Ask],
    end: &CancellationToken,
) -> Result<Vec<(String, Ruling)>> {
    let (mut watch, mut rulings) = (keeper.shared.watchers.watch(&run.request.id), Vec::new());
    while rulings.len() < asks.len() {
        match next_decided(run, keeper, of, asks).await? {
            Some(decided) => rulings.push(decided),
            None if end.run_until_cancelled(watch.next()).await.is_none() => break,
            None => {}
        }
    }
    Ok(rulings)
}

async fn next_decided(
    run: &Run,
    keeper: &Keeper,
    of: ModelCalls<'_>,
    asks: &[Ask],
) -> Result<Option<(String, Ruling)>> {
    // A store that is away for a moment does not end the wait.
    for sent in keeper.shared.store.sent_decisions(&run.request.id).await.unwrap_or_default() {
        let Some(ask) = asks.iter().find(|ask| ask.id == sent.approval_id) else { continue };
        if let Some(ruling) = answer(run, keeper, of, ask, &sent).await? {
            rulings::in_turn(run, ask).await;
            return Ok(Some((ask.id.clone(), ruling)));
        }
    }
    Ok(None)
}

/// `None` if the approval stays open.
async fn answer(
    run: &Run,
    keeper: &Keeper,
    of: ModelCalls<'_>,
    ask: &Ask,
    sent: &SentDecision,
) -> Result<Option<Ruling>> {
    let guarded = match rulings::edit(&sent.decision, &ask.arguments) {
        Some(edited) => {
            rulings::taped_edit(run, ask, Some(edited.clone()));
            run.dispatcher().guard_edit(of, ask, &edited).await.map(Some)
        }
        None => Ok(None),
    };
    let verdict = guarded.and_then(|guarded| rulings::judge(&sent.decider, &sent.decision, &ask.arguments, guarded));

    let (mut is_paused, lease) = (keeper.is_paused.lock().await, keeper.lease().ok_or_else(Error::cancelled)?);
    let is_decided = keeper.shared.store.answer_decision(lease, sent, verdict.clone()).await;
    keeper.shared.watchers.wake(&run.request.id);
    if !is_decided.map_err(|error| run.request.cancellation.fail(error))? {
        return Ok(None);
    }
    keeper.end_wait(&ask.id);
    if std::mem::take(&mut *is_paused) {
        replies::begin(run);
    }
    Ok(verdict.ok().map(Ruling::from))
}
