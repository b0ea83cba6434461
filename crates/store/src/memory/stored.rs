//! The user, team and chat scopes, which outlive a restart.

use futures::FutureExt;
use serde_json::Value;
use yao_types::{Result, now_ms};

use super::rules::{self, Clock, StoredValue};
use super::{MemoryOp, Scope, Target};
use crate::Store;
use crate::sql::{Connection, Json, Key, Param, params};

const CHAT_LIFETIME_MS: i64 = 24 * 60 * 60 * 1000;

/// Goes with [`Scope::and`].
const IN_SCOPE: &str = "FROM memory WHERE scope = ?1 AND owner = ?2 AND chat_key = ?3";

impl Store {
    /// An operation on one key is atomic, across servers too.
    pub async fn memory(&self, scope: &Scope, op: MemoryOp) -> Result<Value> {
        let scope = scope.clone();
        if op.writes() {
            self.write(|sql| run(sql, scope, op).boxed()).await
        } else {
            self.read(|sql| run(sql, scope, op).boxed()).await
        }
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

async fn run(sql: &mut Connection, scope: Scope, op: MemoryOp) -> Result<Value> {
    if op.writes() {
        // The key may have no row to lock yet, and some operations span keys.
        sql.lock(&scope.columns()).await?;
    }
    match op.target() {
        Target::Key(key) => {
            let key = key.to_owned();
            return change(sql, &scope, &key, op).await;
        }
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

async fn keys(sql: &mut Connection, scope: &Scope) -> Result<Vec<String>> {
    let select = format!("SELECT name {IN_SCOPE} AND (expires_at IS NULL OR expires_at > ?4) ORDER BY key");
    sql.query(&select, &scope.and(params![now_ms()])).await?.into_iter().map(|mut record| record.take()).collect()
}

async fn change(sql: &mut Connection, scope: &Scope, key: &str, op: MemoryOp) -> Result<Value> {
    let place = scope.and(params![Key(key)]);
    let mut stored = match sql.first(&format!("SELECT value, expires_at {IN_SCOPE} AND key = ?4"), &place).await? {
        Some(mut record) => Some(StoredValue { value: record.json()?, expires_at: record.take()? }),
        None => None,
    };
    let (writes, lifetime) = (op.writes(), matches!(scope, Scope::Chat { .. }).then_some(CHAT_LIFETIME_MS));
    let answer = rules::apply(op, &mut stored, Clock { now: now_ms(), lifetime })?;
    match stored {
        _ if !writes => {}
        None => sql.execute(&format!("DELETE {IN_SCOPE} AND key = ?4"), &place).await?,
        Some(StoredValue { value, expires_at }) => {
            let upsert = "INSERT INTO memory VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                ON CONFLICT (scope, owner, chat_key, key) DO UPDATE SET expires_at = ?6, value = ?7";
            sql.execute(upsert, &scope.and(params![Key(key), key, expires_at, Json(value)])).await?;
        }
    }
    Ok(answer)
}
