//! Shows a call's frames to a script's `onChunk` on their way to the client.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::mpsc;
use yao_script::Callback;
use yao_types::{Branch, Id, Result};

use super::Output;
use super::held::Held;
use super::route::{Route, Shown};

pub struct OnChunk {
    pub callback: Callback,
    /// Tells the script which member of its batch this is.
    pub index: usize,
}

impl OnChunk {
    async fn withholds(&self, chunk: Value) -> Result<bool> {
        Ok(self.callback.ask(json!({ "index": self.index, "chunk": chunk }).to_string()).await? == "true")
    }
}

pub struct Tap {
    queue: mpsc::UnboundedReceiver<(Branch, Held, Shown)>,
    onward: Arc<Route>,
    withheld: HashSet<Id>,
}

impl Tap {
    pub fn insert(route: &mut Route) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        let onward = Arc::new(route.clone());
        *route = Route::Tapped { queue: sender, onward: onward.clone() };
        Self { queue, onward, withheld: HashSet::new() }
    }

    /// Shows each frame to the script and passes it on, until `work` is done and the queue is empty.
    pub async fn relay_during<T>(
        mut self,
        work: impl Future<Output = T>,
        output: &Output,
        on_chunk: &OnChunk,
    ) -> Result<T> {
        let (done, is_done) = tokio::sync::oneshot::channel::<()>();
        let work = async {
            let _done = done;
            Ok(work.await)
        };
        let relay = async {
            tokio::pin!(is_done);
            loop {
                let (branch, held, shown) = tokio::select! {
                    biased;
                    Some(next) = self.queue.recv() => next,
                    _ = &mut is_done => return Ok(()),
                };
                let chunk = held.as_chunk().filter(|_| shown == Shown::Yes);
                if let Some(chunk) = chunk
                    && on_chunk.withholds(chunk).await?
                {
                    self.withheld.extend(held.message_id());
                    continue;
                }
                let ledger = output.0.lock();
                if !ledger.is_closed() {
                    let hides_content = held.message_id().is_some_and(|id| self.withheld.contains(&id));
                    self.onward.send(branch, held.as_frame(hides_content), shown);
                }
            }
        };
        tokio::try_join!(work, relay).map(|(result, ())| result)
    }
}
