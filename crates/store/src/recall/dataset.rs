//! Adding entries to datasets, and removing them.

use std::collections::{BTreeMap, HashSet};

use yao_types::{Error, Object, Result};

use super::entry::{Entry, Forget, Space};
use super::index::{self, Edit};
use super::terms::{self, TermsOf};
use crate::schema;
use crate::sql::{Connection, Json, Key, Record, params};

const COLUMNS: &str = "id, next_slot, entries, words, dimensions";

/// A row of the table `shelves`, to which the other tables refer by their column `shelf`.
pub struct Dataset {
    pub id: i64,
    next_slot: i64,
    pub entries: i64,
    pub words: i64,
    /// The length of its vectors, once it has one.
    pub dimensions: Option<i64>,
}

impl Space {
    pub(crate) fn columns(&self) -> [&str; 2] {
        [&self.assistant_id, self.owner.as_deref().unwrap_or_default()]
    }
}

impl Dataset {
    /// The space's dataset of that `name`, or all of its datasets.
    pub async fn find(sql: &mut Connection, space: &Space, name: Option<&str>) -> Result<Vec<Self>> {
        let select = format!(
            "SELECT {COLUMNS} FROM shelves WHERE assistant_key = ?1 AND owner = ?2 AND (?3 IS NULL OR dataset_key = ?3)"
        );
        let [assistant, owner] = space.columns().map(Key);
        sql.query(&select, &params![assistant, owner, name.map(Key)]).await?.into_iter().map(Self::read).collect()
    }

    pub async fn find_or_make(sql: &mut Connection, space: &Space, name: &str) -> Result<Self> {
        if let Some(dataset) = Self::find(sql, space, Some(name)).await?.pop() {
            return Ok(dataset);
        }
        let insert =
            format!("INSERT INTO shelves (assistant_key, owner, dataset_key) VALUES (?1, ?2, ?3) RETURNING {COLUMNS}");
        let [assistant, owner] = space.columns().map(Key);
        Self::read(sql.first(&insert, &params![assistant, owner, Key(name)]).await?.unwrap_or_default())
    }

    fn read(mut record: Record) -> Result<Self> {
        Ok(Self {
            id: record.take()?,
            next_slot: record.take()?,
            entries: record.take()?,
            words: record.take()?,
            dimensions: record.take()?,
        })
    }

    pub fn check_dimensions(&self, vector: &[f32]) -> Result<()> {
        match (self.dimensions, vector.len() as i64) {
            (_, 0) => Err(Error::provider("the embedding connector gave an empty vector")),
            (Some(kept), given) if kept != given => Err(Error::config(format!(
                "this memory holds vectors of {kept} dimensions, but the embedding connector gave {given}. \
                 Go back to the earlier model, or forget the dataset and remember it again"
            ))),
            _ => Ok(()),
        }
    }

    pub async fn add(&mut self, sql: &mut Connection, entries: &[Entry], terms_of: TermsOf) -> Result<()> {
        let (mut edit, mut rows, mut vectors) = (Edit::default(), Vec::new(), Vec::new());
        for entry in entries {
            let slot = self.next_slot;
            self.next_slot += 1;
            edit.add(slot, terms_of(&entry.payload));
            rows.push(params![self.id, slot, Key(&entry.id), &entry.id, Json(&entry.payload)]);
            if let Some(vector) = entry.vector.as_deref() {
                self.check_dimensions(vector)?;
                self.dimensions = Some(vector.len() as i64);
                vectors.push(params![self.id, slot, vector]);
            }
        }
        sql.execute_each("INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5)", &rows).await?;
        // Without any, their table may not exist.
        if !vectors.is_empty() {
            sql.execute_each("INSERT INTO vectors VALUES (?1, ?2, ?3)", &vectors).await?;
        }
        self.save(sql, &edit).await
    }

    /// Removes the entries that have one of `ids` and pass `filter`.
    async fn remove(self, sql: &mut Connection, ids: Option<&[String]>, filter: &Object) -> Result<()> {
        let mut slots = index::passing(sql, self.id, filter).await?;
        if let Some(ids) = ids {
            let mut named = self.slots_of(sql, ids).await?;
            named.retain(|slot| slots.as_ref().is_none_or(|passing| passing.binary_search(slot).is_ok()));
            slots = Some(named);
        }
        match slots {
            Some(slots) if slots.is_empty() => Ok(()),
            Some(slots) if (slots.len() as i64) < self.entries => self.empty(sql, &slots, terms::of_memory).await,
            _ => sql.execute("DELETE FROM shelves WHERE id = ?1", &params![self.id]).await,
        }
    }

    /// Removes the entries in these slots.
    pub async fn empty(&self, sql: &mut Connection, slots: &[i64], terms_of: TermsOf) -> Result<()> {
        let delete = format!(
            "DELETE FROM entries WHERE shelf = ?1 AND slot {} RETURNING slot, payload",
            sql.dialect().in_list(2)
        );
        let mut edit = Edit::default();
        for mut record in sql.query(&delete, &params![self.id, slots]).await? {
            edit.remove(record.take()?, terms_of(&record.json()?));
        }
        self.save(sql, &edit).await
    }

    pub async fn slots_of(&self, sql: &mut Connection, ids: &[String]) -> Result<Vec<i64>> {
        let select = format!("SELECT slot FROM entries WHERE shelf = ?1 AND key {}", sql.dialect().in_list(2));
        let keys: Vec<_> = ids.iter().map(|id| Key(id)).collect();
        sql.query(&select, &params![self.id, keys]).await?.into_iter().map(|mut record| record.take()).collect()
    }

    async fn save(&self, sql: &mut Connection, edit: &Edit) -> Result<()> {
        edit.apply(sql, self.id).await?;
        let update = "UPDATE shelves SET next_slot = ?2, entries = entries + ?3, words = words + ?4, dimensions = ?5
            WHERE id = ?1";
        sql.execute(update, &params![self.id, self.next_slot, edit.entries, edit.words, self.dimensions]).await
    }
}

pub async fn remember(sql: &mut Connection, space: Space, mut entries: Vec<Entry>) -> Result<()> {
    sql.lock(&space.columns()).await?;
    if entries.iter().any(|entry| entry.vector.is_some()) {
        schema::ensure_vectors(sql).await?;
    }
    // Of two entries with one id, the later stays.
    let mut ids = HashSet::new();
    entries.reverse();
    entries.retain(|entry| ids.insert(entry.id.clone()));
    remove_selected(sql, &space, &Forget { ids: Some(ids.into_iter().collect()), ..Forget::default() }).await?;

    let mut datasets = BTreeMap::<String, Vec<Entry>>::new();
    for mut entry in entries.into_iter().rev() {
        entry.payload.insert("text".into(), std::mem::take(&mut entry.text).into());
        entry.payload.insert("dataset".into(), entry.dataset.as_str().into());
        datasets.entry(entry.dataset.clone()).or_default().push(entry);
    }
    for (name, entries) in &datasets {
        Dataset::find_or_make(sql, &space, name).await?.add(sql, entries, terms::of_memory).await?;
    }
    Ok(())
}

pub async fn forget(sql: &mut Connection, space: Space, selector: Forget) -> Result<()> {
    sql.lock(&space.columns()).await?;
    remove_selected(sql, &space, &selector).await
}

async fn remove_selected(sql: &mut Connection, space: &Space, selector: &Forget) -> Result<()> {
    for dataset in Dataset::find(sql, space, selector.dataset.as_deref()).await? {
        dataset.remove(sql, selector.ids.as_deref(), &selector.filter).await?;
    }
    Ok(())
}
