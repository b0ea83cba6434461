//! What a client's stream is made of: its start, its messages and tokens, and its end.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Approval, Chunk, Error, ErrorKind, FinishReason, Id, Object, PricedUsage, ToolCall, ToolResult};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StreamStart {
    pub request_id: String,
    pub chat_id: String,
    pub trace_id: String,
    pub assistant: AssistantCard,
    pub metadata: Object,
}

/// An assistant as clients show it, translated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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

/// Which message starts or ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MessageHead {
    pub message_id: Id,
    #[serde(rename = "type")]
    pub kind: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread_id: Option<Id>,
}

impl MessageHead {
    pub fn of(chunk: &Chunk) -> Self {
        let Chunk { message_id, kind, thread_id, .. } = chunk;
        Self { message_id: message_id.clone().unwrap_or_default(), kind: kind.clone(), thread_id: thread_id.clone() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MessageStart {
    pub head: MessageHead,
    pub assistant_id: Id,
    /// Set if a model wrote the message.
    pub connector: Option<Id>,
    pub tool_call: Option<ToolCallStart>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolCallStart {
    pub id: Id,
    pub name: Id,
    pub index: usize,
    /// Whether `expose_tools` keeps it from clients.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub is_hidden: bool,
}

/// A model's call to a tool of the host's, as clients show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StartedCall {
    pub call_id: String,
    /// Its own name, without its server's.
    pub tool: String,
    pub server: Option<String>,
    /// JSON text.
    pub arguments: String,
}

/// For a call that has its result without having started.
impl From<&ToolResult> for StartedCall {
    fn from(ToolResult { toolcall_id, server, tool, arguments, .. }: &ToolResult) -> Self {
        let server = Some(server.clone()).filter(|server| !server.is_empty());
        Self { call_id: toolcall_id.clone(), tool: tool.clone(), server, arguments: arguments.clone() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: Cow<'a, str>,
    /// The number in the chunk's id: 7 for `C7`.
    pub chunk: u64,
    pub message_id: Cow<'a, str>,
    pub thread_id: Option<Cow<'a, str>>,
}

impl Token<'_> {
    pub fn to_chunk(&self) -> Chunk {
        Chunk {
            chunk_id: Some(compact_str::format_compact!("C{}", self.chunk)),
            message_id: Some(Id::new(&self.message_id)),
            thread_id: self.thread_id.as_ref().map(Id::new),
            delta: true,
            ..Chunk::new(self.kind.as_str(), [("content", self.text.as_ref().into())])
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MessageEnd<'a> {
    pub head: MessageHead,
    pub duration_ms: u64,
    pub chunk_count: u64,
    /// The message's final `props.content`.
    pub content: Option<Cow<'a, Value>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StreamEnd {
    pub request_id: String,
    pub trace_id: String,
    pub duration_ms: u64,
    pub error: Option<Error>,
    /// Whether a hook or a tool ran, so that sending the request again could repeat a side effect.
    pub acted: bool,
    /// The sum over every model call of the request; `None` if none used anything.
    pub usage: Option<PricedUsage>,
    pub metadata: Object,
    pub finish_reason: FinishReason,
    /// Calls to the request's own tools, which the client must run.
    pub client_calls: Vec<ToolCall>,
    /// Next's `data`.
    pub next: Option<Value>,
    /// If there are any, only the reply has ended: the run waits for these.
    pub approvals: Vec<Approval>,
}

impl StreamEnd {
    pub fn is_pause(&self) -> bool {
        !self.approvals.is_empty()
    }

    pub fn status(&self) -> Status {
        Status::of(self.error.as_ref())
    }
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
            Some(error) if error.kind == ErrorKind::Cancelled => Self::Cancelled,
            Some(_) => Self::Error,
        }
    }
}

/// Where a run stands that can be read from the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    InProgress,
    Waiting,
    Completed,
    Failed,
    Cancelled,
}

impl RunStatus {
    pub fn after(end: &StreamEnd) -> Self {
        if end.error.is_none() && end.is_pause() { Self::Waiting } else { Self::of(end.error.as_ref()) }
    }

    /// Of a run that has ended.
    pub fn of(failure: Option<&Error>) -> Self {
        match Status::of(failure) {
            Status::Completed => Self::Completed,
            Status::Cancelled => Self::Cancelled,
            Status::Error => Self::Failed,
        }
    }

    pub fn has_ended(self) -> bool {
        !matches!(self, Self::InProgress | Self::Waiting)
    }
}
