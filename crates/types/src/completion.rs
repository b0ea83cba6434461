//! One whole reply of a model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Content, Message, Role, ToolCall, Usage};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[ts(type = "object")]
pub struct Completion {
    pub id: String,
    pub object: String,
    pub created: i64,
    pub model: String,
    #[schemars(with = "String")]
    pub role: Role,
    pub content: String,
    pub finish_reason: FinishReason,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning_content: Option<String>,
    /// See [`Message::reasoning_blocks`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasoning_blocks: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// The one that answered, if the one that was asked has fallbacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
}

impl Default for Completion {
    fn default() -> Self {
        Self {
            id: String::new(),
            object: "chat.completion".into(),
            created: 0,
            model: String::new(),
            role: Role::Assistant,
            content: String::new(),
            finish_reason: FinishReason::Stop,
            tool_calls: Vec::new(),
            reasoning_content: None,
            reasoning_blocks: Vec::new(),
            refusal: None,
            usage: None,
            connector: None,
        }
    }
}

impl Completion {
    /// The reply as the next request of a tool loop sends it back.
    pub fn to_message(&self) -> Message {
        let has_content = !self.content.is_empty() || self.tool_calls.is_empty();
        Message {
            role: Role::Assistant,
            content: has_content.then(|| Content::Text(self.content.as_str().into())),
            tool_calls: self.tool_calls.clone(),
            reasoning_content: self.reasoning_content.clone(),
            reasoning_blocks: self.reasoning_blocks.clone(),
            ..Message::default()
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FinishReason {
    #[default]
    Stop,
    Length,
    ToolCalls,
    ContentFilter,
}

impl FinishReason {
    /// Whether the reply was ended by something other than the model.
    pub fn is_stopped(self) -> bool {
        matches!(self, Self::Length | Self::ContentFilter)
    }
}
