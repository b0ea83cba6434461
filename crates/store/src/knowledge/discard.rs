//! Removing indexes. Each is put out of reach at once, and then deleted a little at a time.

use futures::FutureExt;
use yao_types::{Result, new_uuid};

use super::index::{IndexName, KNOWLEDGE, space_of};
use crate::Store;
use crate::recall::dataset::Dataset;
use crate::sql::{Connection, params};

/// Takes the place of [`KNOWLEDGE`].
const DISCARDED: &str = "/discarded";

/// Each table that has an index's rows, the rest of its key, and how many rows one write deletes.
const TABLES: [(&str, &str, usize); 3] =
    [("entries", "slot", 200), ("postings", "term, block", 5000), ("knowledge_files", "path_key", 2000)];

impl Store {
    pub async fn discard_index(&self, name: &IndexName) -> Result<()> {
        let name = name.clone();
        let found = self.read(|sql| async move { name.find(sql).await }.boxed()).await?;
        self.discard(found.map(|dataset| dataset.id)).await
    }

    /// Keeps only the indexes of these assistants: of each the one variant, or with `None` all of them.
    pub async fn discard_other_indexes(&self, kept: Vec<(String, Option<String>)>) -> Result<()> {
        self.discard(self.read(|sql| others(sql, kept).boxed()).await?).await
    }

    async fn discard(&self, shelves: impl IntoIterator<Item = i64>) -> Result<()> {
        for shelf in shelves {
            self.write(move |sql| put_out_of_reach(sql, shelf).boxed()).await?;
        }
        // With any that a server which stopped has left.
        for shelf in self.read(|sql| shelves_of(sql, DISCARDED).boxed()).await? {
            while self.write(move |sql| delete_some(sql, shelf).boxed()).await? {}
        }
        Ok(())
    }
}

async fn shelves_of(sql: &mut Connection, key: &str) -> Result<Vec<i64>> {
    let records = sql.query("SELECT id FROM shelves WHERE assistant_key = ?1", &params![key]).await?;
    records.into_iter().map(|mut record| record.take()).collect()
}

async fn others(sql: &mut Connection, kept: Vec<(String, Option<String>)>) -> Result<Vec<i64>> {
    let mut others = shelves_of(sql, KNOWLEDGE).await?;
    for (assistant_id, variant) in kept {
        let kept = Dataset::find(sql, &space_of(&assistant_id), variant.as_deref()).await?;
        others.retain(|shelf| kept.iter().all(|dataset| dataset.id != *shelf));
    }
    Ok(others)
}

async fn put_out_of_reach(sql: &mut Connection, shelf: i64) -> Result<()> {
    let update = "UPDATE shelves SET assistant_key = ?3, dataset_key = ?4 WHERE id = ?1 AND assistant_key = ?2";
    sql.execute(update, &params![shelf, KNOWLEDGE, DISCARDED, &new_uuid()]).await
}

/// Gives whether anything is left.
async fn delete_some(sql: &mut Connection, shelf: i64) -> Result<bool> {
    sql.lock(&[DISCARDED]).await?;
    // Someone else may have finished with it, and SQLite then gives its number to the next dataset.
    if !shelves_of(sql, DISCARDED).await?.contains(&shelf) {
        return Ok(false);
    }
    for (table, key, most) in TABLES {
        let some = format!("SELECT shelf, {key} FROM {table} WHERE shelf = ?1 LIMIT {most}");
        let delete = format!("DELETE FROM {table} WHERE (shelf, {key}) IN ({some}) RETURNING shelf");
        if !sql.query(&delete, &params![shelf]).await?.is_empty() {
            return Ok(true);
        }
    }
    sql.execute("DELETE FROM shelves WHERE id = ?1", &params![shelf]).await.map(|()| false)
}
