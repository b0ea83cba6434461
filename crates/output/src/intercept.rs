//! Shows a call's events to an `onChunk` on their way to the journal.

use std::collections::HashSet;
use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use yao_types::{Audience, Body, Id, MessageEnd, MessageHead, Result, RunEvent, now_ms};

use crate::destination::{Route, Shown, without_content};
use crate::log::MessageLog;

#[async_trait]
pub trait OnChunk: Send + Sync {
    /// Sees each chunk of a call, in order and before any client does. Gives whether to keep it from the client.
    async fn withholds(&self, chunk: Value) -> Result<bool>;
}

pub struct ChunkInterceptor {
    queue: mpsc::UnboundedReceiver<(RunEvent<'static>, Shown)>,
    onward: Arc<Route>,
    /// The messages of which something was withheld.
    withheld: HashSet<Id>,
}

impl ChunkInterceptor {
    pub fn insert(route: &mut Route) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        let onward = Arc::new(route.clone());
        *route = Route::Intercepted { queue: sender, onward: onward.clone() };
        Self { queue, onward, withheld: HashSet::new() }
    }

    /// Shows each event to `on_chunk` and passes it on, until `work` is done and the queue is empty.
    pub async fn relay_during<T>(
        mut self,
        work: impl Future<Output = T>,
        log: &Mutex<MessageLog>,
        on_chunk: &dyn OnChunk,
    ) -> Result<T> {
        let (done, is_done) = tokio::sync::oneshot::channel::<()>();
        let work = async {
            let _done = done;
            Ok(work.await)
        };
        let relay = async {
            tokio::pin!(is_done);
            loop {
                let (event, shown) = tokio::select! {
                    biased;
                    Some(next) = self.queue.recv() => next,
                    _ = &mut is_done => return Ok(()),
                };
                let is_withheld = match as_chunk(&event.body).filter(|_| shown == Shown::Yes) {
                    Some(chunk) => on_chunk.withholds(chunk).await?,
                    None => false,
                };
                let log = log.lock();
                if !log.is_closed() {
                    self.pass_on(event, shown, is_withheld);
                }
            }
        };
        tokio::try_join!(work, relay).map(|(result, ())| result)
    }

    fn pass_on(&mut self, event: RunEvent<'_>, shown: Shown, is_withheld: bool) {
        let id = message_id(&event.body);
        if is_withheld {
            self.withheld.extend(id);
            self.onward.journal().append(RunEvent { audience: Audience::Nobody, ..event });
        } else if id.is_some_and(|id| self.withheld.contains(&id)) {
            self.onward.send(without_content(event), shown);
        } else {
            self.onward.send(event, shown);
        }
    }
}

fn message_id(body: &Body<'_>) -> Option<Id> {
    match body {
        Body::MessageStart(start) => Some(start.head.message_id.clone()),
        Body::Token(token) => Some(Id::new(&token.message_id)),
        Body::Chunk(chunk) => chunk.message_id.clone(),
        Body::MessageEnd(end) => Some(end.head.message_id.clone()),
        _ => None,
    }
}

/// The event as `onChunk` gets it.
fn as_chunk(body: &Body<'_>) -> Option<Value> {
    let event = |name: &str, label: &str, head: &MessageHead, mut data: Value| {
        data["message_id"] = json!(head.message_id);
        data["type"] = json!(head.kind);
        data["thread_id"] = json!(head.thread_id);
        data["timestamp"] = json!(now_ms());
        json!({ "type": "event", "props": { "event": name, "message": label, "data": data } })
    };
    match body {
        Body::MessageStart(start) => Some(event("message_start", "Message started", &start.head, json!({}))),
        Body::Token(token) => Some(json!(token.to_chunk())),
        Body::Chunk(chunk) => Some(json!(chunk)),
        Body::MessageEnd(MessageEnd { head, duration_ms, chunk_count, content }) => {
            let data = json!({
                "duration_ms": duration_ms, "chunk_count": chunk_count, "status": "completed",
                "extra": { "content": content },
            });
            Some(event("message_end", "Message completed", head, data))
        }
        _ => None,
    }
}
