//! Approvals: opening, listing and closing them.

use futures::FutureExt;
use serde::{Deserialize, Serialize};
use yao_types::{Approval, Decided, Identity, Result, now_ms};

use super::words::take_word;
use crate::Store;
use crate::sql::{Connection, Json, Key, Record, params};

const COLUMNS: &str = "status, tenant_id, root_id, assistant_id, in_memory, expires_at, body, decided, rest_from";

/// Holds for an approval that the time in parameter 2 may still decide.
pub(super) const OPEN: &str = "status = 'waiting' AND expires_at > ?2";

#[derive(Debug, Clone)]
pub struct NewApproval {
    pub approval: Approval,
    pub tenant_id: Option<String>,
    /// The assistant that the client addressed.
    pub root_id: String,
    /// The one whose model asked for the call.
    pub assistant_id: String,
    /// Whether only the server that holds the run can act on a decision.
    pub in_memory: bool,
    pub expires_ms: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalStatus {
    Waiting,
    Approved,
    Denied,
    Expired,
    /// Its run has ended, or no longer wants the call.
    Cancelled,
}

#[derive(Debug, Clone)]
pub struct StoredApproval {
    pub asked: NewApproval,
    pub status: ApprovalStatus,
    pub decided: Option<Decided>,
    /// What came of the decision is its run's events from this one on.
    pub rest_from: Option<u64>,
}

impl Store {
    pub async fn approval(&self, id: &str) -> Result<Option<StoredApproval>> {
        let id = id.to_owned();
        Ok(self.read(|sql| select(sql, "id", id).boxed()).await?.pop())
    }

    /// Oldest first, the closed ones too.
    pub async fn approvals_of_run(&self, run_id: &str) -> Result<Vec<StoredApproval>> {
        let run_id = run_id.to_owned();
        self.read(|sql| select(sql, "run", run_id).boxed()).await
    }

    /// The open ones that `caller` may decide, oldest first, from the one that follows `after`.
    pub async fn open_approvals(
        &self,
        caller: &Identity,
        after: Option<&str>,
        limit: usize,
    ) -> Result<Vec<StoredApproval>> {
        let (caller, after) = (caller.clone(), after.map(str::to_owned));
        self.read(move |sql| open_to(sql, caller, after, limit).boxed()).await
    }
}

async fn select(sql: &mut Connection, column: &'static str, value: String) -> Result<Vec<StoredApproval>> {
    let select = format!("SELECT {COLUMNS} FROM approvals WHERE {column} = ?1 ORDER BY position");
    sql.query(&select, &params![Key(&value)]).await?.into_iter().map(stored).collect()
}

fn stored(mut record: Record) -> Result<StoredApproval> {
    let status = take_word(&mut record)?;
    let asked = NewApproval {
        tenant_id: record.take()?,
        root_id: record.take()?,
        assistant_id: record.take()?,
        in_memory: record.take()?,
        expires_ms: record.take()?,
        approval: record.json()?,
    };
    let has_expired = status == ApprovalStatus::Waiting && asked.expires_ms <= now_ms();
    Ok(StoredApproval {
        asked,
        status: if has_expired { ApprovalStatus::Expired } else { status },
        decided: record.json()?,
        rest_from: record.take::<Option<i64>>()?.map(|seq| seq as u64),
    })
}

async fn open_to(
    sql: &mut Connection,
    caller: Identity,
    after: Option<String>,
    limit: usize,
) -> Result<Vec<StoredApproval>> {
    let mut scopes = if caller.scope.is_some() { waiting_scopes(sql).await? } else { Vec::new() };
    scopes.retain(|scope| caller.lacks(scope).is_none());
    let page = "position > coalesce((SELECT position FROM approvals WHERE id = ?5), 0) ORDER BY position LIMIT ?6 + 0";
    // The key is an expression so that the index of positions is chosen, from which a page is read without the rest.
    let select = format!(
        "WITH own AS (SELECT position FROM approvals WHERE {OPEN} AND scope_key = '' AND owner = ?1),
            scoped AS (SELECT position FROM approvals WHERE ?7 = 1 AND {OPEN} AND scope <> '' AND (scope_key || '') {}
                AND (?4 IS NULL OR tenant_id = ?4 OR owner = ?1) AND {page})
        SELECT {COLUMNS} FROM approvals
        WHERE position IN (SELECT * FROM own UNION ALL SELECT * FROM scoped) AND {page}",
        sql.dialect().in_list(3)
    );
    let (after, has_scopes) = (after.as_deref().map(Key), !scopes.is_empty());
    let scopes = Vec::from_iter(scopes.iter().map(|scope| Key(scope)));
    let values = params![Key(&caller.user_id), now_ms(), scopes, &caller.tenant_id, after, limit, has_scopes];
    sql.query(&select, &values).await?.into_iter().map(stored).collect()
}

/// It goes from each to the next in the index, and so reads one approval of each.
async fn waiting_scopes(sql: &mut Connection) -> Result<Vec<String>> {
    let waiting = "FROM approvals WHERE status = 'waiting' AND scope_key";
    let select = format!(
        "WITH RECURSIVE found (key) AS (
            SELECT min(scope_key) {waiting} > ''
            UNION ALL
            SELECT (SELECT min(scope_key) {waiting} > key) FROM found WHERE key IS NOT NULL)
        SELECT (SELECT scope {waiting} = key LIMIT 1) FROM found WHERE key IS NOT NULL"
    );
    sql.query(&select, &[]).await?.into_iter().map(|mut record| record.take()).collect()
}

pub(super) async fn insert(sql: &mut Connection, run_id: &str, approvals: &[NewApproval]) -> Result<()> {
    let insert = "INSERT INTO approvals (id, run, owner, chat_key, tenant_id, assistant_id, scope, scope_key, status,
            in_memory, expires_at, created_at, body, root_id)
        SELECT ?2, id, owner, chat_key, ?3, ?4, ?5, ?6, 'waiting', ?7, ?8, ?9, ?10, ?11 FROM kept_runs WHERE id = ?1
        ON CONFLICT (id) DO NOTHING";
    for NewApproval { approval, tenant_id, root_id, assistant_id, in_memory, expires_ms } in approvals {
        let (id, scope, body) = (&approval.id, approval.scope.as_deref().unwrap_or_default(), Json(approval));
        let values = params![
            run_id,
            id,
            tenant_id,
            assistant_id,
            scope,
            Key(scope),
            *in_memory,
            *expires_ms,
            now_ms(),
            body,
            root_id
        ];
        sql.execute(insert, &values).await?;
    }
    Ok(())
}

pub(super) async fn first_expiry_if_all_wait(sql: &mut Connection, ids: Vec<Key<'_>>) -> Result<Option<i64>> {
    let select = format!(
        "SELECT CASE WHEN count(decided) = 0 THEN min(expires_at) END FROM approvals WHERE id {}",
        sql.dialect().in_list(1)
    );
    sql.first(&select, &params![ids]).await?.unwrap_or_default().take()
}

const CLOSE: &str = "UPDATE approvals SET status = CASE WHEN expires_at > ?2 THEN 'cancelled' ELSE 'expired' END
    WHERE run = ?1 AND status = 'waiting'";

pub(super) async fn withdraw(sql: &mut Connection, run_id: &str, ids: &[String]) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    let close = format!("{CLOSE} AND id {}", sql.dialect().in_list(3));
    sql.execute(&close, &params![run_id, now_ms(), Vec::from_iter(ids.iter().map(|id| Key(id)))]).await?;
    recount(sql, run_id).await?;
    let go_on = "UPDATE kept_runs SET status = 'in_progress' WHERE id = ?1 AND status = 'waiting' AND waits = 0";
    sql.execute(go_on, &params![run_id]).await
}

pub(super) async fn close_all(sql: &mut Connection, run_id: &str) -> Result<()> {
    sql.execute(CLOSE, &params![run_id, now_ms()]).await?;
    recount(sql, run_id).await
}

/// Notes whether the run still counts as one that waits.
pub(super) async fn recount(sql: &mut Connection, run_id: &str) -> Result<()> {
    let update = "UPDATE kept_runs SET waits = 0
        WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM approvals WHERE run = ?1 AND status = 'waiting')";
    sql.execute(update, &params![run_id]).await
}
