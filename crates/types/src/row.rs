//! One message as a chat stores it.

use serde::Serialize;

use crate::{Object, Role};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Row {
    pub message_id: String,
    pub role: Role,
    #[serde(rename = "type")]
    pub kind: String,
    pub props: Object,
    /// Whether the row is part of the history that a model sees. Others take no room in the window.
    #[serde(skip)]
    pub replayed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assistant_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Object>,
}
