//! Chat messages, in the shape that OpenAI clients send and hooks see.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;
use schemars::JsonSchema;
use serde::de::{SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::Object;
use crate::json::{self, null_as_default};

/// The `name` that marks a message of [`Message::tool_images`]. No provider is sent it.
const TOOL_IMAGES: &str = "__yao_tool_images";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "CompactString", into = "CompactString")]
pub enum Role {
    System,
    Developer,
    #[default]
    User,
    Assistant,
    Tool,
    /// Passed on as written: providers add roles of their own.
    Other(CompactString),
}

impl Role {
    pub fn as_str(&self) -> &str {
        match self {
            Self::System => "system",
            Self::Developer => "developer",
            Self::User => "user",
            Self::Assistant => "assistant",
            Self::Tool => "tool",
            Self::Other(name) => name,
        }
    }

    /// Whether the message instructs the model, and so is no part of the conversation.
    pub fn instructs(&self) -> bool {
        matches!(self, Self::System | Self::Developer)
    }
}

impl From<CompactString> for Role {
    fn from(name: CompactString) -> Self {
        match name.as_str() {
            "system" => Self::System,
            "developer" => Self::Developer,
            "user" => Self::User,
            "assistant" => Self::Assistant,
            "tool" => Self::Tool,
            _ => Self::Other(name),
        }
    }
}

impl From<Role> for CompactString {
    fn from(role: Role) -> Self {
        role.as_str().into()
    }
}

/// Content is shared, so a clone of a long conversation copies no text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(expecting = "a message with a role and content")]
#[ts(optional_fields)]
pub struct Message {
    #[schemars(with = "String")]
    #[ts(as = "String")]
    pub role: Role,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<Value>")]
    pub content: Option<Content>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool_call_id: Option<String>,
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub tool_calls: Vec<ToolCall>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reasoning_content: Option<String>,
    /// Signed reasoning that a provider wants back, untouched, within a tool loop.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub reasoning_blocks: Vec<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

impl Message {
    pub fn new(role: Role, text: impl Into<Arc<str>>) -> Self {
        Self { role, content: Some(Content::Text(text.into())), ..Self::default() }
    }

    pub fn system(text: impl Into<Arc<str>>) -> Self {
        Self::new(Role::System, text)
    }

    pub fn user(text: impl Into<Arc<str>>) -> Self {
        Self::new(Role::User, text)
    }

    pub fn assistant(text: impl Into<Arc<str>>) -> Self {
        Self::new(Role::Assistant, text)
    }

    pub fn tool(call_id: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        Self { tool_call_id: Some(call_id.into()), ..Self::new(Role::Tool, text) }
    }

    /// The images of a round's results. It has the user's role, as providers take images in no other.
    pub fn tool_images(parts: Vec<Part>) -> Self {
        Self { content: Some(Content::Parts(parts.into())), name: Some(TOOL_IMAGES.into()), ..Self::default() }
    }

    pub fn is_tool_images(&self) -> bool {
        self.name.as_deref() == Some(TOOL_IMAGES)
    }

    pub fn has_media(&self) -> bool {
        matches!(&self.content, Some(Content::Parts(parts)) if parts.iter().any(|part| part.text().is_none()))
    }

    /// What a model reads in place of a message that was refused. A call must keep a result.
    pub fn in_place_of_refused(&self) -> Option<Self> {
        let note = "[This result is left out, because the model's provider refused it.]";
        self.tool_call_id.as_deref().map(|id| Self::tool(id, note))
    }

    /// Whether it holds the user's own words, and so begins a turn.
    pub fn is_from_user(&self) -> bool {
        self.role == Role::User && !self.is_tool_images()
    }

    /// The content's text, with the parts of multi-part content on lines of their own.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.content {
            None => "".into(),
            Some(Content::Text(text)) => Cow::Borrowed(text),
            Some(Content::Parts(parts)) => parts.iter().filter_map(Part::text).collect::<Vec<_>>().join("\n").into(),
        }
    }

    /// About how many bytes it takes as JSON.
    pub fn size(&self) -> usize {
        self.plain_text().map_or_else(|| json::length(self), str::len)
    }

    /// The text, if the message has nothing else but its role.
    pub fn plain_text(&self) -> Option<&str> {
        let Self { role: _, content, name, tool_call_id, tool_calls, reasoning_content, reasoning_blocks, refusal } =
            self;
        let bare = [name, tool_call_id, reasoning_content, refusal].iter().all(|field| field.is_none());
        match content {
            Some(Content::Text(text)) if bare && tool_calls.is_empty() && reasoning_blocks.is_empty() => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Content {
    Text(Arc<str>),
    Parts(Arc<[Part]>),
}

impl Content {
    /// A lone text is that text, so that a hook reads the same whichever protocol brought it.
    pub fn of_parts(parts: Vec<Part>) -> Self {
        match parts.as_slice() {
            [Part::Text { text }] => Self::Text(text.as_str().into()),
            _ => Self::Parts(parts.into()),
        }
    }
}

// By hand, because `untagged` would buffer the whole value and lose the path of an error inside it.
impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrParts;

        impl<'de> Visitor<'de> for TextOrParts {
            type Value = Content;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a string or a list of content parts")
            }

            fn visit_str<E>(self, text: &str) -> Result<Content, E> {
                Ok(Content::Text(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<Content, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(parts)).map(|parts: Vec<Part>| Content::Parts(parts.into()))
            }
        }

        deserializer.deserialize_any(TextOrParts)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", expecting = "a content part with a type")]
pub enum Part {
    Text { text: String },
    Refusal { refusal: String },
    ImageUrl { image_url: ImageUrl },
    InputAudio { input_audio: AudioInput },
    File { file: FileInput },
    Data { data: Value },
}

impl Part {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text { text } => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with a url")]
pub struct ImageUrl {
    pub url: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AudioInput {
    pub data: String,
    pub format: String,
}

/// Yao names a file by `url`; OpenAI by `file_data` or `file_id`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileInput {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_data: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filename: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct ToolCall {
    pub id: String,
    #[serde(rename = "type", default = "function_kind")]
    #[ts(as = "Option<_>", optional)]
    pub kind: String,
    pub function: FunctionCall,
    /// Fields of the provider's own, such as a thought signature, which it wants back.
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Object,
}

impl ToolCall {
    pub fn new(id: impl Into<String>, name: impl Into<String>, arguments: impl Into<String>) -> Self {
        let function = FunctionCall { name: name.into(), arguments: arguments.into() };
        Self { id: id.into(), kind: function_kind(), function, extra: Object::new() }
    }
}

fn function_kind() -> String {
    "function".into()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct FunctionCall {
    pub name: String,
    /// JSON text as the model wrote it, which may be malformed.
    #[serde(default)]
    pub arguments: String,
}
