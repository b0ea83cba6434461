//! Finding the passages that have no vector, and giving them one.

use futures::FutureExt;
use yao_types::{Error, Result};

use super::index::{IndexName, Passage};
use crate::sql::{Connection, Key, params};
use crate::{Store, schema};

const UNEMBEDDED: &str = "FROM entries WHERE shelf = ?1
    AND NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.shelf = entries.shelf AND vectors.slot = entries.slot)";

impl Store {
    /// The slots of the passages that have no vector. It fails if this store can keep none.
    pub async fn unembedded_slots(&self, name: &IndexName) -> Result<Vec<i64>> {
        self.write(|sql| schema::ensure_vectors(sql).boxed()).await?;
        let name = name.clone();
        self.read(|sql| slots(sql, name).boxed()).await
    }

    /// The passages in `slots` that still have none.
    pub async fn unembedded_passages(&self, name: &IndexName, slots: &[i64]) -> Result<Vec<Passage>> {
        let (name, slots) = (name.clone(), slots.to_vec());
        self.read(|sql| passages(sql, name, slots).boxed()).await
    }

    /// Each vector comes with its passage's id. One whose passage has gone is dropped.
    pub async fn add_vectors(&self, name: &IndexName, vectors: Vec<(String, Vec<f32>)>) -> Result<()> {
        let name = name.clone();
        self.write(|sql| add(sql, name, vectors).boxed()).await
    }
}

async fn slots(sql: &mut Connection, name: IndexName) -> Result<Vec<i64>> {
    let Some(dataset) = name.find(sql).await? else { return Ok(Vec::new()) };
    let records = sql.query(&format!("SELECT slot {UNEMBEDDED} ORDER BY slot"), &params![dataset.id]).await?;
    records.into_iter().map(|mut record| record.take()).collect()
}

async fn passages(sql: &mut Connection, name: IndexName, slots: Vec<i64>) -> Result<Vec<Passage>> {
    let Some(dataset) = name.find(sql).await? else { return Ok(Vec::new()) };
    let select = format!("SELECT id, payload {UNEMBEDDED} AND slot {} ORDER BY slot", sql.dialect().in_list(2));
    let records = sql.query(&select, &params![dataset.id, slots.as_slice()]).await?;
    records.into_iter().map(|mut record| Ok(Passage::from_payload(record.take()?, &record.json()?))).collect()
}

async fn add(sql: &mut Connection, name: IndexName, vectors: Vec<(String, Vec<f32>)>) -> Result<()> {
    name.lock(sql).await?;
    let Some((dataset, (_, first))) = name.find(sql).await?.zip(vectors.first()) else { return Ok(()) };
    let kept = dataset.dimensions.map_or(first.len(), |length| length as usize);
    match vectors.iter().map(|(_, vector)| vector.len()).find(|given| *given == 0 || *given != kept) {
        Some(0) => return Err(Error::provider("the embedding connector gave an empty vector")),
        Some(given) => {
            return Err(Error::provider(format!("the embedding connector gave {given} dimensions after {kept}")));
        }
        None => sql.execute("UPDATE shelves SET dimensions = ?2 WHERE id = ?1", &params![dataset.id, kept]).await?,
    }
    let insert =
        "INSERT INTO vectors SELECT shelf, slot, ?3 FROM entries WHERE shelf = ?1 AND key = ?2 ON CONFLICT DO NOTHING";
    let rows: Vec<_> = vectors.iter().map(|(id, vector)| params![dataset.id, Key(id), vector.as_slice()]).collect();
    sql.execute_each(insert, &rows).await
}
