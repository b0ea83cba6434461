//! A chat's messages: committing what a request adds, and listing them.

use futures::FutureExt;
use serde_json::{Value, json};
use yao_types::{
    Attachment, ChatChange, EarlierRows, Error, Identity, Object, Reference, Result, Role, Row, Unfinished, now_ms,
};

use crate::branches::{self, END, Opening};
use crate::sql::{Connection, Json, Key, Record, params};
use crate::{Store, chats};

/// All that one request adds to its chat.
#[derive(Debug, Clone, Default)]
pub struct ChatCommit {
    pub chat_id: String,
    pub owner: Identity,
    pub request_id: String,
    pub assistant_id: String,
    /// Whether the chat exists only for a stored response, as far as this request knows.
    pub is_implied: bool,
    /// Only a connector that the request named.
    pub connector: Option<String>,
    pub mode: Option<String>,
    /// Becomes the chat's metadata if this commit is its first.
    pub metadata: Object,
    pub rows: Vec<Row>,
    pub references: Vec<Reference>,
    pub change: ChatChange,
    /// Set if the request has committed before, at a pause.
    pub earlier: Option<EarlierRows>,
    pub unfinished: Option<Unfinished>,
    /// The `created_at` of the chat that the request read. The commit fails if that chat has been deleted since.
    pub continues: Option<i64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StoredMessage {
    /// Grows with every message.
    pub id: i64,
    pub request_id: String,
    /// The message's place among those of its request, from 1.
    pub sequence: i64,
    pub mode: Option<String>,
    pub created_at: i64,
    /// Whether it is off the current branch.
    pub superseded: bool,
    pub row: Row,
}

#[derive(Debug, Clone, Default)]
pub struct MessageQuery {
    pub request_id: Option<String>,
    pub role: Option<String>,
    pub block_id: Option<String>,
    pub thread_id: Option<String>,
    pub kind: Option<String>,
    pub with_superseded: bool,
    /// The assistants whose calls and results are left out, and those of their chats. So are the rows marked hidden.
    pub hiding_tools: Vec<String>,
    pub range: MessageRange,
    pub limit: usize,
}

/// Which `limit` of the matching messages are wanted.
#[derive(Debug, Clone, Copy, Default)]
pub enum MessageRange {
    #[default]
    Newest,
    BeforeId(i64),
    BeforeSequence(i64),
    /// Counted from the oldest.
    Offset(usize),
}

impl Store {
    /// Adds to a chat, which it creates if need be. The rows of two commits never interleave.
    pub async fn commit(&self, commit: ChatCommit) -> Result<()> {
        self.write(|sql| write_commit(sql, commit).boxed()).await
    }

    /// Always oldest first.
    pub async fn messages(&self, owner: &str, chat_id: &str, query: MessageQuery) -> Result<Vec<StoredMessage>> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.read(|sql| messages(sql, owner, chat_id, query).boxed()).await
    }

    /// The search hits that a request gave to its model. An unknown request has none.
    pub async fn references(&self, owner: &str, request_id: &str) -> Result<Vec<Reference>> {
        let (owner, request_id) = (owner.to_owned(), request_id.to_owned());
        self.read(|sql| references(sql, owner, request_id).boxed()).await
    }
}

pub(crate) async fn write_commit(sql: &mut Connection, commit: ChatCommit) -> Result<()> {
    let now = now_ms();
    let chat = touch_chat(sql, &commit, now).await?;
    let ChatChange { refused, accepted, .. } = &commit.change;
    branches::update(sql, chat, "refused = 1", refused).await?;
    branches::update(sql, chat, "refused = 0", accepted).await?;
    let EarlierRows { count, changed } = commit.earlier.clone().unwrap_or_default();
    for (at, row) in &changed {
        // Sought from the chat's end, near which it is.
        let update = "UPDATE messages SET props = ?4, replayed = ?5, refused = ?6 WHERE chat = ?1 AND id = (
            SELECT id FROM messages WHERE chat = ?1 AND request_id = ?2 AND sequence = ?3 ORDER BY id DESC LIMIT 1)";
        let values = params![chat, &commit.request_id, at + 1, Json(&row.props), row.replayed, row.refused];
        sql.execute(update, &values).await?;
    }
    // A regenerate that has failed leaves the old answer in its place.
    if !commit.rows.is_empty() {
        add_rows(sql, chat, &commit, count, now).await?;
    }
    match &commit.unfinished {
        // Looking for the rows of a request that has none would read the whole chat.
        Some(unfinished) if commit.earlier.is_some() || !commit.rows.is_empty() => {
            mark_unfinished(sql, chat, &commit.request_id, unfinished).await
        }
        _ => Ok(()),
    }
}

/// The request has `count` rows already.
async fn add_rows(sql: &mut Connection, chat: i64, commit: &ChatCommit, count: usize, now: i64) -> Result<()> {
    // Responses form a tree, so the rest of one that has paused follows its own rows, whatever has been added since.
    let mut attachment = commit.change.attachment;
    if commit.is_implied && commit.earlier.is_some() {
        let own = std::slice::from_ref(&commit.request_id);
        let last = branches::last_row(sql, &commit.owner.user_id, &commit.chat_id, own, true).await?;
        attachment = last.map_or(attachment, |(row, _)| Attachment::After(row));
    }
    let Opening { parent, superseded } = branches::open(sql, chat, attachment).await?;
    let rows = (count + 1..).zip(&commit.rows).map(|(sequence, row)| {
        params![
            chat,
            row.replayed,
            &commit.request_id,
            sequence,
            &row.message_id,
            row.role.as_str(),
            &row.kind,
            &row.block_id,
            &row.thread_id,
            &row.assistant_id,
            &row.connector,
            &commit.mode,
            now,
            row.metadata.as_ref().map(Json),
            Json(&row.props),
            row.refused,
            superseded,
            parent,
            count + 1,
            commit.earlier.is_some(),
        ]
    });
    let rows: Vec<_> = rows.collect();
    let insert = format!(
        "INSERT INTO messages (chat, replayed, request_id, sequence, message_id, role, type, block_id, thread_id,
            assistant_id, connector, mode, created_at, metadata, props, refused, superseded, parent, late)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17,
            CASE WHEN ?4 = ?19 THEN coalesce(?18, {END}) END, ?20)"
    );
    sql.execute_each(&insert, &rows).await?;
    if !commit.references.is_empty() {
        let values = params![Key(&commit.request_id), chat, Json(&commit.references)];
        let upsert = "INSERT INTO citations VALUES (?1, ?2, ?3) ON CONFLICT (request_key) DO UPDATE SET body = ?3";
        sql.execute(upsert, &values).await?;
    }
    Ok(())
}

/// Not on a call or a result, which `expose_tools` may keep from clients.
async fn mark_unfinished(sql: &mut Connection, chat: i64, request_id: &str, unfinished: &Unfinished) -> Result<()> {
    let select = "SELECT id, metadata FROM messages
        WHERE chat = ?1 AND request_id = ?2 AND type NOT IN ('tool_call', 'tool_result') ORDER BY id DESC LIMIT 1";
    let Some(mut last) = sql.first(select, &params![chat, request_id]).await? else { return Ok(()) };
    let id: i64 = last.take()?;
    let mut metadata = last.json::<Option<Object>>()?.unwrap_or_default();
    metadata.insert("unfinished".into(), json!(unfinished));
    sql.execute("UPDATE messages SET metadata = ?3 WHERE chat = ?1 AND id = ?2", &params![chat, id, Json(&metadata)])
        .await
}

/// Creates or updates the chat's row, which stays locked to the end of the write, so one chat's commits go one by one.
async fn touch_chat(sql: &mut Connection, commit: &ChatCommit, now: i64) -> Result<i64> {
    let upsert = "INSERT INTO chats (key, owner, chat_id, team_id, tenant_id, assistant_id, last_connector, last_mode,
            last_workspace, metadata, created_at, updated_at, last_message_at, implied)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11, ?11, ?13)
        ON CONFLICT (key) DO UPDATE SET updated_at = ?11, last_message_at = ?11,
            last_connector = coalesce(?7, chats.last_connector),
            last_mode = coalesce(?8, chats.last_mode),
            last_workspace = coalesce(?9, chats.last_workspace),
            window_start = coalesce(?12, chats.window_start),
            implied = chats.implied * ?13
        WHERE chats.owner = ?2
        RETURNING id, created_at";
    let values = params![
        Key(&commit.chat_id),
        Key(&commit.owner.user_id),
        &commit.chat_id,
        &commit.owner.team_id,
        &commit.owner.tenant_id,
        &commit.assistant_id,
        &commit.connector,
        &commit.mode,
        commit.metadata.get("workspace_id").and_then(Value::as_str),
        Json(&commit.metadata),
        now,
        commit.change.window_start,
        commit.is_implied,
    ];
    let mut chat = sql.first(upsert, &values).await?.ok_or_else(|| chats::missing(&commit.chat_id))?;
    let (id, created_at): (i64, i64) = (chat.take()?, chat.take()?);
    if commit.continues.is_some_and(|read| read != created_at) {
        return Err(Error::not_found(format!("the chat `{}` was deleted", commit.chat_id)));
    }
    Ok(id)
}

async fn messages(
    sql: &mut Connection,
    owner: String,
    chat_id: String,
    query: MessageQuery,
) -> Result<Vec<StoredMessage>> {
    let chat = chats::require(sql, &owner, &chat_id).await?;
    let (before_id, before_sequence, offset) = match query.range {
        MessageRange::Newest => (i64::MAX, i64::MAX, None),
        MessageRange::BeforeId(id) => (id, i64::MAX, None),
        MessageRange::BeforeSequence(sequence) => (i64::MAX, sequence, None),
        MessageRange::Offset(offset) => (i64::MAX, i64::MAX, Some(offset)),
    };
    let direction = if offset.is_some() { "ASC" } else { "DESC" };
    let hiding = sql.dialect().in_list(13);
    let select = format!(
        "SELECT id, request_id, sequence, mode, created_at, superseded, message_id, role, type, props, replayed,
            refused, block_id, thread_id, assistant_id, connector, metadata
        FROM messages WHERE chat = ?1 AND id < ?2 AND sequence < ?3 AND superseded <= ?11
            AND (?4 IS NULL OR request_id = ?4) AND (?5 IS NULL OR role = ?5) AND (?6 IS NULL OR block_id = ?6)
            AND (?7 IS NULL OR thread_id = ?7) AND (?8 IS NULL OR type = ?8)
            AND NOT (type IN ('tool_call', 'tool_result') AND assistant_id IS NOT NULL AND (coalesce(metadata, '') = ?12
                OR assistant_id {hiding} OR (SELECT assistant_id FROM chats WHERE id = ?1) {hiding}))
        ORDER BY id {direction} LIMIT ?9 OFFSET ?10"
    );
    let MessageQuery { request_id, role, block_id, thread_id, kind, with_superseded, limit, hiding_tools, .. } = &query;
    let skipped = offset.unwrap_or(0);
    let values = params![
        chat,
        before_id,
        before_sequence,
        request_id,
        role,
        block_id,
        thread_id,
        kind,
        *limit,
        skipped,
        *with_superseded,
        Json(Row::hidden_mark()),
        Vec::from_iter(hiding_tools.iter().map(|id| Key(id)))
    ];
    let mut messages = sql.query(&select, &values).await?.into_iter().map(message).collect::<Result<Vec<_>>>()?;
    messages.sort_by_key(|message| message.id);
    Ok(messages)
}

fn message(mut record: Record) -> Result<StoredMessage> {
    Ok(StoredMessage {
        id: record.take()?,
        request_id: record.take()?,
        sequence: record.take()?,
        mode: record.take()?,
        created_at: record.take()?,
        superseded: record.take()?,
        row: Row {
            message_id: record.take()?,
            role: role(&mut record)?,
            kind: record.take()?,
            props: record.json()?,
            replayed: record.take()?,
            refused: record.take()?,
            block_id: record.take()?,
            thread_id: record.take()?,
            assistant_id: record.take()?,
            connector: record.take()?,
            metadata: record.json()?,
        },
    })
}

pub(crate) fn role(record: &mut Record) -> Result<Role> {
    record.take::<String>().map(|name| yao_types::Id::from(name).into())
}

async fn references(sql: &mut Connection, owner: String, request_id: String) -> Result<Vec<Reference>> {
    let select =
        "SELECT CASE owner WHEN ?2 THEN body END FROM citations JOIN chats ON id = chat WHERE request_key = ?1";
    match sql.first(select, &params![Key(&request_id), Key(&owner)]).await? {
        None => Ok(Vec::new()),
        Some(mut record) => {
            record.json::<Option<_>>()?.ok_or_else(|| Error::not_found(format!("there is no request `{request_id}`")))
        }
    }
}
