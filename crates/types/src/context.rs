//! Who is asking, and how.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Object;

/// `ctx.authorized`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[ts(type = "object")]
pub struct Identity {
    pub client_id: String,
    /// Owns the chats, memory and runs that the request makes. Never empty.
    pub user_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tenant_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// Always empty. Hooks written for Yao read into it.
    pub constraints: Object,
}

impl Identity {
    /// Everyone, on a server without `auth` and on the command line.
    pub fn local() -> Self {
        let local = || "local".to_owned();
        Self { client_id: local(), user_id: local(), team_id: Some(local()), ..Self::default() }
    }
}

/// `ctx.client`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[ts(type = "object")]
pub struct Client {
    #[serde(rename = "type")]
    pub kind: String,
    pub user_agent: String,
    pub ip: String,
}

/// The wire format that the client asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Accept {
    #[default]
    Standard,
    CuiWeb,
    CuiNative,
    CuiDesktop,
}

/// Steps that a run leaves out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "an object of booleans")]
pub struct Skip {
    pub history: bool,
    pub output: bool,
    pub search: bool,
    pub keyword: bool,
    pub content_parsing: bool,
    pub trace: bool,
}

/// Who decides what the earlier turns of a chat were.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HistoryOwner {
    /// The store does, and a request may hold only its new message.
    #[default]
    Server,
    /// A front end that sends the whole conversation each time.
    Client,
}
