//! A chat's branches: reading them for its next request, and choosing which is current.

use futures::FutureExt;
use yao_types::{Attachment, PastRow, Result, Row};

use crate::history::role;
use crate::sql::{Connection, Key, Record, params};
use crate::{Store, chats};

/// They follow the row's id and its parent.
const COLUMNS: &str = "superseded, request_id, late, role, type, replayed, refused, connector,
    CASE WHEN replayed = 1 OR type = 'thinking' THEN props ELSE '{}' END";

/// The row that the row `own` of the chat in parameter 1 follows, or 0.
const PARENT: &str =
    "coalesce(own.parent, (SELECT id FROM messages WHERE chat = ?1 AND id < own.id ORDER BY id DESC LIMIT 1), 0)";

/// The last row of the current branch of the chat in parameter 1, or 0.
pub const END: &str =
    "coalesce((SELECT id FROM messages WHERE chat = ?1 AND superseded = 0 ORDER BY id DESC LIMIT 1), 0)";

/// Rows of a chat, oldest first. A new chat has none.
#[derive(Debug, Default)]
pub struct PastRows {
    pub rows: Vec<PastRow>,
    /// As the last commit that gave one left it, or 0.
    pub window_start: i64,
    /// The last row of the current branch, or 0.
    pub end: i64,
    /// `None` for a new chat.
    pub times: Option<ChatTimes>,
}

/// Unix milliseconds.
#[derive(Debug, Clone, Copy)]
pub struct ChatTimes {
    pub created_at: i64,
    pub last_message_at: i64,
}

impl Store {
    /// The end of the current branch: its newest `size` rows that are replayed, and as many that are refused or
    /// are thinking. The `parent` of each is the one before it in this list.
    pub async fn window(&self, owner: &str, chat_id: &str, size: usize) -> Result<PastRows> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.read(move |sql| past_rows(sql, owner, chat_id, Wanted::Window(size)).boxed()).await
    }

    /// The newest row that the request has added. Those that it added after a pause count `with_late`.
    pub async fn last_row(&self, owner: &str, chat_id: &str, request: &str, with_late: bool) -> Result<Option<i64>> {
        let (owner, chat_id, requests) = (owner.to_owned(), chat_id.to_owned(), vec![request.to_owned()]);
        let found = self
            .read(move |sql| async move { last_row(sql, &owner, &chat_id, &requests, with_late).await }.boxed())
            .await?;
        Ok(found.map(|(row, _)| row))
    }

    /// Where a client stands that has the answers of these requests: its last row, and the request that began last.
    /// What they added after a pause counts only as far as no other request's rows come before it.
    pub async fn end_of_answers(
        &self,
        owner: &str,
        chat_id: &str,
        requests: Vec<String>,
    ) -> Result<Option<(i64, String)>> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.read(move |sql| end_of_answers(sql, owner, chat_id, requests).boxed()).await
    }

    /// Every row of every branch.
    pub async fn branches(&self, owner: &str, chat_id: &str) -> Result<PastRows> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.read(move |sql| past_rows(sql, owner, chat_id, Wanted::All).boxed()).await
    }

    /// The branch that leads to `row`, with at least `size` replayed rows before that if it has so many, and the
    /// current branch from there on. With `every_branch`, all the other rows from there on too.
    pub async fn branch_to(
        &self,
        owner: &str,
        chat_id: &str,
        row: i64,
        size: usize,
        every_branch: bool,
    ) -> Result<PastRows> {
        let (owner, chat_id, wanted) = (owner.to_owned(), chat_id.to_owned(), Wanted::To { row, size, every_branch });
        self.read_at_one_time(move |sql| past_rows(sql, owner, chat_id, wanted).boxed()).await
    }
}

#[derive(Clone, Copy)]
enum Wanted {
    Window(usize),
    To { row: i64, size: usize, every_branch: bool },
    All,
}

async fn past_rows(sql: &mut Connection, owner: String, chat_id: String, wanted: Wanted) -> Result<PastRows> {
    let select = "SELECT CASE owner WHEN ?2 THEN id END, window_start,
            coalesce((SELECT id FROM messages WHERE chat = chats.id AND superseded = 0 ORDER BY id DESC LIMIT 1), 0),
            created_at, last_message_at
        FROM chats WHERE key = ?1";
    let Some(mut found) = sql.first(select, &params![Key(&chat_id), Key(&owner)]).await? else {
        return Ok(PastRows::default());
    };
    let chat = found.take::<Option<i64>>()?.ok_or_else(|| chats::missing(&chat_id))?;
    let records = match wanted {
        Wanted::Window(size) => sql.query(&window_select(), &params![chat, size]).await?,
        Wanted::To { row, size, every_branch } => rows_to(sql, chat, row, size, every_branch).await?,
        Wanted::All => all_rows(sql, chat).await?,
    };
    let mut rows: Vec<PastRow> = Vec::with_capacity(records.len());
    for record in records {
        let previous = rows.last().map_or(0, |row| row.id);
        let row = past_row(record, previous)?;
        rows.push(if matches!(wanted, Wanted::Window(_)) { PastRow { parent: previous, ..row } } else { row });
    }
    let (window_start, end) = (found.take()?, found.take()?);
    let times = Some(ChatTimes { created_at: found.take()?, last_message_at: found.take()? });
    Ok(PastRows { rows, window_start, end, times })
}

async fn all_rows(sql: &mut Connection, chat: i64) -> Result<Vec<Record>> {
    sql.query(&format!("SELECT id, parent, {COLUMNS} FROM messages WHERE chat = ?1 ORDER BY id"), &params![chat]).await
}

async fn rows_to(sql: &mut Connection, chat: i64, row: i64, size: usize, every_branch: bool) -> Result<Vec<Record>> {
    let Some(Way { superseded, fork }) = way_to(sql, chat, row).await? else { return all_rows(sql, chat).await };
    let select = format!(
        "SELECT id, {PARENT}, {COLUMNS} FROM messages AS own WHERE chat = ?1 AND (?4 = 1 OR superseded = 0 OR id {})
            AND id >= coalesce((
                SELECT id FROM messages WHERE chat = ?1 AND id < ?2 AND superseded = 0 AND replayed = 1 AND refused = 0
                ORDER BY id DESC LIMIT 1 OFFSET ?3 + 0), 0)
        ORDER BY id",
        sql.dialect().in_list(5)
    );
    sql.query(&select, &params![chat, fork, size, every_branch, superseded.as_slice()]).await
}

const OF_OWN_CHAT: &str = "FROM messages WHERE chat = (SELECT id FROM chats WHERE key = ?1 AND owner = ?2)";

pub async fn last_row(
    sql: &mut Connection,
    owner: &str,
    chat_id: &str,
    requests: &[String],
    with_late: bool,
) -> Result<Option<(i64, String)>> {
    let listed = sql.dialect().in_list(4);
    let select =
        format!("SELECT id, request_id {OF_OWN_CHAT} AND late <= ?3 AND request_id {listed} ORDER BY id DESC LIMIT 1");
    let requests = Vec::from_iter(requests.iter().map(|id| Key(id)));
    let found = sql.first(&select, &params![Key(chat_id), Key(owner), with_late, requests]).await?;
    found.map(|mut record| Ok((record.take()?, record.take()?))).transpose()
}

async fn end_of_answers(
    sql: &mut Connection,
    owner: String,
    chat_id: String,
    requests: Vec<String>,
) -> Result<Option<(i64, String)>> {
    let Some((row, request)) = last_row(sql, &owner, &chat_id, &requests, false).await? else { return Ok(None) };
    let listed = sql.dialect().in_list(4);
    let select = format!(
        "SELECT coalesce(max(id), ?3) {OF_OWN_CHAT} AND id > ?3 AND request_id {listed} AND id < coalesce(
            (SELECT min(id) {OF_OWN_CHAT} AND id > ?3 AND superseded = 0 AND NOT (request_id {listed})), id + 1)"
    );
    let requests = Vec::from_iter(requests.iter().map(|id| Key(id)));
    Ok(Some((sql.integer(&select, &params![Key(&chat_id), Key(&owner), row, requests]).await?, request)))
}

fn window_select() -> String {
    let current = "FROM messages WHERE chat = ?1 AND superseded = 0";
    // SQLite plans a statement afresh for each bare `LIMIT ?`, but not for an expression.
    let newest = "ORDER BY id DESC LIMIT ?2 + 0";
    format!(
        "WITH kept AS (SELECT id, parent, {COLUMNS} {current} AND replayed = 1 AND refused = 0 {newest}),
            others AS (SELECT id, parent, {COLUMNS} {current} AND (refused = 1 OR type = 'thinking')
                AND id > (SELECT CASE WHEN count(*) < ?2 THEN 0 ELSE min(id) END FROM kept) {newest})
        SELECT * FROM kept UNION ALL SELECT * FROM others ORDER BY 1"
    )
}

fn past_row(mut record: Record, previous: i64) -> Result<PastRow> {
    Ok(PastRow {
        id: record.take()?,
        parent: record.take::<Option<i64>>()?.unwrap_or(previous),
        superseded: record.take()?,
        request_id: record.take()?,
        late: record.take()?,
        row: Row {
            role: role(&mut record)?,
            kind: record.take()?,
            replayed: record.take()?,
            refused: record.take()?,
            connector: record.take()?,
            props: record.json()?,
            ..Row::default()
        },
    })
}

/// Where new rows go.
pub struct Opening {
    /// `None` is the [`END`].
    pub parent: Option<i64>,
    pub superseded: bool,
}

/// Makes the branch that new rows will extend current, unless they stand aside. The chat must be locked.
pub async fn open(sql: &mut Connection, chat: i64, attachment: Attachment) -> Result<Opening> {
    let (Attachment::After(parent) | Attachment::Aside(parent)) = attachment else {
        return Ok(Opening { parent: None, superseded: false });
    };
    let end = sql.integer(&format!("SELECT {END}"), &params![chat]).await?;
    let superseded = matches!(attachment, Attachment::Aside(_)) && end != 0;
    let parent = if superseded || parent == end { parent } else { make_current(sql, chat, parent).await? };
    Ok(Opening { parent: Some(parent), superseded })
}

/// Supersedes all but `end` and the rows that lead to it. Gives `end`, or 0 if the chat was deleted and begun anew.
async fn make_current(sql: &mut Connection, chat: i64, end: i64) -> Result<i64> {
    let way = way_to(sql, chat, end).await?;
    let leave = "UPDATE messages SET superseded = 1 WHERE chat = ?1 AND id > ?2 AND superseded = 0";
    sql.execute(leave, &params![chat, way.as_ref().map_or(0, |way| way.fork)]).await?;
    let Some(way) = way else { return Ok(0) };
    update(sql, chat, "superseded = 0", &way.superseded).await.map(|()| end)
}

/// How a row is reached from the current branch.
struct Way {
    /// The last row that leads to it and is current, or 0. It may be the row itself.
    fork: i64,
    /// Those that come after the fork, up to and with the row.
    superseded: Vec<i64>,
}

/// `None` if the chat has no such row.
async fn way_to(sql: &mut Connection, chat: i64, row: i64) -> Result<Option<Way>> {
    // Each step is a subquery, since for a join Postgres may read the whole chat.
    let select = format!(
        "WITH RECURSIVE way (step) AS (
            SELECT id FROM messages WHERE chat = ?1 AND id = ?2
            UNION ALL
            SELECT (SELECT {PARENT} FROM messages AS own WHERE chat = ?1 AND id = step AND superseded = 1)
            FROM way WHERE step > 0)
        SELECT step FROM way WHERE step IS NOT NULL ORDER BY step DESC"
    );
    let records = sql.query(&select, &params![chat, row]).await?;
    let mut superseded = records.into_iter().map(|mut record| record.take()).collect::<Result<Vec<_>>>()?;
    Ok(superseded.pop().map(|fork| Way { fork, superseded }))
}

pub async fn update(sql: &mut Connection, chat: i64, assignment: &str, ids: &[i64]) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    let update = format!("UPDATE messages SET {assignment} WHERE chat = ?1 AND id {}", sql.dialect().in_list(2));
    sql.execute(&update, &params![chat, ids]).await
}
