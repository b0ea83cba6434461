//! Recorded runs, kept for the playground and for replay.

use futures::FutureExt;
use yao_types::{Error, Result};

use crate::Store;
use crate::sql::{Connection, Key, Record, params};

const SUMMARY: &str = "id, user_id, assistant_id, chat_id, status, created_at, duration_ms";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct RunRecord {
    pub id: String,
    pub owner: String,
    pub assistant_id: String,
    pub chat_id: String,
    pub status: String,
    /// Unix milliseconds.
    pub created_at: i64,
    pub duration_ms: u64,
    /// The recording, which the store does not read.
    pub body: String,
}

impl Store {
    /// Saves a run, in place of what it had saved at a pause, and deletes all but the newest `keep`.
    pub async fn save_run(&self, run: RunRecord, keep: usize) -> Result<()> {
        self.write(move |sql| save(sql, run, keep).boxed()).await
    }

    /// Replaces the recording of a run, unless that has been deleted.
    pub async fn amend_run(&self, id: &str, body: String) -> Result<()> {
        let (id, update) = (id.to_owned(), "UPDATE runs SET body = ?2 WHERE id = ?1");
        self.write(move |sql| async move { sql.execute(update, &params![&id, &body]).await }.boxed()).await
    }

    /// With no `owner`, anybody's run: whoever has the command line has the store.
    pub async fn run(&self, owner: Option<&str>, id: &str) -> Result<RunRecord> {
        let (owner, id) = (owner.map(str::to_owned), id.to_owned());
        self.read(|sql| get(sql, owner, id).boxed()).await
    }

    /// Newest first, with empty bodies.
    pub async fn runs(&self, owner: &str, chat_id: Option<&str>, limit: usize) -> Result<Vec<RunRecord>> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.map(str::to_owned));
        self.read(move |sql| list(sql, owner, chat_id, limit).boxed()).await
    }
}

async fn save(sql: &mut Connection, run: RunRecord, keep: usize) -> Result<()> {
    let insert =
        format!("INSERT INTO runs ({SUMMARY}, body, owner, chat_key) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)");
    let RunRecord { id, owner, assistant_id, chat_id, status, created_at, duration_ms, body } = &run;
    let duration_ms = *duration_ms as i64;
    let values =
        params![id, owner, assistant_id, chat_id, status, *created_at, duration_ms, body, Key(owner), Key(chat_id)];
    sql.lock(&["runs"]).await?;
    sql.execute("DELETE FROM runs WHERE id = ?1", &params![id]).await?;
    sql.execute(&insert, &values).await?;
    let trim =
        "DELETE FROM runs WHERE position <= (SELECT position FROM runs ORDER BY position DESC LIMIT 1 OFFSET ?1)";
    sql.execute(trim, &params![keep]).await
}

async fn get(sql: &mut Connection, owner: Option<String>, id: String) -> Result<RunRecord> {
    let select = format!("SELECT {SUMMARY}, body FROM runs WHERE id = ?1 AND (?2 IS NULL OR owner = ?2)");
    let found = sql.first(&select, &params![&id, owner.as_deref().map(Key)]).await?;
    run(found.ok_or_else(|| Error::not_found(format!("there is no recorded run `{id}`")))?)
}

async fn list(sql: &mut Connection, owner: String, chat_id: Option<String>, limit: usize) -> Result<Vec<RunRecord>> {
    let select = format!(
        "SELECT {SUMMARY}, '' FROM runs WHERE owner = ?1 AND (?2 IS NULL OR chat_key = ?2)
        ORDER BY position DESC LIMIT ?3"
    );
    sql.query(&select, &params![Key(&owner), chat_id.as_deref().map(Key), limit]).await?.into_iter().map(run).collect()
}

fn run(mut record: Record) -> Result<RunRecord> {
    Ok(RunRecord {
        id: record.take()?,
        owner: record.take()?,
        assistant_id: record.take()?,
        chat_id: record.take()?,
        status: record.take()?,
        created_at: record.take()?,
        duration_ms: record.take::<i64>()? as u64,
        body: record.take()?,
    })
}
