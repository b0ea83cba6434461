//! What one loop does when its calls need approvals.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use yao_agent_loop::{Ask, ModelCalls, Ruling};
use yao_types::{Result, now_ms};

use super::{in_memory, rulings, scripted};
use crate::kept::keeper::Keeper;
use crate::kept::replies;
use crate::rules::on_request;
use crate::run::Run;

/// Dropping it closes the approvals that it still waits for in memory.
pub struct Waiter<'a> {
    run: &'a Run,
    open: Vec<String>,
}

impl<'a> Waiter<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self { run, open: Vec::new() }
    }

    /// Rulings on some of `asks`, by the ids of their approvals. With none, the run has to pause.
    pub async fn rulings(&mut self, of: ModelCalls<'_>, mut asks: Vec<&mut Ask>) -> Result<Vec<(String, Ruling)>> {
        let run = self.run;
        if let Some(decisions) = &run.request.decisions {
            let mut ruled = Vec::new();
            for ask in asks {
                ruled.extend(scripted::ruling(run, decisions, of, ask).await?.map(|ruling| (ask.id.clone(), ruling)));
            }
            return Ok(ruled);
        }
        // A wait is stored, and nothing may be before `onRequest` has returned.
        let may_wait = run.active_hooks().all(|hook| hook.name != on_request::NAME);
        let Some(keeper) = run.request.keeper.as_deref().filter(|_| may_wait) else {
            return Ok(refuse_new(
                run,
                &asks,
                "the call did not run: it needs an approval, which nobody can give here",
            ));
        };

        let mut is_paused = keeper.is_paused.lock().await;
        if asks.iter().any(|ask| ask.expires_ms.is_none()) {
            let most = run.request.app.settings.limits.waiting_runs;
            let is_kept = replies::keep(run, keeper, Some(most)).await;
            if !is_kept.map_err(|error| run.request.cancellation.fail(error.within("the run cannot wait")))? {
                let reason = format!(
                    "the call did not run: it needs an approval, and {most} runs of this user are waiting for one \
                     already (limits.waiting_runs)"
                );
                run.log().warn(&reason);
                return Ok(refuse_new(run, &asks, &reason));
            }
            // The approvals that a client was last told of may all have been withdrawn.
            *is_paused &= !keeper.open_in_memory().is_empty();
            asks.iter_mut().filter(|ask| ask.expires_ms.is_none()).for_each(|ask| self.begin(keeper, ask));
        }
        if run.can_be_saved() {
            return Ok(Vec::new());
        }
        in_memory::announce(run, keeper, &mut is_paused).await?;
        drop(is_paused);

        let asks: Vec<Ask> = asks.into_iter().map(|ask| ask.clone()).collect();
        let decided = in_memory::first_decided(run, keeper, of, &asks).await?;
        Ok(self.close(&asks, vec![decided]))
    }

    /// Does `work`, and takes the decisions on `asks` that come meanwhile, so that none waits for another call's tool.
    pub async fn during<T>(
        &mut self,
        of: ModelCalls<'_>,
        asks: &[Ask],
        work: impl Future<Output = Result<T>>,
    ) -> Result<(T, Vec<(String, Ruling)>)> {
        let Some(keeper) = self.run.request.keeper.as_deref().filter(|_| !self.open.is_empty()) else {
            return Ok((work.await?, Vec::new()));
        };
        let end = CancellationToken::new();
        let work = async { work.await.inspect(|_| end.cancel()) };
        let (done, decided) = tokio::try_join!(work, in_memory::decided_before(self.run, keeper, of, asks, &end))?;
        Ok((done, self.close(asks, decided)))
    }

    fn close(&mut self, asks: &[Ask], decided: Vec<(String, Ruling)>) -> Vec<(String, Ruling)> {
        for (id, ruling) in &decided {
            self.open.retain(|open| open != id);
            if let Some(ask) = asks.iter().find(|ask| ask.id == *id) {
                rulings::note(self.run, ask, ruling);
            }
        }
        decided
    }

    /// For when the calls that were ruled on have their results. Another branch of the run may still be waiting.
    pub async fn finish(self) -> Result<()> {
        let run = self.run;
        drop(self);
        let Some(keeper) = run.request.keeper.as_deref() else { return Ok(()) };
        in_memory::announce(run, keeper, &mut *keeper.is_paused.lock().await).await
    }

    fn begin(&mut self, keeper: &Keeper, ask: &mut Ask) {
        let run = self.run;
        let longest = if run.can_be_saved() { Duration::MAX } else { in_memory::longest_wait(run) };
        ask.expires_ms = Some(now_ms() + run.assistant.approval.expires.min(longest).as_millis() as i64);
        run.writer.call_waiting(&ask.call.id, &ask.tool, &ask.id);
        if !run.can_be_saved() {
            keeper.begin_wait(rulings::approval(run, &run.assistant.id, ask, true));
            self.open.push(ask.id.clone());
        }
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        if let Some(keeper) = &self.run.request.keeper {
            self.open.iter().for_each(|id| keeper.end_wait(id));
        }
    }
}

fn refuse_new(run: &Run, asks: &[&mut Ask], reason: &str) -> Vec<(String, Ruling)> {
    let new = asks.iter().filter(|ask| ask.expires_ms.is_none());
    new.filter_map(|ask| Some((ask.id.clone(), rulings::taped(run, ask, Some(Ruling::Refuse(reason.into())))?)))
        .collect()
}
