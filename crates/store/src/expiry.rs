//! Deleting what has outlived its time.

use std::time::Duration;

use futures::FutureExt;
use yao_types::{Result, now_ms};

use crate::sql::{Connection, params};
use crate::{Store, chats};

/// Chats are deleted this many to a write, so that requests can commit in between.
const BATCH: usize = 100;

/// An append is withdrawn within seconds, unless its server died.
const APPEND_LIFETIME_MS: i64 = 60_000;

impl Store {
    /// Deletes expired memory and, given `older_than`, the chats idle for longer and the runs recorded before then.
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
    sql.execute("DELETE FROM appends WHERE created_at < ?1", &params![now - APPEND_LIFETIME_MS]).await?;
    sql.execute("DELETE FROM runs WHERE created_at < ?1", &params![cutoff]).await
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
