//! The indexes of all assistants, and which of them the app still needs.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;
use yao_app::{App, Assistant};
use yao_models::Providers;
use yao_store::Store;

use super::index::Index;
use super::job::{Job, Shared};
use crate::usage::UsageBatch;

pub struct Indexes {
    shared: Arc<Shared>,
    by_assistant: Mutex<HashMap<String, Arc<Index>>>,
    discarding: Mutex<Option<AbortOnDropHandle<()>>>,
}

impl Indexes {
    pub fn new(store: Store, providers: Arc<Providers>, usage: Arc<UsageBatch>) -> Self {
        let shared = Arc::new(Shared { store, providers, usage, write_turn: Default::default() });
        Self { shared, by_assistant: Mutex::default(), discarding: Mutex::default() }
    }

    /// Starts to bring every index up to this version of the app, and to discard the others.
    pub fn follow(&self, app: &App) {
        let mut indexes = self.by_assistant.lock();
        let mut earlier = std::mem::take(&mut *indexes);
        // A slip in a file or a key that is missing must not throw away vectors that have been paid for.
        let mut kept: Vec<_> = app.broken.keys().map(|id| (id.clone(), None)).collect();
        for job in app.assistants.values().filter_map(|assistant| Job::of(app, assistant)) {
            let id = job.name.assistant_id.clone();
            kept.push((id.clone(), (!matches!(job.embedder, Some(Err(_)))).then(|| job.name.variant.clone())));
            let index = match earlier.remove(&id).filter(|index| index.job().name == job.name) {
                Some(index) => {
                    index.update(job);
                    index
                }
                None => Arc::new(Index::start(self.shared.clone(), job)),
            };
            indexes.insert(id, index);
        }
        let store = self.shared.store.clone();
        *self.discarding.lock() = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            if let Err(error) = store.discard_other_indexes(kept).await {
                tracing::warn!("cannot remove the knowledge that no assistant has any more: {error}");
            }
        })));
    }

    /// What has been written stays, and the next start goes on from there.
    pub fn stop(&self) {
        self.by_assistant.lock().clear();
        self.discarding.lock().take();
    }

    pub(super) fn store(&self) -> &Store {
        &self.shared.store
    }

    /// The assistant's index, which is begun if it has not been. `None` if it has no knowledge.
    pub(super) fn of(&self, app: &App, assistant: &Assistant) -> Option<Arc<Index>> {
        let mut indexes = self.by_assistant.lock();
        if !indexes.contains_key(&assistant.id) {
            indexes.insert(assistant.id.clone(), Arc::new(Index::start(self.shared.clone(), Job::of(app, assistant)?)));
        }
        indexes.get(&assistant.id).cloned()
    }
}
