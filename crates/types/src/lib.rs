//! The vocabulary that every other crate shares: messages, events, hook results and errors. No I/O.

mod activity;
pub mod answer;
mod approval;
mod cause;
mod chunk;
mod completion;
mod connector;
mod context;
mod data_url;
mod diagnostic;
mod error;
mod event;
mod hook;
mod id;
pub mod json;
mod limits;
pub mod long_numbers;
mod mcp;
mod message;
mod model_call;
mod omission;
mod permissions;
mod props;
mod quota;
mod recorded;
mod row;
mod sampling;
mod search;
mod stream;
mod suggest;
mod tool;
mod trace;
mod usage;

pub use activity::{Activity, Busy};
pub use approval::{Approval, ApprovalNeed, Decided, Decision};
pub use cause::{causes, root_cause};
pub use chunk::{Chunk, ChunkMetadata, DeltaAction};
pub use completion::{Completion, FinishReason};
pub use connector::{Api, AuthMode, Capabilities, Connector, ParamRule, Protocol, Secret, is_public_header};
pub use context::{Accept, Client, HistoryOwner, Identity, Skip};
pub use data_url::DataUrl;
pub use diagnostic::{Diagnostic, Place, Severity};
pub use error::{Error, ErrorKind, Exception, ProviderFault, Result};
pub use event::{Audience, Body, Branch, Reader, Refuser, Room, RunEvent};
pub use hook::{CreateResult, Delegate, NextResult, Response, RunOptions, Uses};
pub use id::{Id, new_uuid};
pub use limits::{Limit, LimitOverrides, Limits};
pub use mcp::{McpSelection, McpServer, McpTransport, ProcessPrompt, ProcessResource, ProcessServer, ProcessTool};
pub use message::{AudioInput, Content, FileInput, FunctionCall, ImageUrl, Message, Part, Role, ToolCall};
pub use model_call::{ChatRequest, Delta, Listener, Pause, Thought};
pub use omission::{Omission, Omitted};
pub use permissions::{Grant, Permissions};
pub use quota::{Per, Period, Quota};
pub use recorded::{Action, ActionKind, ActionPlace, RecordedAnswer};
pub use row::{Attachment, ChatChange, EarlierRows, PastRow, ResultStatus, Row, Unfinished};
pub use sampling::{Audio, Sampling};
pub use search::{Reference, SearchChoice, SearchIntent, SearchItem, SearchQuery};
pub use stream::{
    AssistantCard, MessageEnd, MessageHead, MessageStart, RunStatus, StartedCall, Status, StreamEnd, StreamStart,
    Token, TokenKind, ToolCallStart,
};
pub use suggest::{did_you_mean, nearest, unknown_name};
pub use tool::{FinishedCall, ToolOutput, ToolResult, ToolSpec};
pub use trace::{Cut, LogLevel, LogLine, Span, SpanKind, SpanNote, SpanStart};
pub use usage::{Price, PricedUsage, Usage, rounded};

/// A JSON object whose keys are the user's own: metadata, props, tool arguments.
pub type Object = serde_json::Map<String, serde_json::Value>;

/// Unix time in milliseconds.
pub fn now_ms() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}

fn is_false(flag: &bool) -> bool {
    !flag
}
