//! Deleting what has outlived its time.

use std::time::Duration;

use futures::FutureExt;
use yao_types::{Result, now_ms};

use crate::sql::{Connection, params};
use crate::{Store, chats, kept};

/// Chats and runs are deleted this many to a write, so that requests can commit in between.
const BATCH: usize = 100;

/// An append is withdrawn within seconds, unless its server died.
const APPEND_LIFETIME_MS: i64 = 60_000;

/// After its period's end, by when no write for that period is under way on any server.
const QUOTA_COUNT_LIFETIME_MS: i64 = 3_600_000;

const ENDED_RUNS: &str =
    "SELECT id FROM kept_runs WHERE due_at <= ?1 AND status NOT IN ('in_progress', 'waiting') LIMIT ?2 + 0";

impl Store {
    /// Deletes some of the kept runs whose time after their end is up. Gives whether there were any.
    pub async fn expire_ended_runs(&self) -> Result<bool> {
        // Asked every second, so it writes only if it has to.
        let has_any = self.read(|sql| has_ended_runs(sql).boxed()).await?;
        if has_any {
            self.write(|sql| delete_ended_runs(sql).boxed()).await?;
        }
        Ok(has_any)
    }

    /// Deletes expired memory and, given `older_than`, the chats idle for longer, and the recordings and closed approvals
    /// from before then.
    pub async fn expire(&self, older_than: Option<Duration>) -> Result<()> {
        let now = now_ms();
        let age = older_than.map(|age| i64::try_from(age.as_millis()).unwrap_or(i64::MAX));
        let cutoff = age.map(|age| now.saturating_sub(age));
        self.write(move |sql| delete_leftovers(sql, now, cutoff).boxed()).await?;
        let Some(cutoff) = cutoff else { return Ok(()) };

        let mut after = 0;
        loop {
            let idle = self.read(move |sql| idle_chats(sql, after, cutoff).boxed()).await?;
            let Some(last) = idle.last() else { return Ok(()) };
            after = *last;
            self.write(move |sql| delete_chats(sql, idle, cutoff).boxed()).await?;
        }
    }
}

async fn delete_leftovers(sql: &mut Connection, now: i64, cutoff: Option<i64>) -> Result<()> {
    sql.lock(&["expiry"]).await?;
    sql.execute("DELETE FROM memory WHERE expires_at <= ?1", &params![now]).await?;
    sql.execute("DELETE FROM quota_counts WHERE ends_at < ?1", &params![now - QUOTA_COUNT_LIFETIME_MS]).await?;
    sql.execute("DELETE FROM appends WHERE created_at < ?1", &params![now - APPEND_LIFETIME_MS]).await?;
    sql.execute(
        "DELETE FROM approvals WHERE created_at < ?1 AND NOT EXISTS (SELECT 1 FROM kept_runs WHERE kept_runs.id = run)",
        &params![cutoff],
    )
    .await?;
    sql.execute("DELETE FROM runs WHERE created_at < ?1", &params![cutoff]).await
}

async fn has_ended_runs(sql: &mut Connection) -> Result<bool> {
    Ok(sql.first(ENDED_RUNS, &params![now_ms(), 1_i64]).await?.is_some())
}

async fn delete_ended_runs(sql: &mut Connection) -> Result<()> {
    sql.lock(&["expiry"]).await?;
    for mut run in sql.query(ENDED_RUNS, &params![now_ms(), BATCH]).await? {
        kept::delete_run(sql, &run.take::<String>()?).await?;
    }
    Ok(())
}

async fn idle_chats(sql: &mut Connection, after: i64, cutoff: i64) -> Result<Vec<i64>> {
    let select = "SELECT id FROM chats WHERE id > ?1 AND last_message_at < ?2 ORDER BY id LIMIT ?3";
    sql.query(select, &params![after, cutoff, BATCH]).await?.into_iter().map(|mut record| record.take()).collect()
}

async fn delete_chats(sql: &mut Connection, idle: Vec<i64>, cutoff: i64) -> Result<()> {
    sql.lock(&["expiry"]).await?;
    for chat in idle {
        chats::delete(sql, chat, cutoff).await?;
    }
    Ok(())
}
