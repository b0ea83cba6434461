//! Recorded runs, kept for the playground and for replay.

use futures::FutureExt;
use yao_types::{Error, Result};

use crate::Store;
use crate::sql::{Connection, Key, Record, params};

const SUMMARY: &str = "id, user_id, assistant_id, chat_id, status, created_at, duration_ms, preview";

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
    /// The beginning of what the user asked.
    pub preview: String,
    /// The recording, which the store does not read.
    pub body: String,
}

#[derive(Debug, Clone, Default)]
pub struct RunQuery {
    /// `None` is all of them.
    pub assistants: Option<Vec<String>>,
    pub status: Option<String>,
    pub chat_id: Option<String>,
    /// The `next` of the page before.
    pub before: Option<i64>,
    pub limit: usize,
}

#[derive(Debug, Clone)]
pub struct RunPage {
    /// Newest first, with empty bodies.
    pub runs: Vec<RunRecord>,
    /// Set if there are older ones.
    pub next: Option<i64>,
}

impl Store {
    /// Those of every user, newest first.
    pub async fn run_ids(&self) -> Result<Vec<String>> {
        self.read(|sql| ids(sql).boxed()).await
    }

    /// Saves a run, in place of what it had saved at a pause, and deletes all but the newest `keep`.
    pub async fn save_run(&self, run: RunRecord, keep: usize) -> Result<()> {
        self.write(move |sql| save(sql, run, keep).boxed()).await
    }

    /// Replaces the recording of a run, unless that has been deleted.
    pub async fn amend_run(&self, id: &str, body: String) -> Result<()> {
        let (id, update) = (id.to_owned(), "UPDATE runs SET body = ?2 WHERE id = ?1");
        self.write(move |sql| async move { sql.execute(update, &params![&id, &body]).await }.boxed()).await
    }

    /// For a run that ends with no server at work on it, as one does that is cancelled in its pause.
    pub async fn set_run_status(&self, id: &str, status: String) -> Result<()> {
        let (id, update) = (id.to_owned(), "UPDATE runs SET status = ?2 WHERE id = ?1");
        self.write(move |sql| async move { sql.execute(update, &params![&id, &status]).await }.boxed()).await
    }

    /// With no `owner`, anybody's run: whoever has the command line has the store.
    pub async fn run(&self, owner: Option<&str>, id: &str) -> Result<RunRecord> {
        let (owner, id) = (owner.map(str::to_owned), id.to_owned());
        self.read(|sql| get(sql, owner, id).boxed()).await
    }

    pub async fn runs(&self, owner: &str, query: RunQuery) -> Result<RunPage> {
        let owner = owner.to_owned();
        self.read(move |sql| list(sql, owner, query).boxed()).await
    }
}

async fn save(sql: &mut Connection, run: RunRecord, keep: usize) -> Result<()> {
    let insert = format!(
        "INSERT INTO runs ({SUMMARY}, body, owner, chat_key) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)"
    );
    let RunRecord { id, owner, assistant_id, chat_id, status, created_at, duration_ms, preview, body } = &run;
    let duration_ms = *duration_ms as i64;
    let values = params![
        id,
        owner,
        assistant_id,
        chat_id,
        status,
        *created_at,
        duration_ms,
        preview,
        body,
        Key(owner),
        Key(chat_id)
    ];
    sql.lock(&["runs"]).await?;
    sql.execute("DELETE FROM runs WHERE id = ?1", &params![id]).await?;
    sql.execute(&insert, &values).await?;
    // SQLite counts by the pages of a narrow index. A walk past the newest `keep` rows would read a page for each.
    let trim = "DELETE FROM runs WHERE position <= (SELECT max(position) FROM (
        SELECT position FROM runs ORDER BY position LIMIT (
            SELECT CASE WHEN saved > ?1 THEN saved - ?1 ELSE 0 END FROM (SELECT count(*) AS saved FROM runs) AS counted)
        ) AS oldest)";
    sql.execute(trim, &params![keep]).await
}

async fn ids(sql: &mut Connection) -> Result<Vec<String>> {
    let found = sql.query("SELECT id FROM runs ORDER BY position DESC", &[]).await?;
    found.into_iter().map(|mut record| record.take()).collect()
}

async fn get(sql: &mut Connection, owner: Option<String>, id: String) -> Result<RunRecord> {
    let select = format!("SELECT {SUMMARY}, body FROM runs WHERE id = ?1 AND (?2 IS NULL OR owner = ?2)");
    let found = sql.first(&select, &params![&id, owner.as_deref().map(Key)]).await?;
    run(&mut found.ok_or_else(|| Error::not_found(format!("there is no recorded run `{id}`")))?)
}

async fn list(sql: &mut Connection, owner: String, query: RunQuery) -> Result<RunPage> {
    let select = format!(
        "SELECT {SUMMARY}, '', position FROM runs WHERE owner = ?1 AND position < ?2 AND (?3 IS NULL OR chat_key = ?3)
            AND (?4 IS NULL OR status = ?4) AND (?5 = 1 OR assistant_id {}) ORDER BY position DESC LIMIT ?7",
        sql.dialect().in_list(6)
    );
    let RunQuery { assistants, status, chat_id, before, limit } = &query;
    let (before, chat_key) = (before.unwrap_or(i64::MAX), chat_id.as_deref().map(Key));
    let listed: Vec<_> = assistants.iter().flatten().map(|id| Key(id)).collect();
    let values = params![Key(&owner), before, chat_key, status, assistants.is_none(), listed, *limit + 1];
    let mut found = sql.query(&select, &values).await?;
    let (has_more, mut page) = (found.len() > *limit, RunPage { runs: Vec::new(), next: None });
    for record in found.iter_mut().take(*limit) {
        page.runs.push(run(record)?);
        page.next = has_more.then_some(record.take()?);
    }
    Ok(page)
}

fn run(record: &mut Record) -> Result<RunRecord> {
    Ok(RunRecord {
        id: record.take()?,
        owner: record.take()?,
        assistant_id: record.take()?,
        chat_id: record.take()?,
        status: record.take()?,
        created_at: record.take()?,
        duration_ms: record.take::<i64>()? as u64,
        preview: record.take()?,
        body: record.take()?,
    })
}
