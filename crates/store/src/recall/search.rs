//! Ranking a space's entries against a query. Both ways are exact.

use std::collections::HashMap;

use yao_types::{Object, Result};

use super::dataset::Dataset;
use super::entry::{Recall, Recalled, Space, text_field};
use super::index::{self, BLOCK, Postings};
use super::terms;
use crate::sql::{Connection, params};

/// BM25's k1 and b. Memories are short, so having a word at all counts for much more than repeating it.
const SATURATION: f32 = 0.3;
const LENGTH_WEIGHT: f32 = 0.75;

pub struct Hit {
    score: f64,
    dataset: i64,
    slot: i64,
}

pub async fn recall(sql: &mut Connection, space: Space, query: Recall) -> Result<Vec<Recalled>> {
    let datasets = Dataset::find(sql, &space, query.dataset.as_deref()).await?;
    let mut hits = match &query.vector {
        Some(vector) => by_vector(sql, &datasets, vector, &query.filter, query.limit).await?,
        None => by_words(sql, &datasets, &terms::of_query(&query.text), &query.filter, SATURATION).await?,
    };
    hits.retain(|hit| query.score_threshold.is_none_or(|least| hit.score >= least));
    best(sql, &datasets, hits, query.limit).await
}

/// The entries of the best `limit` hits, in order.
pub async fn best(
    sql: &mut Connection,
    datasets: &[Dataset],
    mut hits: Vec<Hit>,
    limit: usize,
) -> Result<Vec<Recalled>> {
    let best_first = |a: &Hit, b: &Hit| b.score.total_cmp(&a.score).then((b.dataset, b.slot).cmp(&(a.dataset, a.slot)));
    if limit < hits.len() {
        hits.select_nth_unstable_by(limit, best_first);
        hits.truncate(limit);
    }
    hits.sort_unstable_by(best_first);
    fetch(sql, datasets, &hits).await
}

pub async fn by_vector(
    sql: &mut Connection,
    datasets: &[Dataset],
    vector: &[f32],
    filter: &Object,
    limit: usize,
) -> Result<Vec<Hit>> {
    let (distance, listed) = (sql.dialect().distance("vector", 2), sql.dialect().in_list(4));
    let mut hits = Vec::new();
    for dataset in datasets.iter().filter(|dataset| dataset.dimensions.is_some()) {
        dataset.check_dimensions(vector)?;
        let passing = index::passing(sql, dataset.id, filter).await?;
        let filter = if passing.is_some() { format!("AND slot {listed}") } else { String::new() };
        let nearest = format!(
            "SELECT slot, {distance} AS distance FROM vectors WHERE shelf = ?1 {filter}
            ORDER BY distance NULLS LAST, slot DESC LIMIT ?3"
        );
        let mut values = Vec::from(params![dataset.id, vector, limit]);
        values.extend(passing.as_deref().map(Into::into));
        for mut record in sql.query(&nearest, &values).await? {
            let slot = record.take()?;
            // A vector of zeros has no direction, and so no distance.
            let distance = record.take::<Option<f64>>()?.filter(|distance| distance.is_finite()).unwrap_or(1.0);
            hits.push(Hit { score: (1.0 - distance).min(1.0), dataset: dataset.id, slot });
        }
    }
    Ok(hits)
}

pub async fn by_words(
    sql: &mut Connection,
    datasets: &[Dataset],
    words: &[String],
    filter: &Object,
    saturation: f32,
) -> Result<Vec<Hit>> {
    let mut found = Vec::new();
    for dataset in datasets {
        found.push(index::read(sql, dataset.id, words).await?);
    }
    let ranking = Ranking::new(datasets, words, found.iter().flatten());
    let mut hits = Vec::new();
    for (dataset, postings) in datasets.iter().zip(&found) {
        let passing = index::passing(sql, dataset.id, filter).await?;
        let passes = |hit: &Hit| passing.as_ref().is_none_or(|slots| slots.binary_search(&hit.slot).is_ok());
        hits.extend(ranking.score(dataset.id, postings, saturation).filter(passes));
    }
    Ok(hits)
}

/// BM25, scaled so that the weights of the query's words add up to 1.
struct Ranking<'a> {
    weights: HashMap<&'a str, f32>,
    usual_length: f32,
}

impl<'a> Ranking<'a> {
    fn new<'p>(datasets: &[Dataset], words: &'a [String], found: impl Iterator<Item = &'p Postings>) -> Self {
        let entries = datasets.iter().map(|dataset| dataset.entries).sum::<i64>() as f32;
        let usual_length = (datasets.iter().map(|dataset| dataset.words).sum::<i64>() as f32 / entries).max(1.0);

        let mut matches = HashMap::<&str, usize>::new();
        found.for_each(|postings| *matches.entry(&postings.term).or_default() += postings.all().len());
        let rarity = |word: &str| {
            let matches = matches.get(word).map_or(1.0, |matches| *matches as f32).min(entries);
            ((entries - matches + 0.5) / (matches + 0.5)).ln_1p()
        };
        let total: f32 = words.iter().map(|word| rarity(word)).sum();
        Self { weights: words.iter().map(|word| (word.as_str(), rarity(word) / total)).collect(), usual_length }
    }

    fn score(&self, dataset: i64, found: &[Postings], saturation: f32) -> impl Iterator<Item = Hit> + use<> {
        let mut blocks = HashMap::<i64, [f32; BLOCK]>::new();
        for postings in found {
            let weight = self.weights.get(postings.term.as_str()).copied().unwrap_or_default();
            let scores = blocks.entry(postings.block).or_insert([0.0; BLOCK]);
            for &[place, count, length] in postings.all() {
                let dilution = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * f32::from(length) / self.usual_length;
                scores[usize::from(place)] += weight * f32::from(count) / (f32::from(count) + saturation * dilution);
            }
        }
        blocks.into_iter().flat_map(move |(block, scores)| {
            let matched = scores.into_iter().enumerate().filter(|(_, score)| *score > 0.0);
            matched.map(move |(place, score)| Hit { score: score.into(), dataset, slot: index::slot(block, place) })
        })
    }
}

async fn fetch(sql: &mut Connection, datasets: &[Dataset], hits: &[Hit]) -> Result<Vec<Recalled>> {
    let select =
        format!("SELECT slot, id, payload FROM entries WHERE shelf = ?1 AND slot {}", sql.dialect().in_list(2));
    let mut entries = HashMap::<(i64, i64), (String, Object)>::new();
    for dataset in datasets {
        let slots: Vec<_> = hits.iter().filter(|hit| hit.dataset == dataset.id).map(|hit| hit.slot).collect();
        if slots.is_empty() {
            continue;
        }
        for mut record in sql.query(&select, &params![dataset.id, slots.as_slice()]).await? {
            entries.insert((dataset.id, record.take()?), (record.take()?, record.json()?));
        }
    }
    // Another server may have forgotten an entry since it was ranked.
    let recalled = hits.iter().filter_map(|hit| {
        let (id, payload) = entries.remove(&(hit.dataset, hit.slot))?;
        let (text, dataset) = (text_field(&payload, "text").to_owned(), text_field(&payload, "dataset").to_owned());
        Some(Recalled { id, score: hit.score, text, dataset, payload })
    });
    Ok(recalled.collect())
}
