//! Reading a kept run.

use futures::FutureExt;
use yao_types::{Result, RunEvent, RunStatus};

use super::packed::unpack;
use super::words::take_word;
use crate::Store;
use crate::sql::{Connection, Key, Record, params};

pub(super) const COLUMNS: &str = "id, status, due_at, lapsed_leases, events, paused_at, obstacle, tally, head";

/// How many writes' events are read at a time.
const WRITES_PER_PAGE: usize = 128;

/// The store does not read `obstacle`, `tally` or `head`.
#[derive(Debug, Clone)]
pub struct KeptRun {
    pub id: String,
    pub status: RunStatus,
    /// When its lease lapses, its first approval expires or, once it has ended, it is deleted.
    pub due_at: i64,
    pub lapsed_leases: u64,
    pub events: u64,
    /// How many events it had at its last pause.
    pub paused_at: u64,
    pub obstacle: Option<String>,
    pub tally: Option<String>,
    pub head: String,
}

/// Two texts that the store does not read.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub start: String,
    pub progress: String,
}

impl Store {
    /// With no `owner`, anybody's run.
    pub async fn kept_run(&self, owner: Option<&str>, id: &str) -> Result<Option<KeptRun>> {
        let (owner, id) = (owner.map(str::to_owned), id.to_owned());
        self.read(|sql| find(sql, owner, id).boxed()).await
    }

    /// The ids of those that are in progress or waiting.
    pub async fn unended_runs_of_chat(&self, owner: &str, chat_id: &str) -> Result<Vec<String>> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.read(|sql| unended(sql, owner, chat_id).boxed()).await
    }

    /// The next page of a run's events. `from` is 0, or where an earlier page ended.
    pub async fn run_events(&self, id: &str, from: u64) -> Result<Vec<RunEvent<'static>>> {
        let id = id.to_owned();
        self.read(move |sql| events(sql, id, from as i64).boxed()).await
    }

    pub async fn run_checkpoint(&self, id: &str) -> Result<Option<Checkpoint>> {
        let id = id.to_owned();
        self.read(|sql| checkpoint(sql, id).boxed()).await
    }
}

async fn find(sql: &mut Connection, owner: Option<String>, id: String) -> Result<Option<KeptRun>> {
    let select = format!("SELECT {COLUMNS} FROM kept_runs WHERE id = ?1 AND (?2 IS NULL OR owner = ?2)");
    sql.first(&select, &params![Key(&id), owner.as_deref().map(Key)]).await?.map(kept_run).transpose()
}

async fn unended(sql: &mut Connection, owner: String, chat_id: String) -> Result<Vec<String>> {
    let select = "SELECT id FROM kept_runs WHERE owner = ?1 AND chat_key = ?2 AND status IN ('in_progress', 'waiting')";
    sql.query(select, &params![Key(&owner), Key(&chat_id)]).await?.into_iter().map(|mut record| record.take()).collect()
}

pub(super) fn kept_run(mut record: Record) -> Result<KeptRun> {
    Ok(KeptRun {
        id: record.take()?,
        status: take_word(&mut record)?,
        due_at: record.take()?,
        lapsed_leases: record.take::<i64>()? as u64,
        events: record.take::<i64>()? as u64,
        paused_at: record.take::<i64>()? as u64,
        obstacle: record.take()?,
        tally: record.take()?,
        head: record.take()?,
    })
}

async fn events(sql: &mut Connection, id: String, from: i64) -> Result<Vec<RunEvent<'static>>> {
    let select = "SELECT body FROM run_events WHERE run = ?1 AND reach > ?2 ORDER BY reach LIMIT ?3 + 0";
    let mut events = Vec::new();
    for mut record in sql.query(select, &params![&id, from, WRITES_PER_PAGE]).await? {
        events.extend(record.json::<Vec<_>>()?.into_iter().flat_map(unpack));
    }
    Ok(events)
}

async fn checkpoint(sql: &mut Connection, id: String) -> Result<Option<Checkpoint>> {
    let parts = sql.query("SELECT body FROM checkpoints WHERE run = ?1 ORDER BY part", &params![&id]).await?;
    let Ok([mut start, mut progress]) = <[Record; 2]>::try_from(parts) else { return Ok(None) };
    Ok(Some(Checkpoint { start: start.take()?, progress: progress.take()? }))
}
