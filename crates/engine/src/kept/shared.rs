//! What all the kept runs of one server share.

use std::sync::OnceLock;

use tokio_util::sync::CancellationToken;
use yao_store::Store;
use yao_types::StreamEnd;

use super::demand::Unkept;
use super::watchers::Watchers;

/// Gets an assistant's id, and an end or a pause of its run.
pub type EndListener = Box<dyn Fn(&str, &StreamEnd) + Send + Sync>;

pub struct Shared {
    pub store: Store,
    pub watchers: Watchers,
    pub unkept: Unkept,
    /// Set when the server begins to shut down.
    pub stopping: CancellationToken,
    /// Set when its last run has ended or been handed over.
    pub stopped: CancellationToken,
    /// Hears the ends and pauses that no client's reader does.
    pub listener: OnceLock<EndListener>,
}

impl Shared {
    pub fn new(store: Store) -> Self {
        let (watchers, unkept, stopping, stopped, listener) = Default::default();
        Self { store, watchers, unkept, stopping, stopped, listener }
    }

    pub fn report(&self, assistant_id: &str, end: &StreamEnd) {
        if let Some(listener) = self.listener.get() {
            listener(assistant_id, end);
        }
    }
}
