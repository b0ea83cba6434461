//! Ranking an index's passages.

use futures::FutureExt;
use yao_types::{Object, Result};

use super::index::{IndexName, Passage};
use crate::Store;
use crate::recall::dataset::Dataset;
use crate::recall::search::{self, Hit};
use crate::sql::Connection;

/// BM25's k1, at the top of its usual range, so that the repeats which stand for a heading tell.
const SATURATION: f32 = 2.0;

/// Each is best first, with scores above 0 and at most 1.
#[derive(Debug, Default)]
pub struct Rankings {
    pub by_words: Vec<(Passage, f64)>,
    pub by_meaning: Vec<(Passage, f64)>,
}

impl Store {
    /// The best `limit` passages for these distinct terms, and the nearest to `vector`.
    pub async fn search_index(
        &self,
        name: &IndexName,
        terms: Vec<String>,
        vector: Option<Vec<f32>>,
        limit: usize,
    ) -> Result<Rankings> {
        let name = name.clone();
        self.read(move |sql| rank(sql, name, terms, vector, limit).boxed()).await
    }
}

async fn rank(
    sql: &mut Connection,
    name: IndexName,
    terms: Vec<String>,
    vector: Option<Vec<f32>>,
    limit: usize,
) -> Result<Rankings> {
    let (datasets, unfiltered) = (Vec::from_iter(name.find(sql).await?), Object::new());
    let by_words = search::by_words(sql, &datasets, &terms, &unfiltered, SATURATION).await?;
    let by_meaning = match &vector {
        Some(vector) => search::by_vector(sql, &datasets, vector, &unfiltered, limit).await?,
        None => Vec::new(),
    };
    Ok(Rankings {
        by_words: passages(sql, &datasets, by_words, limit).await?,
        by_meaning: passages(sql, &datasets, by_meaning, limit).await?,
    })
}

async fn passages(
    sql: &mut Connection,
    datasets: &[Dataset],
    hits: Vec<Hit>,
    limit: usize,
) -> Result<Vec<(Passage, f64)>> {
    let best = search::best(sql, datasets, hits, limit).await?.into_iter().filter(|entry| entry.score > 0.0);
    Ok(best.map(|entry| (Passage::from_payload(entry.id, &entry.payload), entry.score)).collect())
}
