//! Which server holds a run.

use std::time::Duration;

use futures::FutureExt;
use yao_types::{Error, Result, new_uuid, now_ms};

use super::reads::{COLUMNS, KeptRun, kept_run};
use crate::Store;
use crate::sql::{Connection, Dialect, params};

/// How long after its holder's last write a run may be taken over.
pub const LEASE_TIME: Duration = Duration::from_secs(10);

const UNENDED: &str = "status IN ('in_progress', 'waiting')";

#[derive(Debug, Clone)]
pub struct Lease {
    pub run_id: String,
    pub(super) token: String,
}

impl Lease {
    /// It holds nothing until [`Store::keep_run`] has taken it.
    pub fn new(run_id: &str) -> Self {
        Self { run_id: run_id.into(), token: new_uuid() }
    }
}

impl Store {
    /// The runs that have not ended and need a server, the most overdue first.
    pub async fn due_runs(&self, limit: usize) -> Result<Vec<String>> {
        self.read(move |sql| due(sql, limit).boxed()).await
    }

    /// Takes a run that is due or, with `force`, any that has not ended.
    pub async fn claim_run(&self, id: &str, force: bool) -> Result<Option<(Lease, KeptRun)>> {
        let lease = Lease::new(id);
        self.write(move |sql| claim(sql, lease, force).boxed()).await
    }
}

pub(super) fn lease_end() -> i64 {
    now_ms() + LEASE_TIME.as_millis() as i64
}

pub(super) fn lost(run_id: &str) -> Error {
    Error::conflict(format!("the run {run_id} is no longer this server's: it was cancelled, deleted or taken over"))
}

/// A server that freezes in the middle of a write must let go of the run's row before its lease lapses.
pub(super) async fn bound_locks(sql: &mut Connection) -> Result<()> {
    match sql.dialect() {
        Dialect::Sqlite => Ok(()),
        Dialect::Postgres => sql.script("SET LOCAL idle_in_transaction_session_timeout = '7s'").await,
    }
}

/// Locks the run's row and extends the lease, or fails if the lease no longer holds it.
pub(super) async fn renew(sql: &mut Connection, lease: &Lease) -> Result<()> {
    let update = "UPDATE kept_runs SET due_at = ?3 WHERE id = ?1 AND lease = ?2 RETURNING id";
    let renewed = sql.first(update, &params![&lease.run_id, &lease.token, lease_end()]).await?;
    renewed.map(drop).ok_or_else(|| lost(&lease.run_id))
}

async fn due(sql: &mut Connection, limit: usize) -> Result<Vec<String>> {
    let select = format!("SELECT id FROM kept_runs WHERE due_at <= ?1 AND {UNENDED} ORDER BY due_at LIMIT ?2 + 0");
    sql.query(&select, &params![now_ms(), limit]).await?.into_iter().map(|mut record| record.take()).collect()
}

async fn claim(sql: &mut Connection, lease: Lease, force: bool) -> Result<Option<(Lease, KeptRun)>> {
    bound_locks(sql).await?;
    let update = format!(
        "UPDATE kept_runs SET lease = ?2, due_at = ?3,
            lapsed_leases = lapsed_leases + CASE WHEN lease IS NULL THEN 0 ELSE 1 END
        WHERE id = ?1 AND due_at <= ?4 AND {UNENDED} RETURNING {COLUMNS}"
    );
    let due_by = if force { i64::MAX } else { now_ms() };
    let claimed = sql.first(&update, &params![&lease.run_id, &lease.token, lease_end(), due_by]).await?;
    claimed.map(|record| Ok((lease, kept_run(record)?))).transpose()
}
