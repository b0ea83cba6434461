//! Where frames go: to the client, nowhere, or first past a script's `onChunk`.

use std::collections::HashSet;
use std::sync::Arc;

use futures::future::BoxFuture;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use yao_script::Callback;
use yao_types::{Branch, Chunk, Frame, Id, Result, Sink, ToolCallStart, now_ms};

use super::Output;

/// Whether `onChunk` is shown a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Yes,
    No,
}

#[derive(Clone)]
pub struct Line {
    pub route: Route,
    pub branch: Branch,
    /// Whether its chunks are no part of the answer.
    pub aside: bool,
}

impl Line {
    pub fn emit(&self, frame: Frame<'_>, shown: Shown) {
        match frame {
            Frame::Token(token) if self.aside => self.route.send(self.branch, Frame::Aside(&token.to_chunk()), shown),
            Frame::Chunk(chunk) if self.aside => self.route.send(self.branch, Frame::Aside(chunk), shown),
            _ => self.route.send(self.branch, frame, shown),
        }
    }
}

#[derive(Clone)]
pub enum Route {
    Client(Arc<dyn Sink>),
    Muted,
    /// The queue needs no bound of its own: `output_mb` has counted all that enters it.
    Tapped {
        queue: mpsc::UnboundedSender<(Branch, Held, Shown)>,
        onward: Arc<Route>,
    },
}

impl Route {
    pub fn room(&self) -> Option<BoxFuture<'static, ()>> {
        match self {
            Self::Client(sink) => sink.room(),
            Self::Muted => None,
            Self::Tapped { onward, .. } => onward.room(),
        }
    }

    fn send(&self, branch: Branch, frame: Frame<'_>, shown: Shown) {
        match self {
            Self::Client(sink) => sink.send(branch, frame),
            Self::Muted => {}
            Self::Tapped { queue, onward } => {
                let Some(held) = Held::of(frame) else { return };
                // After a cancel nobody relays, but what the client saw begin must still end.
                if let Err(mpsc::error::SendError((_, held, _))) = queue.send((branch, held, shown)) {
                    held.if_closing(|frame| onward.send(branch, frame, shown));
                }
            }
        }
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
        callback: &Callback,
        index: usize,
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
                    && withholds(callback, index, chunk).await?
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

async fn withholds(callback: &Callback, index: usize, chunk: Value) -> Result<bool> {
    Ok(callback.ask(json!({ "index": index, "chunk": chunk }).to_string()).await? == "true")
}

/// A frame that owns its data, so that it can wait in a queue.
pub enum Held {
    BranchStart(Branch),
    BranchEnd,
    BlockStart(Id),
    BlockEnd { id: Id, duration_ms: u64, message_count: u64 },
    MessageStart { head: Head, tool_call: Option<(String, String, usize)> },
    Chunk { chunk: Box<Chunk>, aside: bool },
    MessageEnd { head: Head, duration_ms: u64, chunk_count: u64, content: Option<Value> },
}

pub struct Head {
    id: Id,
    kind: Id,
    thread_id: Option<Id>,
}

impl Held {
    fn of(frame: Frame<'_>) -> Option<Self> {
        let head = |id: &str, kind: &str, thread_id: Option<&str>| Head {
            id: id.into(),
            kind: kind.into(),
            thread_id: thread_id.map(Id::from),
        };
        Some(match frame {
            Frame::StreamStart(_) | Frame::StreamEnd(_) => return None,
            Frame::BranchStart { parent } => Self::BranchStart(parent),
            Frame::BranchEnd => Self::BranchEnd,
            Frame::BlockStart { block_id } => Self::BlockStart(block_id.into()),
            Frame::BlockEnd { block_id, duration_ms, message_count } => {
                Self::BlockEnd { id: block_id.into(), duration_ms, message_count }
            }
            Frame::MessageStart { message_id, kind, thread_id, tool_call } => Self::MessageStart {
                head: head(message_id, kind, thread_id),
                tool_call: tool_call.map(|call| (call.id.to_owned(), call.name.to_owned(), call.index)),
            },
            Frame::Token(token) => Self::Chunk { chunk: Box::new(token.to_chunk()), aside: false },
            Frame::Chunk(chunk) => Self::Chunk { chunk: Box::new(chunk.clone()), aside: false },
            Frame::Aside(chunk) => Self::Chunk { chunk: Box::new(chunk.clone()), aside: true },
            Frame::MessageEnd { message_id, kind, thread_id, duration_ms, chunk_count, content } => {
                let head = head(message_id, kind, thread_id);
                Self::MessageEnd { head, duration_ms, chunk_count, content: content.cloned() }
            }
        })
    }

    fn as_frame(&self, hides_content: bool) -> Frame<'_> {
        match self {
            Self::BranchStart(parent) => Frame::BranchStart { parent: *parent },
            Self::BranchEnd => Frame::BranchEnd,
            Self::BlockStart(id) => Frame::BlockStart { block_id: id },
            Self::BlockEnd { id, duration_ms, message_count } => {
                Frame::BlockEnd { block_id: id, duration_ms: *duration_ms, message_count: *message_count }
            }
            Self::MessageStart { head, tool_call } => Frame::MessageStart {
                message_id: &head.id,
                kind: &head.kind,
                thread_id: head.thread_id.as_deref(),
                tool_call: tool_call.as_ref().map(|(id, name, index)| ToolCallStart { id, name, index: *index }),
            },
            Self::Chunk { chunk, aside: false } => Frame::Chunk(chunk),
            Self::Chunk { chunk, aside: true } => Frame::Aside(chunk),
            Self::MessageEnd { head, duration_ms, chunk_count, content } => Frame::MessageEnd {
                message_id: &head.id,
                kind: &head.kind,
                thread_id: head.thread_id.as_deref(),
                duration_ms: *duration_ms,
                chunk_count: *chunk_count,
                content: content.as_ref().filter(|_| !hides_content),
            },
        }
    }

    fn if_closing(&self, send: impl FnOnce(Frame<'_>)) {
        if matches!(self, Self::MessageEnd { .. } | Self::BranchEnd) {
            send(self.as_frame(true));
        }
    }

    fn message_id(&self) -> Option<Id> {
        match self {
            Self::MessageStart { head, .. } | Self::MessageEnd { head, .. } => Some(head.id.clone()),
            Self::Chunk { chunk, .. } => chunk.message_id.clone(),
            Self::BranchStart(_) | Self::BranchEnd | Self::BlockStart(_) | Self::BlockEnd { .. } => None,
        }
    }

    /// As `onChunk` gets it.
    fn as_chunk(&self) -> Option<Value> {
        let event = |name: &str, label: &str, head: &Head, mut data: Value| {
            data["message_id"] = json!(head.id);
            data["type"] = json!(head.kind);
            data["thread_id"] = json!(head.thread_id);
            data["timestamp"] = json!(now_ms());
            json!({ "type": "event", "props": { "event": name, "message": label, "data": data } })
        };
        match self {
            Self::Chunk { chunk, .. } => Some(json!(chunk)),
            Self::MessageStart { head, .. } => Some(event("message_start", "Message started", head, json!({}))),
            Self::MessageEnd { head, duration_ms, chunk_count, content } => {
                let data = json!({
                    "duration_ms": duration_ms, "chunk_count": chunk_count, "status": "completed",
                    "extra": { "content": content },
                });
                Some(event("message_end", "Message completed", head, data))
            }
            Self::BranchStart(_) | Self::BranchEnd | Self::BlockStart(_) | Self::BlockEnd { .. } => None,
        }
    }
}
