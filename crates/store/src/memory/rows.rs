//! A long list in the store, with a row for each item. It answers as `rules` does.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value;
use yao_types::Result;

use super::digest::digest;
use super::{MemoryOp, counts, rules};
use crate::sql::{Connection, Json, Key, Param, Record, params};

/// A row of `lists`.
pub struct ListRows {
    id: i64,
    low: i64,
    high: i64,
    length: usize,
}

impl ListRows {
    pub const COLUMNS: &str = "id, low, high, items";

    pub fn read(record: &mut Record) -> Result<Option<Self>> {
        let Some(id) = record.take()? else { return Ok(None) };
        Ok(Some(Self { id, low: record.take()?, high: record.take()?, length: record.take::<i64>()? as usize }))
    }

    /// `place` is the primary key of a row of `memory`.
    pub async fn create(sql: &mut Connection, place: &[Param<'_>], items: Vec<Value>) -> Result<()> {
        let insert = "INSERT INTO lists (scope, owner, chat_key, key) VALUES (?1, ?2, ?3, ?4) RETURNING id";
        Self { id: sql.integer(insert, place).await?, low: 0, high: 0, length: 0 }.push(sql, items).await
    }

    pub async fn delete(self, sql: &mut Connection) -> Result<()> {
        sql.execute("DELETE FROM lists WHERE id = ?1", &params![self.id]).await
    }

    pub async fn all(&self, sql: &mut Connection) -> Result<Vec<Value>> {
        self.slice(sql, 0..self.length).await
    }

    /// `op` is `Get`, or one that works on a list.
    pub async fn apply(mut self, sql: &mut Connection, op: MemoryOp) -> Result<Value> {
        match op {
            MemoryOp::ArrayLen { .. } => {}
            MemoryOp::Push { values, .. } => self.push(sql, values).await?,
            MemoryOp::AddToSet { values, .. } => self.push_new(sql, values).await?,
            MemoryOp::Pull { value, .. } => self.remove_all(sql, &[value]).await?,
            MemoryOp::PullAll { values, .. } => self.remove_all(sql, &values).await?,
            MemoryOp::Pop { position, .. } => return self.pop(sql, position < 0).await,
            MemoryOp::ArraySet { key, index, value } => {
                self.replace(sql, rules::index_to_set(&key, index, self.length)?, value).await?;
                return Ok(Value::Null);
            }
            MemoryOp::ArrayGet { .. } => return Ok(self.slice(sql, rules::span(&op, self.length)).await?.pop().into()),
            op => return Ok(self.slice(sql, rules::span(&op, self.length)).await?.into()),
        }
        Ok(self.length.into())
    }

    /// As [`counts::locate`].
    async fn locate(&self, sql: &mut Connection, index: usize) -> Result<(i64, i64)> {
        if index == 0 || self.high - self.low == self.length as i64 {
            return Ok((self.low + index as i64, 0));
        }
        counts::locate(sql, self.id, index as i64).await
    }

    async fn slice(&self, sql: &mut Connection, span: Range<usize>) -> Result<Vec<Value>> {
        if span.is_empty() {
            return Ok(Vec::new());
        }
        let (from, skip) = self.locate(sql, span.start).await?;
        let select = "SELECT value FROM list_items WHERE list = ?1 AND position >= ?2
            ORDER BY position LIMIT ?3 + 0 OFFSET ?4 + 0";
        let records = sql.query(select, &params![self.id, from, span.len(), skip]).await?;
        records.into_iter().map(|mut record| record.json()).collect()
    }

    async fn replace(&self, sql: &mut Connection, index: usize, value: Value) -> Result<()> {
        let (from, skip) = self.locate(sql, index).await?;
        let update = "UPDATE list_items SET digest = ?4, value = ?5 WHERE list = ?1 AND position = (
            SELECT position FROM list_items WHERE list = ?1 AND position >= ?2
            ORDER BY position LIMIT 1 OFFSET ?3 + 0)";
        sql.execute(update, &params![self.id, from, skip, &digest(self.id, &value), Json(&value)]).await
    }

    async fn push(&mut self, sql: &mut Connection, values: Vec<Value>) -> Result<()> {
        let digests = self.digests(&values);
        self.append(sql, digests.iter().zip(&values).collect()).await
    }

    async fn push_new(&mut self, sql: &mut Connection, values: Vec<Value>) -> Result<()> {
        // One match is enough, however often the list has a value.
        let select = format!(
            "SELECT wanted.value FROM {} WHERE (SELECT 1 FROM list_items WHERE digest = wanted.value LIMIT 1) IS NULL",
            sql.dialect().list_as_table(1, "wanted")
        );
        let digests = self.digests(&values);
        let absent = sql.query(&select, &params![keys(&digests)]).await?;
        let mut absent = absent.into_iter().map(|mut record| record.take()).collect::<Result<HashSet<String>>>()?;
        self.append(sql, digests.iter().zip(&values).filter(|(digest, _)| absent.remove(*digest)).collect()).await
    }

    /// Each value comes with its digest.
    async fn append(&mut self, sql: &mut Connection, items: Vec<(&String, &Value)>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let positions = self.high..self.high + items.len() as i64;
        (self.high, self.length) = (positions.end, self.length + items.len());
        let row = |(position, (digest, value)): (i64, _)| params![self.id, position, digest, Json(value)];
        let rows = Vec::from_iter(positions.clone().zip(items).map(row));
        sql.execute_each("INSERT INTO list_items VALUES (?1, ?2, ?3, ?4)", &rows).await?;
        counts::change(sql, self.id, positions, 1).await?;
        self.save(sql).await
    }

    async fn pop(&mut self, sql: &mut Connection, first: bool) -> Result<Value> {
        // The bounds keep Postgres from walking past deleted rows that it has not yet cleared away.
        let delete = format!(
            "DELETE FROM list_items WHERE list = ?1 AND position = (
                SELECT position FROM list_items WHERE list = ?1 AND position >= ?2 AND position < ?3
                ORDER BY position {} LIMIT 1)
            RETURNING position, value",
            if first { "ASC" } else { "DESC" }
        );
        let Some(mut item) = sql.first(&delete, &params![self.id, self.low, self.high]).await? else {
            return Ok(Value::Null);
        };
        let position: i64 = item.take()?;
        (self.low, self.high) = if first { (position + 1, self.high) } else { (self.low, position) };
        self.note_removed(sql, vec![position]).await?;
        item.json()
    }

    async fn remove_all(&mut self, sql: &mut Connection, values: &[Value]) -> Result<()> {
        let delete = format!("DELETE FROM list_items WHERE digest {} RETURNING position", sql.dialect().in_list(1));
        let removed = sql.query(&delete, &params![keys(&self.digests(values))]).await?;
        self.note_removed(sql, removed.into_iter().map(|mut record| record.take()).collect::<Result<_>>()?).await
    }

    async fn note_removed(&mut self, sql: &mut Connection, positions: Vec<i64>) -> Result<()> {
        if positions.is_empty() {
            return Ok(());
        }
        self.length -= positions.len();
        counts::change(sql, self.id, positions.into_iter(), -1).await?;
        self.save(sql).await
    }

    async fn save(&self, sql: &mut Connection) -> Result<()> {
        let update = "UPDATE lists SET low = ?2, high = ?3, items = ?4 WHERE id = ?1";
        sql.execute(update, &params![self.id, self.low, self.high, self.length]).await
    }

    fn digests(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|value| digest(self.id, value)).collect()
    }
}

fn keys(digests: &[String]) -> Vec<Key<'_>> {
    digests.iter().map(|digest| Key(digest)).collect()
}
