//! The inverted index: for each term, the slots whose entries have it.
//!
//! FTS5 and `tsvector` fetch and score a row for each match, which for a common word is most of the table, and they
//! split and rank text differently. Here one row packs a term's matches in 256 slots, so the commonest word of 100,000
//! entries is 391 rows, and both databases give the same answer.

use std::collections::{BTreeMap, HashMap};

use yao_types::{Object, Result};

use super::terms::{self, Terms};
use crate::sql::{Connection, Key, params};

pub const BLOCK: usize = 256;

/// The slot's place in its block, how often its entry has the term, and how many words the entry has.
pub type Posting = [u8; 3];

/// One term's postings within one block of one dataset.
pub struct Postings {
    pub term: String,
    pub block: i64,
    packed: Vec<u8>,
}

impl Postings {
    pub fn all(&self) -> &[Posting] {
        self.packed.as_chunks().0
    }
}

pub fn slot(block: i64, place: usize) -> i64 {
    block * BLOCK as i64 + place as i64
}

pub async fn read(sql: &mut Connection, dataset: i64, terms: &[String]) -> Result<Vec<Postings>> {
    let select =
        format!("SELECT term, block, packed FROM postings WHERE shelf = ?1 AND term {}", sql.dialect().in_list(2));
    let terms: Vec<_> = terms.iter().map(|term| Key(term)).collect();
    let records = sql.query(&select, &params![dataset, terms]).await?;
    records
        .into_iter()
        .map(|mut record| Ok(Postings { term: record.take()?, block: record.take()?, packed: record.take()? }))
        .collect()
}

/// The slots whose payloads pass `filter`, in order, or `None` if it has no conditions.
pub async fn passing(sql: &mut Connection, dataset: i64, filter: &Object) -> Result<Option<Vec<i64>>> {
    if filter.is_empty() {
        return Ok(None);
    }
    let mut met = BTreeMap::<i64, [usize; BLOCK]>::new();
    for postings in read(sql, dataset, &terms::of_fields(filter)).await? {
        let met = met.entry(postings.block).or_insert([0; BLOCK]);
        postings.all().iter().for_each(|[place, ..]| met[usize::from(*place)] += 1);
    }
    let slots = met.iter().flat_map(|(block, met)| {
        met.iter().enumerate().filter(|(_, met)| **met == filter.len()).map(|(place, _)| slot(*block, place))
    });
    Ok(Some(slots.collect()))
}

/// Changes to one dataset's index, gathered so that each row is written once.
#[derive(Default)]
pub struct Edit {
    blocks: BTreeMap<i64, BTreeMap<String, Vec<Change>>>,
    /// How much the dataset's counts change.
    pub entries: i64,
    pub words: i64,
}

enum Change {
    Add(Posting),
    Remove(u8),
}

impl Edit {
    pub fn add(&mut self, slot: i64, terms: Terms) {
        self.words += self.note(slot, terms, Change::Add);
        self.entries += 1;
    }

    pub fn remove(&mut self, slot: i64, terms: Terms) {
        self.words -= self.note(slot, terms, |[place, ..]| Change::Remove(place));
        self.entries -= 1;
    }

    /// Notes a change for each of the entry's terms, and gives its length.
    fn note(&mut self, slot: i64, terms: Terms, change: impl Fn(Posting) -> Change) -> i64 {
        let length = u8::try_from(terms.length).unwrap_or(u8::MAX);
        let mut counts = HashMap::<String, u8>::new();
        for term in terms.all {
            let count = counts.entry(term).or_default();
            *count = count.saturating_add(1);
        }
        let block = self.blocks.entry(slot / BLOCK as i64).or_default();
        for (term, count) in counts {
            block.entry(term).or_default().push(change([(slot % BLOCK as i64) as u8, count, length]));
        }
        length.into()
    }

    pub async fn apply(&self, sql: &mut Connection, dataset: i64) -> Result<()> {
        for (block, changes) in &self.blocks {
            rewrite(sql, dataset, *block, changes).await?;
        }
        Ok(())
    }
}

async fn rewrite(
    sql: &mut Connection,
    dataset: i64,
    block: i64,
    changes: &BTreeMap<String, Vec<Change>>,
) -> Result<()> {
    let chosen = format!("FROM postings WHERE shelf = ?1 AND block = ?2 AND term {}", sql.dialect().in_list(3));
    let terms: Vec<_> = changes.keys().map(|term| Key(term)).collect();
    let mut before = HashMap::<String, Vec<u8>>::new();
    for mut record in
        sql.query(&format!("DELETE {chosen} RETURNING term, packed"), &params![dataset, block, terms]).await?
    {
        before.insert(record.take()?, record.take()?);
    }

    let mut after = Vec::new();
    for (term, changes) in changes {
        let mut postings: Vec<Posting> =
            before.get(term).map(|packed| packed.as_chunks().0.to_vec()).unwrap_or_default();
        for change in changes {
            match change {
                Change::Add(posting) => postings.push(*posting),
                Change::Remove(removed) => postings.retain(|[place, ..]| place != removed),
            }
        }
        if !postings.is_empty() {
            after.push((term, postings));
        }
    }
    let rows: Vec<_> =
        after.iter().map(|(term, postings)| params![dataset, Key(term), block, postings.as_flattened()]).collect();
    sql.execute_each("INSERT INTO postings VALUES (?1, ?2, ?3, ?4)", &rows).await
}
