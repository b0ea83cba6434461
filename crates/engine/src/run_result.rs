//! How a run ended, after all its delegates.

use serde_json::Value;
use yao_agent_loop::Ask;
use yao_types::{Completion, CreateResult, Error, ErrorKind, Response, ToolCall, ToolResult};

use crate::extract::extract_json;
use crate::request_state::RequestState;

#[derive(Default)]
pub struct RunResult {
    pub assistant_id: String,
    pub create: Option<Box<CreateResult>>,
    pub next: Option<Value>,
    pub completion: Option<Completion>,
    pub tools: Vec<ToolResult>,
    pub client_calls: Vec<ToolCall>,
    /// If there are any, the run has only paused.
    pub waiting: Vec<Ask>,
}

impl RunResult {
    pub fn into_response(self, request: &RequestState) -> Response {
        Response {
            request_id: request.id_in_scripts.clone(),
            context_id: request.id_in_scripts.clone(),
            trace_id: request.trace_id.clone(),
            chat_id: request.chat_id.clone(),
            assistant_id: self.assistant_id,
            create: self.create,
            next: self.next,
            completion: self.completion,
            tools: self.tools,
        }
    }

    /// What a helper gave as Next's `data`, which may be JSON text and may be wrapped in `data` once more.
    pub fn data(&self) -> Option<Value> {
        let value = match self.next.as_ref()? {
            Value::String(text) => extract_json(text)?,
            other => other.clone(),
        };
        Some(value.get("data").filter(|inner| inner.is_object()).cloned().unwrap_or(value))
    }

    /// That, or else the JSON in its model's answer.
    pub fn data_or_answer(&self) -> Option<Value> {
        self.data().or_else(|| extract_json(&self.completion.as_ref()?.content))
    }
}

/// A request that was told to come back later has not begun.
pub fn has_begun(error: Option<&Error>) -> bool {
    error.is_none_or(|error| !matches!(error.kind, ErrorKind::Overloaded | ErrorKind::QuotaExceeded))
}
