//! Tools as the model and hooks see them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::json::well_formed;

/// A tool that is offered to the model. Serialises as OpenAI's `{"type": "function", "function": {…}}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(from = "Wrapped", into = "Wrapped")]
#[ts(as = "Wrapped")]
pub struct ToolSpec {
    pub name: String,
    pub description: Option<String>,
    /// A JSON Schema of the arguments.
    pub parameters: Option<Value>,
    pub strict: Option<bool>,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(expecting = "a tool, as {\"type\": \"function\", \"function\": {…}}")]
#[ts(rename = "WrappedTool")]
struct Wrapped {
    #[serde(rename = "type", default)]
    kind: Kind,
    function: Function,
}

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ToolKind")]
enum Kind {
    #[default]
    Function,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "ToolFunction", optional_fields)]
struct Function {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict: Option<bool>,
}

impl From<Wrapped> for ToolSpec {
    fn from(Wrapped { function: Function { name, description, parameters, strict }, .. }: Wrapped) -> Self {
        Self { name, description, parameters, strict }
    }
}

impl From<ToolSpec> for Wrapped {
    fn from(ToolSpec { name, description, parameters, strict }: ToolSpec) -> Self {
        Self { kind: Kind::Function, function: Function { name, description, parameters, strict } }
    }
}

/// What a tool gave back.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolOutput {
    /// What the model reads.
    pub text: String,
    /// What hooks get: text that is JSON is parsed, and several content items make a list.
    pub value: Value,
    pub is_error: bool,
    /// As `data:` URLs. The text has a note in the place of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<String>,
}

impl ToolOutput {
    pub fn from_text(text: String, is_error: bool) -> Self {
        let value = serde_json::from_str(&well_formed(&text)).unwrap_or_else(|_| text.as_str().into());
        Self { text, value, is_error, images: Vec::new() }
    }

    pub fn failure(text: impl Into<String>) -> Self {
        Self::from_text(text.into(), true)
    }
}

/// One call with its result, as Next sees it in `payload.tools`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(type = "object")]
pub struct ToolResult {
    pub toolcall_id: String,
    pub server: String,
    pub tool: String,
    pub arguments: String,
    pub result: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A call that a model asked for, once it has its result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FinishedCall {
    pub result: ToolResult,
    /// What the model reads.
    pub text: String,
    /// What it is shown after the round's results, as `data:` URLs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<String>,
}
