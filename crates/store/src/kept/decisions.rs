//! Deciding on an approval, which can happen once.

use futures::FutureExt;
use serde::{Deserialize, Serialize};
use yao_types::{Decided, Decision, Error, Identity, Result, now_ms};

use super::approvals::{ApprovalStatus, OPEN, recount};
use super::leases::{Lease, bound_locks, renew};
use super::words::word;
use crate::Store;
use crate::sql::{Connection, Json, params};

/// A decision for a run that waits in memory. Only its server can check an edit, or knows that the run still lives.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SentDecision {
    pub id: String,
    pub approval_id: String,
    pub decider: Identity,
    pub decision: Decision,
}

/// What the run's server made of a [`SentDecision`]: how many events the run had at its last pause, or a refusal.
type Answer = Result<u64>;

impl Store {
    /// Closes an open approval, and makes its run due unless a server holds it. Gives how many events the run had at
    /// its last pause, or `None` if the approval is not open.
    pub async fn decide(&self, run_id: &str, approval_id: &str, decided: Decided) -> Result<Option<u64>> {
        let (run_id, approval_id) = (run_id.to_owned(), approval_id.to_owned());
        self.write(|sql| Box::pin(async move { decide(sql, &run_id, &approval_id, &decided).await })).await
    }

    pub async fn send_decision(&self, run_id: &str, sent: SentDecision) -> Result<()> {
        let run_id = run_id.to_owned();
        let insert = "INSERT INTO sent_decisions (id, run, body) SELECT ?1, id, ?3 FROM kept_runs WHERE id = ?2";
        self.write(move |sql| {
            Box::pin(async move { sql.execute(insert, &params![&sent.id, &run_id, Json(&sent)]).await })
        })
        .await
    }

    /// Those that have no answer yet.
    pub async fn sent_decisions(&self, run_id: &str) -> Result<Vec<SentDecision>> {
        let run_id = run_id.to_owned();
        self.read(|sql| unanswered(sql, run_id).boxed()).await
    }

    /// Decides as `verdict` says, and answers the sender. False unless the approval is closed by this.
    pub async fn answer_decision(&self, lease: &Lease, sent: &SentDecision, verdict: Result<Decided>) -> Result<bool> {
        let (lease, sent) = (lease.clone(), sent.clone());
        self.write(|sql| answer(sql, lease, sent, verdict).boxed()).await
    }

    pub async fn is_decision_answered(&self, sent_id: &str) -> Result<bool> {
        let id = sent_id.to_owned();
        let count = "SELECT count(answer) FROM sent_decisions WHERE id = ?1";
        Ok(self.read(move |sql| Box::pin(async move { sql.integer(count, &params![&id]).await })).await? > 0)
    }

    /// Takes a sent decision back, with its answer if it has one. Without one it has had no effect, and will have none.
    pub async fn recall_decision(&self, sent_id: &str) -> Result<Option<Answer>> {
        let id = sent_id.to_owned();
        self.write(|sql| recall(sql, id).boxed()).await
    }
}

async fn decide(sql: &mut Connection, run_id: &str, approval_id: &str, decided: &Decided) -> Result<Option<u64>> {
    bound_locks(sql).await?;
    let lock = "UPDATE kept_runs SET status = status WHERE id = ?1 RETURNING paused_at";
    let Some(mut run) = sql.first(lock, &params![run_id]).await? else { return Ok(None) };

    let (now, status) = (now_ms(), if decided.approved { ApprovalStatus::Approved } else { ApprovalStatus::Denied });
    let paused_at: i64 = run.take()?;
    let close =
        format!("UPDATE approvals SET status = ?3, decided = ?4, rest_from = ?5 WHERE id = ?1 AND {OPEN} RETURNING id");
    if sql.first(&close, &params![approval_id, now, &word(status), Json(decided), paused_at]).await?.is_none() {
        return Ok(None);
    }
    let wake = "UPDATE kept_runs SET status = 'in_progress', due_at = CASE WHEN lease IS NULL THEN ?2 ELSE due_at END
        WHERE id = ?1";
    sql.execute(wake, &params![run_id, now]).await?;
    recount(sql, run_id).await?;
    Ok(Some(paused_at as u64))
}

async fn unanswered(sql: &mut Connection, run_id: String) -> Result<Vec<SentDecision>> {
    let select = "SELECT body FROM sent_decisions WHERE run = ?1 AND answer IS NULL";
    sql.query(select, &params![&run_id]).await?.into_iter().map(|mut record| record.json()).collect()
}

async fn answer(sql: &mut Connection, lease: Lease, sent: SentDecision, verdict: Result<Decided>) -> Result<bool> {
    bound_locks(sql).await?;
    renew(sql, &lease).await?;
    let lock = "UPDATE sent_decisions SET answer = NULL WHERE id = ?1 AND answer IS NULL RETURNING id";
    if sql.first(lock, &params![&sent.id]).await?.is_none() {
        return Ok(false);
    }
    let answer: Answer = match verdict {
        Ok(decided) => {
            let paused_at = decide(sql, &lease.run_id, &sent.approval_id, &decided).await?;
            paused_at.ok_or_else(|| Error::conflict("the approval is no longer open"))
        }
        Err(refusal) => Err(refusal),
    };
    sql.execute("UPDATE sent_decisions SET answer = ?2 WHERE id = ?1", &params![&sent.id, Json(&answer)]).await?;
    Ok(answer.is_ok())
}

async fn recall(sql: &mut Connection, id: String) -> Result<Option<Answer>> {
    let deleted = sql.first("DELETE FROM sent_decisions WHERE id = ?1 RETURNING answer", &params![&id]).await?;
    deleted.map_or(Ok(None), |mut record| record.json())
}
