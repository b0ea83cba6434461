//! A kept run as its owner reaches it, from any server.

use std::sync::Arc;
use std::time::Duration;

use yao_store::{Append, ApprovalStatus, KeptRun, Relayed, Sought};
use yao_types::{Approval, Body, Error, ErrorKind, Message, PricedUsage, Result, RunEvent, RunStatus, now_ms};

use super::events;
use super::head::{Head, Tally};
use super::watchers::Watch;
use crate::engine::Engine;

/// How long a run has to end by itself, once it is cancelled.
const CANCEL_TIME: Duration = Duration::from_secs(2);

/// Reads a run's events in order, from the first.
pub struct Following {
    pub head: Head,
    engine: Arc<Engine>,
    kept: KeptRun,
    read: u64,
    watch: Watch,
}

impl Engine {
    /// Somebody else's run is `NotFound`, like one that was never kept or has been deleted.
    pub async fn follow(self: &Arc<Self>, owner: &str, id: &str) -> Result<Following> {
        let watch = self.kept.watchers.watch(id);
        let mut kept = self.find(owner, id).await?;
        if kept.due_at <= now_ms() && self.take_if_due(id).await? {
            kept = self.find(owner, id).await?;
        }
        Ok(Following { head: Head::of(&kept)?, engine: self.clone(), kept, read: 0, watch })
    }

    /// The runs of a chat that are in progress or waiting, oldest first. Any that can be kept is.
    pub async fn runs_of_chat(self: &Arc<Self>, owner: &str, chat_id: &str) -> Result<Vec<Following>> {
        self.have_kept(owner, Sought::Chat(chat_id.into())).await?;
        let mut runs = Vec::new();
        for id in self.store().unended_runs_of_chat(owner, chat_id).await? {
            runs.push(self.follow(owner, &id).await?);
        }
        runs.sort_by_key(|run| run.head.created);
        Ok(runs)
    }

    async fn find(&self, owner: &str, id: &str) -> Result<KeptRun> {
        let kept = self.store().kept_run(Some(owner), id).await?;
        kept.filter(|kept| !kept.status.has_ended() || kept.due_at > now_ms()).ok_or_else(|| {
            Error::not_found(format!(
                "there is no run `{id}`; one is kept only if it was in the background or has paused, and then until \
                 `store.keep_runs` after its end"
            ))
        })
    }
}

impl Following {
    /// As it was at the last look. So is all else here.
    pub fn status(&self) -> RunStatus {
        self.kept.status
    }

    pub fn usage(&self) -> Result<Option<PricedUsage>> {
        Ok(Tally::of(&self.kept)?.spent.for_client())
    }

    pub async fn open_approvals(&self) -> Result<Vec<Approval>> {
        let all = self.engine.store().approvals_of_run(&self.kept.id).await?.into_iter();
        Ok(all.filter(|stored| stored.status == ApprovalStatus::Waiting).map(|stored| stored.asked.approval).collect())
    }

    /// Whether it has paused or ended, and so has stored its chat's rows at least once.
    pub fn has_replied(&self) -> bool {
        self.kept.paused_at > 0 || self.kept.status.has_ended()
    }

    /// What its chat keeps as its input.
    pub async fn input(&self) -> Result<Vec<Message>> {
        let events = events::standing(self.engine.store(), &self.kept).await?.into_iter();
        let mut inputs =
            events.filter_map(|event| if let Body::Input(input) = event.body { Some(input) } else { None });
        Ok(inputs.next_back().unwrap_or_default().into_owned())
    }

    /// More of the events that the run had at the last look.
    pub async fn next_stored(&mut self) -> Result<Option<Vec<RunEvent<'static>>>> {
        if self.read >= self.kept.events {
            return Ok(None);
        }
        let mut page = self.engine.store().run_events(&self.kept.id, self.read).await?;
        page.retain(|event| event.seq < self.kept.events);
        self.read = page.last().ok_or_else(deleted)?.seq + 1;
        Ok(Some(page))
    }

    /// More events, as soon as there are any. `None` once all are read and the run is waiting, or has ended.
    pub async fn next(&mut self) -> Result<Option<Vec<RunEvent<'static>>>> {
        loop {
            let page = self.next_stored().await?;
            if page.is_some() || self.kept.status != RunStatus::InProgress {
                return Ok(page);
            }
            let has_stopped = self.engine.kept.stopped.is_cancelled();
            self.look_again().await?;
            if has_stopped && self.read >= self.kept.events {
                let (id, is_response) = (&self.kept.id, self.head.response.is_some());
                let place = if is_response { "/v1/responses/resp_" } else { "/v1/chat/completions/" };
                let message = format!("this server is shutting down; the run goes on at {place}{id}");
                return Err(Error::new(ErrorKind::Overloaded, message));
            }
        }
    }

    /// Ends the run, unless it has ended.
    pub async fn cancel(&mut self) -> Result<()> {
        let (engine, id) = (self.engine.clone(), self.kept.id.clone());
        let ends_itself = async {
            if self.stop_where_it_runs().await {
                while !self.kept.status.has_ended() && self.look_again().await.is_ok() {}
            }
        };
        tokio::time::timeout(CANCEL_TIME, ends_itself).await.ok();
        if !self.kept.status.has_ended() {
            engine.cancel_in_store(&id).await?;
            self.kept = engine.store().kept_run(None, &id).await?.ok_or_else(deleted)?;
        }
        Ok(())
    }

    /// False if no server says that it has the run.
    async fn stop_where_it_runs(&self) -> bool {
        let (owner, request_id) = (self.head.identity.user_id.clone(), self.kept.id.clone());
        if self.engine.cancel(&owner, &request_id) {
            return true;
        }
        let stop = Relayed::Append(Append { owner, request_id, force: true, messages: Vec::new() });
        self.kept.status == RunStatus::InProgress && self.engine.store().relay(stop).await == Ok(true)
    }

    async fn look_again(&mut self) -> Result<()> {
        self.watch.next().await;
        self.kept = self.engine.store().kept_run(None, &self.kept.id).await?.ok_or_else(deleted)?;
        Ok(())
    }
}

fn deleted() -> Error {
    Error::not_found("the run has been deleted with its chat")
}
