//! Tells whoever waits for news of a run that this server has written some. What other servers write is polled for.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
pub struct Watchers(Arc<Mutex<HashMap<String, watch::Sender<()>>>>);

/// Make it before reading the store, so that nothing written after that read is missed.
pub struct Watch {
    watchers: Watchers,
    run_id: String,
    news: watch::Receiver<()>,
}

impl Watchers {
    pub fn watch(&self, run_id: &str) -> Watch {
        let news = self.0.lock().entry(run_id.into()).or_default().subscribe();
        Watch { watchers: self.clone(), run_id: run_id.into(), news }
    }

    pub fn wake(&self, run_id: &str) {
        if let Some(news) = self.0.lock().get(run_id) {
            news.send_replace(());
        }
    }
}

impl Watch {
    /// Ends when the store is worth reading again.
    pub async fn next(&mut self) {
        tokio::time::timeout(POLL_INTERVAL, self.news.changed()).await.ok();
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut watched = self.watchers.0.lock();
        // Let go under the lock, or two that leave together would each count the other.
        self.news = watch::channel(()).1;
        if watched.get(&self.run_id).is_some_and(watch::Sender::is_closed) {
            watched.remove(&self.run_id);
        }
    }
}
