//! The JSON body of a completion request.

use serde::Deserialize;
use yao_types::json::null_as_default;
use yao_types::{Error, Message, Object, Result, Sampling, Skip, ToolSpec};

use super::refuse_parts;
use crate::body::{malformed, parse, text};

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `model` and `messages`")]
pub struct Payload {
    #[serde(deserialize_with = "null_as_default")]
    pub messages: Vec<Message>,
    pub model: Option<String>,
    pub metadata: Option<Object>,
    pub route: Option<String>,
    pub skip: Option<Skip>,
    pub replace_from: Option<MessageId>,
    #[serde(deserialize_with = "null_as_default")]
    pub stream: bool,
    #[serde(deserialize_with = "null_as_default")]
    pub background: bool,
    #[serde(deserialize_with = "null_as_default")]
    pub stream_options: StreamOptions,
    #[serde(deserialize_with = "null_as_default")]
    pub tools: Vec<ToolSpec>,
    #[serde(flatten)]
    pub sampling: Sampling,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct StreamOptions {
    #[serde(deserialize_with = "null_as_default")]
    pub include_usage: bool,
}

/// The `id` of a listed message, which a client may have kept as text.
#[derive(Deserialize)]
#[serde(untagged, expecting = "the `id` of one of the chat's messages")]
pub enum MessageId {
    Number(i64),
    Text(String),
}

impl MessageId {
    pub fn number(self) -> Result<i64> {
        match self {
            Self::Number(id) => Ok(id),
            Self::Text(id) => id.parse().map_err(|_| {
                Error::not_found(
                    "`replace_from`: this chat has no such message; give the number that is listed as its `id`",
                )
            }),
        }
    }
}

impl Payload {
    /// The body may be empty, since the query can hold the messages.
    pub fn parse(body: &[u8]) -> Result<Self> {
        let body = text(body)?;
        if body.trim_start().is_empty() {
            return Ok(Self::default());
        }
        let payload: Self = parse(body).map_err(|cause| {
            // `flatten` forgets the name of a field that is wrong, and reading those fields alone finds it.
            let named = parse::<Sampling>(body).err().filter(|cause| cause.starts_with("field "));
            malformed(named.unwrap_or(cause))
        })?;
        refuse_parts(&payload.messages, body)?;
        Ok(payload)
    }
}
