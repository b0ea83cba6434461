//! An index and its passages, as a dataset and its entries.

use futures::FutureExt;
use yao_types::{Object, Result};

use crate::Store;
use crate::recall::dataset::Dataset;
use crate::recall::entry::{Entry, Space, text_field};
use crate::recall::terms::Terms;
use crate::sql::Connection;

/// Stands in `shelves` where a memory has its assistant's id, which never holds a slash.
pub const KNOWLEDGE: &str = "/knowledge";

/// A passage has more terms than the index can count, so its length is in units of this many.
const TERMS_PER_UNIT: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct IndexName {
    pub assistant_id: String,
    /// All that its terms and its vectors depend on, besides the files. Another variant is another index.
    pub variant: String,
}

#[derive(Debug, Clone, Copy)]
pub struct IndexState {
    /// The length of its vectors, once it has one.
    pub dimensions: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    /// The same for the same file, heading and text.
    pub id: String,
    pub file: String,
    pub heading: String,
    pub text: String,
}

impl Store {
    /// `None` if there is no such index.
    pub async fn index_state(&self, name: &IndexName) -> Result<Option<IndexState>> {
        let name = name.clone();
        let dataset = self.read(|sql| async move { name.find(sql).await }.boxed()).await?;
        Ok(dataset.map(|dataset| IndexState { dimensions: dataset.dimensions.map(|length| length as usize) }))
    }
}

pub fn space_of(assistant_id: &str) -> Space {
    Space { assistant_id: KNOWLEDGE.into(), owner: Some(assistant_id.into()) }
}

impl IndexName {
    pub(super) async fn find(&self, sql: &mut Connection) -> Result<Option<Dataset>> {
        Ok(Dataset::find(sql, &space_of(&self.assistant_id), Some(&self.variant)).await?.pop())
    }

    pub(super) async fn lock(&self, sql: &mut Connection) -> Result<()> {
        sql.lock(&space_of(&self.assistant_id).columns()).await
    }
}

impl Passage {
    /// It keeps its terms, so that the store needs no stemmer to take it out of the index.
    pub(super) fn into_entry(self, terms: String) -> Entry {
        let fields = [("file", self.file), ("heading", self.heading), ("text", self.text), ("terms", terms)];
        let payload = fields.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect();
        Entry { id: self.id, payload, ..Entry::default() }
    }

    pub(super) fn from_payload(id: String, payload: &Object) -> Self {
        let [file, heading, text] = ["file", "heading", "text"].map(|name| text_field(payload, name).to_owned());
        Self { id, file, heading, text }
    }
}

pub fn terms_of(payload: &Object) -> Terms {
    let all: Vec<String> = text_field(payload, "terms").split_terminator(' ').map(str::to_owned).collect();
    Terms { length: all.len().div_ceil(TERMS_PER_UNIT), all }
}
