//! Claiming an index, and changing its files and passages.

use std::collections::HashSet;

use futures::FutureExt;
use serde::{Deserialize, Serialize};
use yao_types::Result;

use super::index::{IndexName, Passage, space_of, terms_of};
use crate::Store;
use crate::recall::dataset::Dataset;
use crate::recall::entry::Entry;
use crate::sql::{Connection, Json, Key, params};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IndexedFile {
    pub path: String,
    /// Of its content. `None` while its passages are being changed.
    pub digest: Option<String>,
    /// The ids of all the passages that the index may have of it.
    pub passages: Vec<String>,
}

pub enum IndexChange {
    ListFile(IndexedFile),
    UnlistFile(String),
    /// With its terms, and a space between each two.
    Add(Passage, String),
    Remove(String),
}

impl Store {
    /// Makes the index if there is none, lets only changes towards `target` in from now on, and gives its files.
    pub async fn claim_index(&self, name: &IndexName, target: &str) -> Result<Vec<IndexedFile>> {
        let (name, target) = (name.clone(), target.to_owned());
        self.write(|sql| claim(sql, name, target).boxed()).await
    }

    /// False, with nothing changed, if the index has since been claimed for another target, or discarded.
    pub async fn change_index(&self, name: &IndexName, target: &str, changes: Vec<IndexChange>) -> Result<bool> {
        let (name, target) = (name.clone(), target.to_owned());
        self.write(|sql| change(sql, name, target, changes).boxed()).await
    }
}

async fn claim(sql: &mut Connection, name: IndexName, target: String) -> Result<Vec<IndexedFile>> {
    name.lock(sql).await?;
    let Dataset { id, .. } = Dataset::find_or_make(sql, &space_of(&name.assistant_id), &name.variant).await?;
    sql.execute("UPDATE shelves SET target = ?2 WHERE id = ?1", &params![id, &target]).await?;
    let files = sql.query("SELECT body FROM knowledge_files WHERE shelf = ?1", &params![id]).await?;
    files.into_iter().map(|mut record| record.json()).collect()
}

async fn change(sql: &mut Connection, name: IndexName, target: String, changes: Vec<IndexChange>) -> Result<bool> {
    name.lock(sql).await?;
    let Some(mut dataset) = name.find(sql).await? else { return Ok(false) };
    let claimed = "SELECT count(*) FROM shelves WHERE id = ?1 AND target = ?2";
    if sql.integer(claimed, &params![dataset.id, &target]).await? == 0 {
        return Ok(false);
    }
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for change in changes {
        match change {
            IndexChange::ListFile(file) => {
                let upsert = "INSERT INTO knowledge_files VALUES (?1, ?2, ?3)
                    ON CONFLICT (shelf, path_key) DO UPDATE SET body = ?3";
                sql.execute(upsert, &params![dataset.id, Key(&file.path), Json(&file)]).await?;
            }
            IndexChange::UnlistFile(path) => {
                let delete = "DELETE FROM knowledge_files WHERE shelf = ?1 AND path_key = ?2";
                sql.execute(delete, &params![dataset.id, Key(&path)]).await?;
            }
            IndexChange::Add(passage, terms) => added.push(passage.into_entry(terms)),
            IndexChange::Remove(id) => removed.push(id),
        }
    }
    let slots = dataset.slots_of(sql, &removed).await?;
    dataset.empty(sql, &slots, terms_of).await?;
    let added = missing(sql, &dataset, added).await?;
    dataset.add(sql, &added, terms_of).await.map(|()| true)
}

/// Those that the index lacks. One that it has keeps its vector.
async fn missing(sql: &mut Connection, dataset: &Dataset, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
    let select = format!("SELECT id FROM entries WHERE shelf = ?1 AND key {}", sql.dialect().in_list(2));
    let keys: Vec<_> = entries.iter().map(|entry| Key(&entry.id)).collect();
    let present = sql.query(&select, &params![dataset.id, keys]).await?;
    let mut ids = present.into_iter().map(|mut record| record.take()).collect::<Result<HashSet<String>>>()?;
    entries.retain(|entry| ids.insert(entry.id.clone()));
    Ok(entries)
}
