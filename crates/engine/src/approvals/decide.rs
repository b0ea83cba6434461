//! A person decides, on any server.

use std::sync::Arc;

use serde_json::Value;
use yao_agent_loop::Guarded;
use yao_store::{ApprovalStatus, SentDecision, StoredApproval};
use yao_types::{
    Approval, Body, Decision, Error, ErrorKind, Identity, McpTransport, Result, RunStatus, new_uuid, now_ms,
};

use super::rulings;
use crate::engine::Engine;
use crate::kept::restore;
use crate::lifecycle::within_limits;
use crate::order::Entry;

/// Models read it, and it is kept for good.
const LONGEST_REASON: usize = 10_000;

/// A decision that has been taken.
pub struct Settled {
    pub approval: StoredApproval,
    /// The rest of the run is its events from this one on.
    pub rest_from: u64,
}

impl Engine {
    /// Only its run's owner, and those who have its scope, find it.
    pub async fn approval(&self, caller: &Identity, id: &str) -> Result<StoredApproval> {
        let is_visible = |StoredApproval { asked, .. }: &StoredApproval| {
            let has_scope = asked.approval.scope.as_deref().is_some_and(|scope| caller.lacks(scope).is_none());
            let is_of_tenant = caller.tenant_id.is_none() || caller.tenant_id == asked.tenant_id;
            asked.approval.user_id == caller.user_id || (has_scope && is_of_tenant)
        };
        let found = self.store().approval(id).await?.filter(is_visible);
        found.ok_or_else(|| Error::not_found(format!("there is no approval `{id}`")))
    }

    /// The run then goes on as its owner, with no client. A failure leaves an open approval open.
    pub async fn decide(self: &Arc<Self>, decider: &Identity, id: &str, mut decision: Decision) -> Result<Settled> {
        let stored = self.approval(decider, id).await?;
        let approval = &stored.asked.approval;
        decider.may_decide(approval)?;
        if decision.reason.as_ref().is_some_and(|reason| reason.len() > LONGEST_REASON) {
            return Err(Error::bad_request(format!("`reason` is longer than {LONGEST_REASON} bytes")));
        }
        self.redact_decision(&stored, &mut decision);
        let approved = decision.approved;
        let rest_from = match stored.status {
            ApprovalStatus::Waiting if stored.asked.in_memory => self.send(decider, &stored, decision).await?,
            ApprovalStatus::Waiting => self.settle(decider, &stored, &decision).await?,
            _ => None,
        };
        let Some(rest_from) = rest_from else { return Err(self.why_closed(decider, id).await?) };
        tracing::info!(
            run = approval.run_id,
            approval = id,
            tool = approval.tool,
            by = decider.user_id,
            approved,
            "decided"
        );
        Ok(Settled { approval: self.approval(decider, id).await?, rest_from })
    }

    fn redact_decision(&self, StoredApproval { asked, .. }: &StoredApproval, decision: &mut Decision) {
        let app = self.app();
        let assistants = [&asked.root_id, &asked.assistant_id].into_iter().filter_map(|id| app.assistant(id).ok());
        let rules = assistants.fold(app.settings.redaction.clone(), |rules, assistant| rules.and(&assistant.redaction));
        if let Some(reason) = &mut decision.reason {
            rules.input.string(reason);
        }
        for (_, value) in decision.arguments.iter_mut().flatten() {
            rules.tools.value(value);
        }
    }

    /// For a run that has paused. `None` if the approval is no longer open.
    async fn settle(
        self: &Arc<Self>,
        decider: &Identity,
        stored: &StoredApproval,
        decision: &Decision,
    ) -> Result<Option<u64>> {
        let approval = &stored.asked.approval;
        let stays_open = |error| Error { kind: ErrorKind::Config, ..error }.within("the approval stays open");
        self.app().check_hooks().map_err(stays_open)?;
        if decision.approved {
            self.app().assistant(&stored.asked.assistant_id).map_err(stays_open)?;
            self.reach_server(approval).await.map_err(|error| error.within("the approval stays open"))?;
        }
        let guarded = match rulings::edit(decision, &approval.arguments) {
            Some(edited) => match self.guard_edit(&approval.run_id, &approval.id, &edited).await? {
                None => return Ok(None),
                guarded => guarded,
            },
            None => None,
        };
        let decided = rulings::judge(decider, decision, &approval.arguments, guarded)?;
        let rest_from = self.store().decide(&approval.run_id, &approval.id, decided).await?;
        if rest_from.is_some() {
            // The decision stands either way. The next sweep finds a run that is not taken now.
            self.take_if_due(&approval.run_id).await.ok();
        }
        Ok(rest_from)
    }

    /// A server that is down offers no tools, and the approval would be spent on a call that cannot run.
    async fn reach_server(&self, approval: &Approval) -> Result<()> {
        let app = self.app();
        match approval.server.as_deref().and_then(|id| app.mcp_server(id).ok()) {
            Some(server) if !matches!(server.transport, McpTransport::Process(_)) => {
                self.services.mcp.clients.tools(server).await.map(drop)
            }
            _ => Ok(()),
        }
    }

    /// On a copy of the run, which is then thrown away. `None` if the call no longer waits.
    async fn guard_edit(&self, run_id: &str, approval_id: &str, edited: &Value) -> Result<Option<Guarded>> {
        let found = (self.store().kept_run(None, run_id).await?, self.store().run_checkpoint(run_id).await?);
        let (Some(kept), Some(checkpoint)) = found else { return Ok(None) };
        let (run, _, Entry::Loop(mut state)) = restore(self, &kept, &checkpoint, None, None)? else { return Ok(None) };
        let plan = state.plan.clone();
        let Some(ask) = state.waiting_calls().find(|ask| ask.id == approval_id) else { return Ok(None) };
        within_limits(&run, self.services.tool_loop.guard_edit(&run, &plan, ask, edited)).await.map(Some)
    }

    /// For a run that waits in memory: its server decides. `None` if the approval is closed first.
    async fn send(
        self: &Arc<Self>,
        decider: &Identity,
        stored: &StoredApproval,
        decision: Decision,
    ) -> Result<Option<u64>> {
        let (store, approval, id) = (self.store(), &stored.asked.approval, new_uuid());
        let mut watch = self.kept.watchers.watch(&approval.run_id);
        let sent =
            SentDecision { id: id.clone(), approval_id: approval.id.clone(), decider: decider.clone(), decision };
        store.send_decision(&approval.run_id, sent).await?;
        self.kept.watchers.wake(&approval.run_id);
        while !store.is_decision_answered(&id).await?
            && store.approval(&approval.id).await?.is_some_and(|now| now.status == ApprovalStatus::Waiting)
        {
            watch.next().await;
        }
        match store.recall_decision(&id).await? {
            Some(Err(error)) if error.kind == ErrorKind::Conflict => Ok(None),
            answer => answer.transpose(),
        }
    }

    async fn why_closed(self: &Arc<Self>, caller: &Identity, id: &str) -> Result<Error> {
        let StoredApproval { asked, status, .. } = self.approval(caller, id).await?;
        let why = match status {
            ApprovalStatus::Approved => "it has been approved already".into(),
            ApprovalStatus::Denied => "it has been denied already".into(),
            _ if asked.expires_ms <= now_ms() => "it has expired".into(),
            _ => self
                .interruption(&asked.approval.user_id, &asked.approval.run_id)
                .await
                .unwrap_or_else(|| "its run no longer waits for it".into()),
        };
        Ok(Error::conflict(format!("the approval is closed: {why}")))
    }

    /// Why the run has failed, if its server's stop is to blame. No other failure is a decider's to read.
    async fn interruption(self: &Arc<Self>, owner: &str, run_id: &str) -> Option<String> {
        let mut run = self.follow(owner, run_id).await.ok().filter(|run| run.status() == RunStatus::Failed)?;
        let mut last = None;
        while let Some(mut page) = run.next_stored().await.ok()? {
            last = page.pop();
        }
        let Body::StreamEnd(end) = last?.body else { return None };
        end.error.filter(|error| error.kind == ErrorKind::Interrupted).map(|error| error.message)
    }
}
