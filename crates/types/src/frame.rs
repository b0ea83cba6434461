//! The one stream that a request emits. Every wire format, and the terminal, is a fold over it.

use std::future::Future;
use std::pin::Pin;

use serde::Serialize;
use serde_json::Value;

use crate::{Chunk, Error, FinishReason, Object, ToolCall, Usage};

/// A short string that needs no allocation: `M1`, `C12`, `text`.
pub type Id = compact_str::CompactString;

/// One line of work within a request. Each member of an `All`, `Any`, `Race` or `parallel` has its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Branch(pub u32);

impl Branch {
    pub const MAIN: Self = Self(0);
}

/// Frames borrow, so that a token travels from the provider's buffer to the client's with no allocation.
#[derive(Debug, Clone, Copy)]
pub enum Frame<'a> {
    /// Always the first frame.
    StreamStart(&'a StreamStart),
    /// The frame's branch begins, inside `parent`.
    BranchStart {
        parent: Branch,
    },
    BranchEnd,
    BlockStart {
        block_id: &'a str,
    },
    BlockEnd {
        block_id: &'a str,
        duration_ms: u64,
        message_count: u64,
    },
    MessageStart {
        message_id: &'a str,
        kind: &'a str,
        thread_id: Option<&'a str>,
        tool_call: Option<ToolCallStart<'a>>,
    },
    /// A piece of a model's text or reasoning: an appending delta.
    Token(Token<'a>),
    /// Anything else that a message is made of: what a hook sent, or a piece of a tool call.
    Chunk(&'a Chunk),
    /// Like `Chunk`, for work in progress that is no part of the answer, such as a workflow's earlier steps.
    /// Only CUI clients see it.
    Aside(&'a Chunk),
    MessageEnd {
        message_id: &'a str,
        kind: &'a str,
        thread_id: Option<&'a str>,
        duration_ms: u64,
        chunk_count: u64,
        /// The message's final `props.content`.
        content: Option<&'a Value>,
    },
    /// Always the last frame. It comes after the turn is stored, and after a failure too.
    StreamEnd(&'a StreamEnd),
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The number in the chunk's id: 7 for `C7`.
    pub chunk: u64,
    pub message_id: &'a str,
    pub thread_id: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Text,
    Thinking,
}

impl TokenKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Thinking => "thinking",
        }
    }
}

impl Token<'_> {
    pub fn to_chunk(&self) -> Chunk {
        Chunk {
            chunk_id: Some(compact_str::format_compact!("C{}", self.chunk)),
            message_id: Some(self.message_id.into()),
            thread_id: self.thread_id.map(Id::from),
            delta: true,
            ..Chunk::new(self.kind.as_str(), [("content", self.text.into())])
        }
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct ToolCallStart<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub index: usize,
}

#[derive(Debug, Clone, Default)]
pub struct StreamStart {
    pub request_id: String,
    pub chat_id: String,
    pub trace_id: String,
    pub assistant: AssistantCard,
    pub metadata: Object,
}

/// An assistant as clients show it, translated.
#[derive(Debug, Clone, Default, Serialize)]
pub struct AssistantCard {
    pub assistant_id: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avatar: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct StreamEnd {
    pub request_id: String,
    pub trace_id: String,
    pub duration_ms: u64,
    pub error: Option<Error>,
    /// Whether a hook or a tool ran, so that sending the request again could repeat a side effect.
    pub acted: bool,
    /// The sum over every model call of the request; `None` if there was none that reported usage.
    pub usage: Option<Usage>,
    pub metadata: Object,
    pub finish_reason: FinishReason,
    /// Calls to the request's own tools, which the client must run.
    pub client_calls: Vec<ToolCall>,
    /// Next's `data`.
    pub next: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Completed,
    Cancelled,
    Error,
}

impl Status {
    pub fn of(failure: Option<&Error>) -> Self {
        match failure {
            None => Self::Completed,
            Some(error) if error.kind == crate::ErrorKind::Cancelled => Self::Cancelled,
            Some(_) => Self::Error,
        }
    }
}

impl StreamEnd {
    pub fn status(&self) -> Status {
        Status::of(self.error.as_ref())
    }
}

/// Where a request's frames go. Calls come from several threads, but never two `send`s at once.
pub trait Sink: Send + Sync {
    /// Takes a frame. It never waits and never drops one: back-pressure is [`Sink::room`].
    fn send(&self, branch: Branch, frame: Frame<'_>);

    /// `None` while the reader keeps up. Otherwise a future that ends once it has caught up, or has left.
    fn room(&self) -> Option<Pin<Box<dyn Future<Output = ()> + Send>>> {
        None
    }
}
