//! Takes the kept runs that need a server: those that were decided on, handed over or cut off, or whose time is up.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use yao_store::{ApprovalStatus, KeptRun, Lease, RunState, RunWrite};
use yao_types::{Audience, Body, Error, ErrorKind, Id, Reader, Result, RunEvent};

use super::demand::When;
use super::head::{Tally, from_json};
use super::keeper::Keeper;
use super::{close, events, replies, restore};
use crate::approvals::rulings;
use crate::engine::Engine;
use crate::lifecycle::Work;
use crate::order::Entry;

const SWEEP_INTERVAL: Duration = Duration::from_millis(500);
const RUNS_PER_SWEEP: usize = 256;
const TAKEN_AT_ONCE: usize = 8;
/// A run that brings its server down must not do so for ever.
const MOST_LAPSED_LEASES: u64 = 25;

impl Engine {
    /// Takes over every run that becomes due, and deletes those that have been over for `store.keep_runs`.
    pub async fn tend_kept_runs(self: Arc<Self>) -> Infallible {
        let mut was_failing = false;
        loop {
            let swept = self.sweep().await;
            if let Some(error) = swept.as_ref().err().filter(|_| !was_failing) {
                tracing::warn!("waiting and background runs cannot be looked after for now: {error}");
            }
            was_failing = swept.is_err();
            if !swept.unwrap_or(false) {
                tokio::time::sleep(SWEEP_INTERVAL).await;
            }
        }
    }

    /// Ends the run wherever it is. A server that holds it notices at its next write.
    pub(super) async fn cancel_in_store(&self, id: &str) -> Result<()> {
        match self.store().claim_run(id, true).await? {
            Some((lease, kept)) => self.close(&lease, &kept, Error::cancelled()).await,
            None => Ok(()),
        }
    }

    /// Goes on with the run, or ends it, if it is due and this server has room. Gives whether it did.
    pub(crate) async fn take_if_due(self: &Arc<Self>, id: &str) -> Result<bool> {
        if !self.has_room_for(id) {
            return Ok(false);
        }
        // On a task of its own, or a caller that left would leave the run to wait for its lease to lapse.
        let taken = self.tasks.spawn(self.clone().take(id.to_owned())).await;
        taken.map_err(|error| Error::internal(format!("the run's task was lost: {error}")))?
    }

    /// Gives whether there is more to do at once.
    async fn sweep(self: &Arc<Self>) -> Result<bool> {
        let due = self.store().due_runs(RUNS_PER_SWEEP).await?;
        let taken = futures::stream::iter(due).map(|id| async move { self.take_if_due(&id).await });
        let taken: Vec<bool> = taken.buffer_unordered(TAKEN_AT_ONCE).try_collect().await?;
        Ok(self.store().expire_ended_runs().await? || (taken.len() == RUNS_PER_SWEEP && taken.contains(&true)))
    }

    async fn take(self: Arc<Self>, id: String) -> Result<bool> {
        let Some((lease, kept)) = self.store().claim_run(&id, false).await? else { return Ok(false) };
        match self.go_on(&lease, &kept).await {
            Ok(()) => {}
            Err(error) if error.kind == ErrorKind::Store => return Err(error),
            Err(error) if error.kind == ErrorKind::Overloaded => {
                self.store().write_run(&lease, RunWrite { state: RunState::HandedOver, ..RunWrite::default() }).await?;
                return Ok(false);
            }
            Err(error) => self.close(&lease, &kept, error).await?,
        }
        Ok(true)
    }

    async fn close(&self, lease: &Lease, kept: &KeptRun, error: Error) -> Result<()> {
        let finished = close::for_on_finish(self.store(), &self.open_chats, self.app(), kept, &error).await?;
        match close::close(&self.kept, lease, kept, error, &self.app()).await {
            Ok(()) => {
                if let Some(finished) = finished {
                    self.call_on_finish(Id::new(&finished.request.identity.user_id), async { finished });
                }
                Ok(())
            }
            // Somebody else has ended or deleted it.
            Err(error) if error.kind == ErrorKind::Conflict => Ok(()),
            closed => closed,
        }
    }

    async fn go_on(self: &Arc<Self>, lease: &Lease, kept: &KeptRun) -> Result<()> {
        let (store, interrupted) = (self.store(), |why: &str| Error::new(ErrorKind::Interrupted, why));
        if let Some(obstacle) = &kept.obstacle {
            return Err(interrupted(obstacle));
        }
        if kept.lapsed_leases > MOST_LAPSED_LEASES {
            return Err(interrupted(&format!("the run's server has stopped under it {MOST_LAPSED_LEASES} times")));
        }
        let approvals = store.approvals_of_run(&kept.id).await?;
        let expired =
            approvals.iter().find(|stored| stored.status == ApprovalStatus::Expired && !stored.asked.in_memory);
        if let Some(expired) = expired {
            return Err(rulings::expired(&expired.asked.approval.tool, "approval.expires"));
        }
        let checkpoint = store.run_checkpoint(&kept.id).await?;
        let checkpoint =
            checkpoint.ok_or_else(|| interrupted("the run's server stopped before its first checkpoint"))?;
        let mut events = events::standing(store, kept).await?;
        let recording = store.run(None, &kept.id).await.ok().and_then(|record| from_json(&record.body).ok());

        let keeper = Keeper::new(self.kept.clone(), When::Paused, Duration::from_millis(Tally::of(kept)?.worked_ms));
        keeper.take_lease(lease.clone(), kept.events);
        let (run, readers, mut entry) = restore(self, kept, &checkpoint, Some(keeper), recording)?;
        if events::rewind(&mut events) {
            run.request.journal.append(RunEvent::new(Audience::Answer, Body::Rewound));
        }
        if let Some(history) = &run.request.history {
            events.iter().for_each(|event| history.lock().read(event));
        }
        if let Some(answer) = &readers.answer {
            events.iter().for_each(|event| answer.lock().read(event));
        }
        if events.last().is_some_and(|event| matches!(event.body, Body::StreamEnd(_))) {
            replies::begin(&run);
        }
        if let Entry::Loop(state) = &mut entry {
            for (id, decided) in
                approvals.into_iter().filter_map(|stored| Some((stored.asked.approval.id, stored.decided?)))
            {
                rulings::apply(&run, state, &id, decided.into());
            }
        }
        self.spawn(run, readers, Work::Resumed(entry)).map(drop)
    }
}
