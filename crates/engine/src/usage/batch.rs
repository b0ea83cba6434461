//! The usage that the store has yet to hear of. No request waits for its write, but one that a quota may refuse.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use yao_store::{Amounts, Store, UsageKey};
use yao_types::Quota;

/// What a crash can lose, and how far behind another server's quotas can be.
const WRITE_INTERVAL: Duration = Duration::from_millis(200);
/// While the store is down.
const MOST_ROWS: usize = 100_000;

pub struct UsageBatch {
    pub(super) store: Store,
    pending: Mutex<Pending>,
    has_news: Notify,
    is_awaited: Notify,
    /// The value of `added` as of the last write that was tried.
    tried: watch::Sender<u64>,
}

#[derive(Default)]
struct Pending {
    rows: HashMap<UsageKey, Amounts>,
    added: u64,
    quotas: Vec<Quota>,
    dropped: u64,
}

impl UsageBatch {
    pub fn new(store: Store) -> Self {
        let (pending, has_news, is_awaited, tried) = Default::default();
        Self { store, pending, has_news, is_awaited, tried }
    }

    /// Those that the writes from now on count against.
    pub fn set_quotas(&self, quotas: &[Quota]) {
        self.pending.lock().quotas = quotas.to_vec();
    }

    pub(super) fn add(&self, key: UsageKey, amounts: Amounts) {
        let mut pending = self.pending.lock();
        if pending.rows.is_empty() {
            self.has_news.notify_one();
        }
        pending.added += 1;
        pending.add(key, amounts);
    }

    /// Ends when all that has been added so far is written, or has failed to be.
    pub async fn flush(&self) {
        let (added, mut tried) = (self.pending.lock().added, self.tried.subscribe());
        if *tried.borrow() < added {
            self.is_awaited.notify_one();
            tried.wait_for(|tried| *tried >= added).await.ok();
        }
    }

    /// Makes the writes, for as long as the engine lasts.
    pub async fn keep_writing(self: Arc<Self>) {
        let mut was_failing = false;
        loop {
            self.has_news.notified().await;
            tokio::time::timeout(WRITE_INTERVAL, self.is_awaited.notified()).await.ok();
            let (rows, added, quotas) = {
                let mut pending = self.pending.lock();
                (Arc::from_iter(std::mem::take(&mut pending.rows)), pending.added, pending.quotas.clone())
            };
            // A command that stores nothing else makes no store for this.
            let written =
                if self.store.exists() { self.store.add_usage(Arc::clone(&rows), quotas).await } else { Ok(()) };
            let mut pending = self.pending.lock();
            match &written {
                Ok(()) if pending.dropped > 0 => {
                    tracing::error!(
                        "{} entries of usage were lost while the store was down",
                        std::mem::take(&mut pending.dropped)
                    );
                }
                Ok(()) => {}
                Err(error) => {
                    if !was_failing {
                        tracing::warn!("usage cannot be stored for now: {error}");
                    }
                    rows.iter().for_each(|(key, amounts)| pending.add(key.clone(), *amounts));
                    self.has_news.notify_one();
                }
            }
            was_failing = written.is_err();
            self.tried.send_replace(added);
        }
    }
}

impl Pending {
    fn add(&mut self, key: UsageKey, amounts: Amounts) {
        if self.rows.len() < MOST_ROWS || self.rows.contains_key(&key) {
            *self.rows.entry(key).or_default() += amounts;
        } else {
            self.dropped += 1;
        }
    }
}
