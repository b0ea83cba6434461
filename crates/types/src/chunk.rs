//! A message, or a change to one, as hooks write it and CUI clients read it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Id, Object, is_false, json::null_as_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(expecting = "a string or a message with a type")]
#[ts(optional_fields = nullable)]
pub struct Chunk {
    #[serde(rename = "type")]
    #[schemars(with = "String")]
    #[ts(as = "String")]
    pub kind: Id,
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "Object::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub props: Object,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>")]
    pub chunk_id: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>")]
    pub message_id: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>")]
    pub block_id: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>")]
    pub thread_id: Option<Id>,
    #[serde(default, skip_serializing_if = "is_false")]
    #[ts(as = "Option<_>", optional)]
    pub delta: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delta_path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delta_action: Option<DeltaAction>,
    #[serde(default, skip_serializing_if = "is_false")]
    #[ts(as = "Option<_>", optional)]
    pub type_change: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metadata: Option<ChunkMetadata>,
}

impl Chunk {
    pub fn new<const N: usize>(kind: &str, props: [(&str, Value); N]) -> Self {
        let props = props.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self { kind: kind.into(), props, ..Self::default() }
    }

    pub fn text(content: impl Into<String>) -> Self {
        Self::new("text", [("content", content.into().into())])
    }

    /// The string prop of that name.
    pub fn prop(&self, name: &str) -> Option<&str> {
        self.props.get(name)?.as_str()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum DeltaAction {
    #[default]
    Append,
    Replace,
    Merge,
    Set,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(type = "object")]
pub struct ChunkMetadata {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_id: Option<String>,
}
