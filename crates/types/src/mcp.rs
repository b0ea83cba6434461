//! MCP servers, with their variables expanded.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Object, Secret, json::null_as_default};

/// A server whose tools an assistant offers to the model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with a server_id")]
pub struct McpSelection {
    pub server_id: String,
    /// Empty means every tool.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<String>,
    /// Accepted, with no effect.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub resources: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct McpServer {
    pub id: String,
    /// The name and version given in the handshake.
    pub name: String,
    pub version: String,
    /// Covers each call, and connecting.
    pub timeout: Duration,
    pub transport: McpTransport,
    /// The keys within its headers and its variables, which the server may echo.
    pub secrets: Vec<Secret>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum McpTransport {
    Stdio {
        command: String,
        arguments: Vec<String>,
        env: BTreeMap<String, Secret>,
        directory: PathBuf,
    },
    /// Streamable HTTP. The token is among the `headers`.
    Http {
        url: String,
        headers: BTreeMap<String, Secret>,
    },
    /// No server: each tool is a function in the app's scripts.
    Process(ProcessServer),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ProcessServer {
    pub tools: Vec<ProcessTool>,
    pub resources: Vec<ProcessResource>,
    pub prompts: Vec<ProcessPrompt>,
    /// By name, why a resource or a prompt that the server declares did not load.
    pub unusable_resources: BTreeMap<String, String>,
    pub unusable_prompts: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ProcessTool {
    pub name: String,
    /// Such as `scripts.crm.Find`.
    pub process: String,
    pub description: Option<String>,
    /// Without `x-process-args`.
    pub input_schema: Value,
    /// `x-process-args`. Empty means the arguments object alone.
    pub process_args: Vec<Value>,
    /// Each `{name?, input, output, metadata?}`.
    pub samples: Vec<Object>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ProcessResource {
    pub name: String,
    pub process: String,
    /// May hold `{param}`.
    pub uri: String,
    pub description: Option<String>,
    pub mime_type: Option<String>,
    /// `x-process-args`. Empty means the URI alone.
    pub process_args: Vec<Value>,
    pub samples: Vec<Object>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ProcessPrompt {
    pub name: String,
    pub description: Option<String>,
    /// Each `{role, content}`, as MCP has them. `{{arg}}` is filled in.
    pub messages: Vec<Value>,
    /// Each `{name, description?, required?}`.
    pub arguments: Vec<Object>,
}
