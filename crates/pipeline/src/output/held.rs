//! A frame that owns its data, so that it can wait in a queue.

use serde_json::{Value, json};
use yao_types::{Branch, Chunk, Frame, Id, ToolCallStart, now_ms};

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
    pub fn of(frame: Frame<'_>) -> Option<Self> {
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

    pub fn as_frame(&self, hides_content: bool) -> Frame<'_> {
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

    pub fn if_closing(&self, send: impl FnOnce(Frame<'_>)) {
        if matches!(self, Self::MessageEnd { .. } | Self::BranchEnd) {
            send(self.as_frame(true));
        }
    }

    pub fn message_id(&self) -> Option<Id> {
        match self {
            Self::MessageStart { head, .. } | Self::MessageEnd { head, .. } => Some(head.id.clone()),
            Self::Chunk { chunk, .. } => chunk.message_id.clone(),
            Self::BranchStart(_) | Self::BranchEnd | Self::BlockStart(_) | Self::BlockEnd { .. } => None,
        }
    }

    /// As `onChunk` gets it.
    pub fn as_chunk(&self) -> Option<Value> {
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
