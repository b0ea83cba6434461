//! What the holder of a run writes.

use std::time::Duration;

use futures::FutureExt;
use yao_types::{Result, RunEvent, RunStatus, now_ms};

use super::approvals::{self, NewApproval};
use super::leases::{Lease, bound_locks, lease_end, renew};
use super::packed::pack;
use super::words::word;
use crate::Store;
use crate::history::{ChatCommit, write_commit};
use crate::sql::{Connection, Json, Key, params};

pub struct NewRun {
    pub chat_id: String,
    pub head: String,
    /// With no rows. It creates a stored chat, so that the chat can be deleted while the run goes on.
    pub chat: Option<ChatCommit>,
}

/// All of it is written, or none.
#[derive(Default)]
pub struct RunWrite {
    /// Their `seq` goes on from that of the events before them.
    pub events: Vec<RunEvent<'static>>,
    /// The parts of the checkpoint that have changed.
    pub start: Option<String>,
    pub progress: Option<String>,
    pub obstacle: Option<String>,
    pub tally: Option<String>,
    /// Those that are stored already stay as they are.
    pub approvals: Vec<NewApproval>,
    /// Approvals that the run no longer waits for.
    pub withdrawn: Vec<String>,
    pub commits: Vec<ChatCommit>,
    pub state: RunState,
}

/// How a write leaves its run. `at` is how many events the run has, up to and with its pause.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RunState {
    #[default]
    Unchanged,
    /// Its server still holds it.
    PausedInMemory { at: u64 },
    /// No server holds it. It is due at once if one of the write's approvals has been decided.
    Paused { at: u64 },
    /// No server holds it, and it is due.
    HandedOver,
    /// Its checkpoint is deleted now, and the rest after `kept_for`.
    Ended { status: RunStatus, kept_for: Duration },
}

impl Store {
    /// Stores a `new` run under `lease`. With `most_waiting`, it counts the run as one of `owner`'s that wait, or
    /// changes nothing and gives false if that many others do.
    pub async fn keep_run(
        &self,
        lease: &Lease,
        owner: &str,
        new: Option<NewRun>,
        most_waiting: Option<u64>,
    ) -> Result<bool> {
        let (lease, owner) = (lease.clone(), owner.to_owned());
        self.write(move |sql| keep(sql, lease, owner, new, most_waiting).boxed()).await
    }

    /// Renews the lease too. It fails with `ErrorKind::Conflict` if that no longer holds the run.
    pub async fn write_run(&self, lease: &Lease, write: RunWrite) -> Result<()> {
        let lease = lease.clone();
        self.write(|sql| write_run(sql, lease, write).boxed()).await
    }
}

async fn keep(
    sql: &mut Connection,
    lease: Lease,
    owner: String,
    new: Option<NewRun>,
    most_waiting: Option<u64>,
) -> Result<bool> {
    bound_locks(sql).await?;
    if let Some(most) = most_waiting {
        sql.lock(&["waiting runs", &owner]).await?;
        let count = "SELECT count(*) FROM kept_runs WHERE owner = ?1 AND waits = 1 AND id <> ?2 AND due_at > ?3";
        if sql.integer(count, &params![Key(&owner), &lease.run_id, now_ms()]).await? as u64 >= most {
            return Ok(false);
        }
    }
    if let Some(NewRun { chat_id, head, chat }) = new {
        if let Some(chat) = chat {
            write_commit(sql, chat).await?;
        }
        let insert = "INSERT INTO kept_runs (id, owner, chat_key, status, lease, due_at, head)
            VALUES (?1, ?2, ?3, 'in_progress', ?4, ?5, ?6)";
        sql.execute(insert, &params![&lease.run_id, Key(&owner), Key(&chat_id), &lease.token, lease_end(), &head])
            .await?;
    }
    renew(sql, &lease).await?;
    if most_waiting.is_some() {
        sql.execute("UPDATE kept_runs SET waits = 1 WHERE id = ?1", &params![&lease.run_id]).await?;
    }
    Ok(true)
}

async fn write_run(sql: &mut Connection, lease: Lease, mut write: RunWrite) -> Result<()> {
    bound_locks(sql).await?;
    for commit in std::mem::take(&mut write.commits) {
        write_commit(sql, commit).await?;
    }
    renew(sql, &lease).await?;
    let id = &lease.run_id;
    let reach = write.events.last().map(|event| event.seq as i64 + 1);
    let update = "UPDATE kept_runs SET events = coalesce(?2, events), obstacle = ?3, tally = coalesce(?4, tally)
        WHERE id = ?1";
    sql.execute(update, &params![id, reach, &write.obstacle, &write.tally]).await?;
    if reach.is_some() {
        let events = Json(pack(std::mem::take(&mut write.events)));
        sql.execute("INSERT INTO run_events VALUES (?1, ?2, ?3)", &params![id, reach, events]).await?;
    }
    for (part, body) in [(0_i64, &write.start), (1, &write.progress)].into_iter().filter(|(_, body)| body.is_some()) {
        let upsert = "INSERT INTO checkpoints VALUES (?1, ?2, ?3) ON CONFLICT (run, part) DO UPDATE SET body = ?3";
        sql.execute(upsert, &params![id, part, body]).await?;
    }
    approvals::insert(sql, id, &write.approvals).await?;
    change_state(sql, id, &write).await?;
    approvals::withdraw(sql, id, &write.withdrawn).await
}

async fn change_state(sql: &mut Connection, id: &str, write: &RunWrite) -> Result<()> {
    let pause = "UPDATE kept_runs SET status = 'waiting', waits = 1, paused_at = ?2 WHERE id = ?1";
    let release = "UPDATE kept_runs SET lease = NULL, due_at = ?2, status = coalesce(?3, status) WHERE id = ?1";
    match write.state {
        RunState::Unchanged => Ok(()),
        RunState::PausedInMemory { at } => sql.execute(pause, &params![id, at as i64]).await,
        RunState::Paused { at } => {
            sql.execute(pause, &params![id, at as i64]).await?;
            let awaited = write.approvals.iter().map(|new| Key(&new.approval.id)).collect();
            let (due_at, status) = match approvals::first_expiry_if_all_wait(sql, awaited).await? {
                Some(expiry) => (expiry, None),
                None => (now_ms(), Some("in_progress")),
            };
            sql.execute(release, &params![id, due_at, status]).await
        }
        RunState::HandedOver => sql.execute(release, &params![id, now_ms(), None::<&str>]).await,
        RunState::Ended { status, kept_for } => {
            sql.execute(release, &params![id, now_ms() + kept_for.as_millis() as i64, &word(status)]).await?;
            sql.execute("DELETE FROM checkpoints WHERE run = ?1", &params![id]).await?;
            approvals::close_all(sql, id).await
        }
    }
}
