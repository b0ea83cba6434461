//! The user, team and chat scopes, which outlive a restart.
//!
//! A value is one piece of JSON, until it is a long list that is used as one. From then on it is [`ListRows`]. So an
//! array that is only set and got stays cheap, and a list from an earlier release needs no conversion ahead of use.

use futures::FutureExt;
use serde_json::Value;
use yao_types::{Result, json, now_ms};

use super::rows::ListRows;
use super::rules::{self, Clock, Content, StoredValue};
use super::{MemoryOp, Scope, Target};
use crate::Store;
use crate::fault::fault;
use crate::sql::{Connection, Key, Param, params};

const CHAT_LIFETIME_MS: i64 = 24 * 60 * 60 * 1000;

/// In bytes of JSON. Up to here, rewriting a list is quicker than the further statements that rows need.
const LONGEST_WHOLE_LIST: usize = 2000;

/// Goes with [`Scope::and`].
const IN_SCOPE: &str = "FROM memory WHERE scope = ?1 AND owner = ?2 AND chat_key = ?3";

impl Store {
    /// An operation on one key is atomic, across servers too.
    pub async fn memory(&self, scope: &Scope, op: MemoryOp) -> Result<Value> {
        let scope = scope.clone();
        if op.writes() {
            return self.write(|sql| write(sql, scope, op).boxed()).await;
        }
        match op.target() {
            Target::Key(key) => Box::pin(self.read_key(Place { scope, key: key.to_owned() }, op)).await,
            _ => Ok(op.report(self.read(|sql| async move { keys(sql, &scope).await }.boxed()).await?)),
        }
    }

    async fn read_key(&self, place: Place, op: MemoryOp) -> Result<Value> {
        let (sought, with_value) = (place.clone(), needs_value(&op));
        let mut found = self.read(move |sql| async move { sought.find(sql, with_value, "").await }.boxed()).await?;
        if found.rows.is_some() && with_value {
            return self.read_at_one_time(|sql| read_rows(sql, place, op).boxed()).await;
        }
        let clock = place.clock();
        if found.is_long_list && op.is_for_lists() && !matches!(op, MemoryOp::ArrayAll { .. }) {
            // Or else each such read would cost the whole list. The answer does not depend on it.
            if let Err(error) = self.write(|sql| split(sql, place).boxed()).await {
                tracing::debug!("a list in memory stays one value: {error}");
            }
        }
        rules::apply(op, &mut found.stored, clock)
    }
}

impl Scope {
    fn columns(&self) -> [&str; 3] {
        match self {
            Self::User(user) => ["user", user, ""],
            Self::Team(team) => ["team", team, ""],
            Self::Chat { owner, chat_id } => ["chat", owner, chat_id],
        }
    }

    /// The scope's three parameters, then `more`.
    fn and<'a>(&'a self, more: impl IntoIterator<Item = Param<'a>>) -> Vec<Param<'a>> {
        self.columns().into_iter().map(|column| Key(column).into()).chain(more).collect()
    }
}

#[derive(Clone)]
struct Place {
    scope: Scope,
    key: String,
}

/// What a key holds, even if that has expired.
#[derive(Default)]
struct Found {
    /// It has null in place of a value that was not asked for, or is in `rows`.
    stored: Option<StoredValue>,
    rows: Option<ListRows>,
    /// Whether `stored` is a list that belongs in rows.
    is_long_list: bool,
}

impl Found {
    fn take_live_rows(&mut self, clock: Clock) -> Option<ListRows> {
        self.rows.take_if(|_| self.stored.as_ref().is_some_and(|stored| stored.is_live(clock.now)))
    }
}

impl Place {
    /// The four parameters of the key's row, then `more`.
    fn and<'a>(&'a self, more: impl IntoIterator<Item = Param<'a>>) -> Vec<Param<'a>> {
        self.scope.and(std::iter::once(Key(&self.key).into()).chain(more))
    }

    fn clock(&self) -> Clock {
        Clock { now: now_ms(), lifetime: matches!(self.scope, Scope::Chat { .. }).then_some(CHAT_LIFETIME_MS) }
    }

    async fn find(&self, sql: &mut Connection, with_value: bool, locking: &str) -> Result<Found> {
        let select = format!(
            "SELECT CASE WHEN ?5 = 1 THEN value ELSE '' END, expires_at, {}
            FROM memory LEFT JOIN lists USING (scope, owner, chat_key, key)
            WHERE scope = ?1 AND owner = ?2 AND chat_key = ?3 AND key = ?4 {locking}",
            ListRows::COLUMNS
        );
        let Some(mut record) = sql.first(&select, &self.and(params![with_value])).await? else {
            return Ok(Found::default());
        };
        let text: String = record.take()?;
        let value = if text.is_empty() { Ok(Value::Null) } else { json::parse_own(&text) };
        let content = Content::from(value.map_err(|_| fault("the store holds a value that cannot be read as JSON"))?);
        let stored = Some(StoredValue { content, expires_at: record.take()? });
        Ok(Found { stored, rows: ListRows::read(&mut record)?, is_long_list: is_long_list(&text) })
    }

    /// The expiry sweep and the deletion of a chat do not lock the scope, and must not take a list away in mid-write.
    async fn find_to_change(&self, sql: &mut Connection, with_value: bool) -> Result<Found> {
        self.find(sql, with_value, &sql.dialect().locking_rows_of("memory")).await
    }

    /// The key must have no rows.
    async fn save(&self, sql: &mut Connection, stored: StoredValue, is_used_as_list: bool) -> Result<()> {
        let value = stored.content.into_value();
        let (text, items) = match (value.to_string(), value) {
            (text, Value::Array(items)) if is_used_as_list && is_long_list(&text) => (String::new(), Some(items)),
            (text, _) => (text, None),
        };
        let upsert = "INSERT INTO memory VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
            ON CONFLICT (scope, owner, chat_key, key) DO UPDATE SET expires_at = ?6, value = ?7";
        sql.execute(upsert, &self.and(params![&self.key, stored.expires_at, &text])).await?;
        match items {
            Some(items) => ListRows::create(sql, &self.and([]), items).await,
            None => Ok(()),
        }
    }
}

fn is_long_list(json: &str) -> bool {
    json.len() > LONGEST_WHOLE_LIST && json.starts_with('[')
}

fn needs_value(op: &MemoryOp) -> bool {
    !matches!(op, MemoryOp::Has { .. } | MemoryOp::Set { .. } | MemoryOp::Del { .. })
}

async fn keys(sql: &mut Connection, scope: &Scope) -> Result<Vec<String>> {
    let select = format!("SELECT name {IN_SCOPE} AND (expires_at IS NULL OR expires_at > ?4) ORDER BY key");
    sql.query(&select, &scope.and(params![now_ms()])).await?.into_iter().map(|mut record| record.take()).collect()
}

/// The key had rows a moment ago, and may hold anything by now.
async fn read_rows(sql: &mut Connection, place: Place, op: MemoryOp) -> Result<Value> {
    let (mut found, clock) = (place.find(sql, true, "").await?, place.clock());
    match found.take_live_rows(clock) {
        Some(rows) => rows.apply(sql, op).await,
        None => rules::apply(op, &mut found.stored, clock),
    }
}

async fn split(sql: &mut Connection, place: Place) -> Result<()> {
    sql.lock(&place.scope.columns()).await?;
    match place.find_to_change(sql, true).await? {
        Found { stored: Some(stored), is_long_list: true, .. } if stored.is_live(now_ms()) => {
            place.save(sql, stored, true).await
        }
        _ => Ok(()),
    }
}

async fn write(sql: &mut Connection, scope: Scope, op: MemoryOp) -> Result<Value> {
    // The key may have no row to lock yet, and some operations span keys.
    sql.lock(&scope.columns()).await?;
    match op.target() {
        Target::Key(key) => return change(sql, Place { scope, key: key.to_owned() }, op).await,
        Target::Keys => return Ok(op.report(keys(sql, &scope).await?)),
        Target::All => sql.execute(&format!("DELETE {IN_SCOPE}"), &scope.and([])).await?,
        Target::Matching(pattern) => {
            let keys = keys(sql, &scope).await?;
            let matching: Vec<_> = keys.iter().filter(|key| rules::matches(pattern, key)).map(|key| Key(key)).collect();
            let delete = format!("DELETE {IN_SCOPE} AND key {}", sql.dialect().in_list(4));
            sql.execute(&delete, &scope.and(params![matching])).await?;
        }
    }
    Ok(Value::Null)
}

async fn change(sql: &mut Connection, place: Place, op: MemoryOp) -> Result<Value> {
    let mut found = place.find_to_change(sql, needs_value(&op)).await?;
    let (clock, is_for_lists) = (place.clock(), op.is_for_lists());
    if is_for_lists && let Some(rows) = found.take_live_rows(clock) {
        return rows.apply(sql, op).await;
    }
    // Every other write ends the list.
    if let Some((rows, stored)) = found.rows.zip(found.stored.as_mut()) {
        if matches!(op, MemoryOp::GetDel { .. }) {
            stored.content = Content::List(rows.all(sql).await?.into());
        }
        rows.delete(sql).await?;
    }
    let answer = rules::apply(op, &mut found.stored, clock)?;
    match found.stored {
        None => sql.execute(&format!("DELETE {IN_SCOPE} AND key = ?4"), &place.and([])).await?,
        Some(stored) => place.save(sql, stored, is_for_lists).await?,
    }
    Ok(answer)
}
