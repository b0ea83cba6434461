//! What happened in a request, as a tree of timed steps.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Object, PricedUsage};

/// A trace is a list of spans, each after its parent. The first is the root run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// Its position in the list.
    pub id: usize,
    pub parent: Option<usize>,
    pub kind: SpanKind,
    /// The assistant, hook, model or tool, or a node's label.
    pub name: String,
    /// Microseconds since the request began.
    pub start_us: u64,
    pub duration_us: u64,
    /// A hook's arguments, a model's request as it was sent, a tool's arguments.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub input: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub output: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Of what a script threw here, even if the run went on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stack: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<PricedUsage>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<LogLine>,
    /// A model span has `connector`, `protocol` and `position`; a tool span `server` and `call_id`.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub attributes: Object,
    /// What is missing from it. The root's also counts what happened inside spans that are missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut: Option<Box<Cut>>,
}

/// What a trace had no room for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub spans: usize,
    /// Log lines and `ctx.trace` values.
    pub logs: usize,
    /// Of the model calls among the spans.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<PricedUsage>,
}

impl Cut {
    pub fn add(&mut self, more: &Self) {
        self.spans += more.spans;
        self.logs += more.logs;
        if let Some(usage) = &more.usage {
            self.usage.get_or_insert_default().add(usage);
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SpanStart {
    /// Spans count from 0, in the order in which they start.
    pub span: usize,
    pub parent: Option<usize>,
    pub kind: SpanKind,
    pub name: String,
    /// Microseconds since the request began.
    pub at_us: u64,
    pub input: Value,
}

/// Something more about a span. An output or an error replaces an earlier one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SpanNote {
    pub span: usize,
    /// For a span that began before its input was known.
    #[serde(skip)]
    pub input: Option<Value>,
    pub output: Option<Value>,
    pub error: Option<String>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub attributes: Object,
    pub log: Option<LogLine>,
    #[serde(skip)]
    pub stack: Option<String>,
    /// Adds to what has been cut so far.
    #[serde(skip)]
    pub cut: Option<Box<Cut>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpanKind {
    Run,
    /// One step of a workflow.
    Step,
    Hook,
    Model,
    Embedding,
    Tool,
    Search,
    Fetch,
    /// Made by a hook, through `ctx.trace`.
    Node,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LogLine {
    pub level: LogLevel,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
}
