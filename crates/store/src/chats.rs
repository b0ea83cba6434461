//! Chats as their owners list, rename and delete them.

use futures::FutureExt;
use serde::{Deserialize, Serialize};
use yao_text::words::fold;
use yao_types::{Error, Object, Result, now_ms};

use crate::Store;
use crate::sql::{Connection, Json, Key, Param, Record, params};

const COLUMNS: &str = "chat_id, title, assistant_id, last_connector, last_mode, last_workspace, status, metadata,
    team_id, tenant_id, created_at, updated_at, last_message_at";

#[derive(Debug, Clone, PartialEq)]
pub struct Chat {
    pub chat_id: String,
    pub title: Option<String>,
    /// The assistant of its first request.
    pub assistant_id: String,
    pub last_connector: Option<String>,
    pub last_mode: Option<String>,
    pub last_workspace: Option<String>,
    pub status: ChatStatus,
    pub metadata: Object,
    pub team_id: Option<String>,
    pub tenant_id: Option<String>,
    pub created_at: i64,
    pub updated_at: i64,
    pub last_message_at: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChatStatus {
    Active,
    Archived,
}

impl ChatStatus {
    fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Archived => "archived",
        }
    }
}

/// What is absent stays as it is.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(expecting = "an object with any of title, status and metadata")]
pub struct ChatUpdate {
    pub title: Option<String>,
    pub status: Option<ChatStatus>,
    pub metadata: Option<Object>,
}

#[derive(Debug, Clone, Default)]
pub struct ChatQuery {
    pub assistant_id: Option<String>,
    pub status: Option<String>,
    /// A part of the title, in any case and with or without accents.
    pub keywords: Option<String>,
    /// The same, or a part of the id of a chat that has no title.
    pub search: Option<String>,
    pub chat_id_prefix: Option<String>,
    /// Inclusive bounds on `time_field`.
    pub from: Option<i64>,
    pub until: Option<i64>,
    pub time_field: TimeField,
    pub order_by: ChatOrder,
    pub ascending: bool,
    pub offset: usize,
    pub limit: usize,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeField {
    #[default]
    LastMessageAt,
    CreatedAt,
    UpdatedAt,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChatOrder {
    #[default]
    LastMessageAt,
    CreatedAt,
    UpdatedAt,
    Title,
    #[serde(alias = "sort")]
    ChatId,
    AssistantId,
    Status,
}

impl TimeField {
    fn column(self) -> &'static str {
        match self {
            Self::LastMessageAt => "last_message_at",
            Self::CreatedAt => "created_at",
            Self::UpdatedAt => "updated_at",
        }
    }
}

impl ChatOrder {
    fn column(self) -> &'static str {
        match self {
            Self::LastMessageAt => "last_message_at",
            Self::CreatedAt => "created_at",
            Self::UpdatedAt => "updated_at",
            Self::Title => "coalesce(folded_title, '')",
            Self::ChatId => "chat_id",
            Self::AssistantId => "assistant_id",
            Self::Status => "status",
        }
    }
}

#[derive(Debug, Clone)]
pub struct ChatPage {
    pub chats: Vec<Chat>,
    /// How many chats match, on all pages.
    pub total: usize,
}

impl Store {
    pub async fn chats(&self, owner: &str, query: ChatQuery) -> Result<ChatPage> {
        let owner = owner.to_owned();
        self.read(|sql| list(sql, owner, query).boxed()).await
    }

    pub async fn chat(&self, owner: &str, chat_id: &str) -> Result<Chat> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.read(|sql| get(sql, owner, chat_id).boxed()).await
    }

    pub async fn update_chat(&self, owner: &str, chat_id: &str, change: ChatUpdate) -> Result<()> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.write(|sql| update(sql, owner, chat_id, change).boxed()).await
    }

    /// Deletes a chat with its messages, references, memory, runs and approvals.
    pub async fn delete_chat(&self, owner: &str, chat_id: &str) -> Result<()> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.write(|sql| {
            Box::pin(async move {
                let chat = require(sql, &owner, &chat_id).await?;
                delete(sql, chat, i64::MAX).await
            })
        })
        .await
    }

    /// Deletes what requests have written for a chat that is not stored. False, with nothing deleted, if it is stored.
    pub async fn delete_remains_of_chat(&self, owner: &str, chat_id: &str) -> Result<bool> {
        let (owner, chat_id) = (owner.to_owned(), chat_id.to_owned());
        self.write(|sql| {
            Box::pin(async move {
                let is_gone = find(sql, &owner, &chat_id).await?.is_none();
                if is_gone {
                    delete_dependants(sql, &params![Key(&owner), Key(&chat_id)]).await?;
                }
                Ok(is_gone)
            })
        })
        .await
    }
}

pub(crate) fn missing(chat_id: &str) -> Error {
    Error::not_found(format!("there is no chat `{chat_id}`"))
}

/// The chat's row, or `None` if nobody has the id yet.
pub(crate) async fn find(sql: &mut Connection, owner: &str, chat_id: &str) -> Result<Option<i64>> {
    let select = "SELECT CASE owner WHEN ?2 THEN id END FROM chats WHERE key = ?1";
    let found = sql.first(select, &params![Key(chat_id), Key(owner)]).await?;
    found.map(|mut record| record.take::<Option<i64>>()?.ok_or_else(|| missing(chat_id))).transpose()
}

pub(crate) async fn require(sql: &mut Connection, owner: &str, chat_id: &str) -> Result<i64> {
    find(sql, owner, chat_id).await?.ok_or_else(|| missing(chat_id))
}

/// Deletes a chat and all that hangs on it, unless it has had a commit since `idle_since`.
pub(crate) async fn delete(sql: &mut Connection, chat: i64, idle_since: i64) -> Result<()> {
    let delete = "DELETE FROM chats WHERE id = ?1 AND last_message_at < ?2 RETURNING owner, key";
    let Some(mut deleted) = sql.first(delete, &params![chat, idle_since]).await? else { return Ok(()) };
    let keys: [Param; 2] = [deleted.take()?, deleted.take()?];
    delete_dependants(sql, &keys).await
}

/// `keys` are those of the owner and the chat.
async fn delete_dependants(sql: &mut Connection, keys: &[Param<'_>]) -> Result<()> {
    sql.execute("DELETE FROM memory WHERE scope = 'chat' AND owner = ?1 AND chat_key = ?2", keys).await?;
    for table in ["kept_runs", "approvals", "runs"] {
        sql.execute(&format!("DELETE FROM {table} WHERE owner = ?1 AND chat_key = ?2"), keys).await?;
    }
    Ok(())
}

async fn get(sql: &mut Connection, owner: String, chat_id: String) -> Result<Chat> {
    let select = format!("SELECT {COLUMNS} FROM chats WHERE key = ?1 AND owner = ?2");
    chat(sql.first(&select, &params![Key(&chat_id), Key(&owner)]).await?.ok_or_else(|| missing(&chat_id))?)
}

async fn list(sql: &mut Connection, owner: String, query: ChatQuery) -> Result<ChatPage> {
    let (find, time) = (sql.dialect().find(), query.time_field.column());
    let matching = format!(
        "FROM chats WHERE owner = ?1 AND (?2 IS NULL OR assistant_id = ?2) AND (?3 IS NULL OR status = ?3)
            AND (?4 IS NULL OR {find}(folded_title, ?4) > 0) AND (?5 IS NULL OR {find}(chat_id, ?5) = 1)
            AND (?6 IS NULL OR {time} >= ?6) AND (?7 IS NULL OR {time} <= ?7)
            AND (?8 IS NULL OR {find}(coalesce(nullif(folded_title, ''), lower(chat_id)), ?8) > 0)"
    );
    let (keywords, search) = (query.keywords.as_deref().map(fold), query.search.as_deref().map(fold));
    let ChatQuery { assistant_id, status, chat_id_prefix, from, until, .. } = &query;
    let mut values =
        Vec::from(params![Key(&owner), assistant_id, status, &keywords, chat_id_prefix, *from, *until, &search]);
    let total = sql.integer(&format!("SELECT count(*) {matching}"), &values).await?;

    let (column, direction) = (query.order_by.column(), if query.ascending { "ASC" } else { "DESC" });
    let page =
        format!("SELECT {COLUMNS} {matching} ORDER BY {column} {direction}, chat_id {direction} LIMIT ?9 OFFSET ?10");
    values.extend(params![query.limit, query.offset]);
    let chats = sql.query(&page, &values).await?.into_iter().map(chat).collect::<Result<_>>()?;
    Ok(ChatPage { chats, total: total as usize })
}

async fn update(sql: &mut Connection, owner: String, chat_id: String, change: ChatUpdate) -> Result<()> {
    let update = "UPDATE chats SET title = coalesce(?3, title), folded_title = coalesce(?4, folded_title),
            status = coalesce(?5, status), metadata = coalesce(?6, metadata), updated_at = ?7
        WHERE key = ?1 AND owner = ?2 RETURNING id";
    let folded_title = change.title.as_deref().map(fold);
    let (status, metadata) = (change.status.map(ChatStatus::as_str), change.metadata.as_ref().map(Json));
    let values = params![Key(&chat_id), Key(&owner), &change.title, &folded_title, status, metadata, now_ms()];
    sql.first(update, &values).await?.map(drop).ok_or_else(|| missing(&chat_id))
}

fn chat(mut record: Record) -> Result<Chat> {
    Ok(Chat {
        chat_id: record.take()?,
        title: record.take()?,
        assistant_id: record.take()?,
        last_connector: record.take()?,
        last_mode: record.take()?,
        last_workspace: record.take()?,
        status: if record.take::<String>()? == "archived" { ChatStatus::Archived } else { ChatStatus::Active },
        metadata: record.json()?,
        team_id: record.take()?,
        tenant_id: record.take()?,
        created_at: record.take()?,
        updated_at: record.take()?,
        last_message_at: record.take()?,
    })
}
