//! `this.memory`: texts that are found again by their words or by their vectors.
//!
//! Each dataset of a [`Space`] keeps its entries in numbered slots that are never used twice.

pub mod dataset;
pub mod entry;
mod index;
pub mod search;
pub mod terms;

use futures::FutureExt;
use yao_types::Result;

pub use entry::{Entry, Forget, Recall, Recalled, Space};

use crate::Store;

impl Store {
    pub async fn remember(&self, space: &Space, entries: Vec<Entry>) -> Result<()> {
        let space = space.clone();
        self.write(|sql| dataset::remember(sql, space, entries).boxed()).await
    }

    /// Best first. Among equals of one dataset, the newer entry wins.
    pub async fn recall(&self, space: &Space, query: Recall) -> Result<Vec<Recalled>> {
        let space = space.clone();
        self.read(|sql| search::recall(sql, space, query).boxed()).await
    }

    pub async fn forget(&self, space: &Space, selector: Forget) -> Result<()> {
        let space = space.clone();
        self.write(|sql| dataset::forget(sql, space, selector).boxed()).await
    }
}
