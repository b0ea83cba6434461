//! The shape of a streamed chunk, which a whole completion fits too. Its texts borrow from the event.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use yao_types::{Object, Usage};

use crate::wire::Text;

#[derive(Deserialize)]
pub struct Chunk<'a> {
    #[serde(borrow)]
    pub id: Option<Text<'a>>,
    #[serde(borrow)]
    pub model: Option<Text<'a>>,
    pub created: Option<f64>,
    #[serde(borrow, default, rename = "choices", deserialize_with = "first_choice")]
    pub choice: Option<Choice<'a>>,
    pub usage: Option<Box<WireUsage>>,
    pub error: Option<Box<Value>>,
    /// Random padding, which hides the length of a token.
    #[serde(borrow)]
    pub obfuscation: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct Choice<'a> {
    pub index: Option<u64>,
    /// Boxed, since each level of the parser would copy it, for every token.
    #[serde(borrow)]
    pub delta: Option<Box<Piece<'a>>>,
    /// In place of `delta`, when the reply is not streamed.
    #[serde(borrow)]
    pub message: Option<Box<Piece<'a>>>,
    #[serde(borrow)]
    pub finish_reason: Option<Text<'a>>,
    pub error: Option<Box<Value>>,
}

#[derive(Deserialize)]
pub struct Piece<'a> {
    #[serde(borrow)]
    pub content: Option<Content<'a>>,
    #[serde(borrow)]
    pub reasoning_content: Option<Text<'a>>,
    #[serde(borrow)]
    pub reasoning: Option<Text<'a>>,
    pub reasoning_details: Option<Vec<Object>>,
    #[serde(borrow)]
    pub refusal: Option<Text<'a>>,
    pub audio: Option<Audio>,
    pub tool_calls: Option<Vec<Call>>,
}

pub enum Content<'a> {
    Text(Cow<'a, str>),
    /// Mistral's reasoning models send a list.
    Parts(Vec<ContentPart>),
}

#[derive(Deserialize)]
pub struct ContentPart {
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub thinking: Vec<ContentPart>,
}

#[derive(Deserialize)]
pub struct Audio {
    pub transcript: Option<String>,
}

#[derive(Deserialize)]
pub struct Call {
    pub index: Option<i64>,
    pub id: Option<String>,
    #[serde(rename = "type")]
    _kind: Option<serde::de::IgnoredAny>,
    pub function: Option<Function>,
    #[serde(flatten)]
    pub extra: Object,
}

#[derive(Default, Deserialize)]
pub struct Function {
    pub name: Option<String>,
    /// JSON text by the protocol, but an object from some servers.
    #[serde(default)]
    pub arguments: Value,
}

#[derive(Deserialize)]
pub struct WireUsage {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
    total_tokens: Option<u64>,
    prompt_tokens_details: Option<Object>,
    completion_tokens_details: Option<Object>,
}

impl WireUsage {
    /// `None` for the placeholder of zeros that some servers put in every chunk.
    pub fn into_usage(self) -> Option<Usage> {
        let (prompt_tokens, completion_tokens) = (self.prompt_tokens.unwrap_or(0), self.completion_tokens.unwrap_or(0));
        let total_tokens = self.total_tokens.unwrap_or(0).max(prompt_tokens.saturating_add(completion_tokens));
        let Self { prompt_tokens_details, completion_tokens_details, .. } = self;
        let usage = Usage {
            prompt_tokens,
            completion_tokens,
            total_tokens,
            prompt_tokens_details,
            completion_tokens_details,
            connector: None,
        };
        (total_tokens > 0).then_some(usage)
    }
}

/// With `n` above 1 the choices take turns in the stream. Choice 0 is the reply.
fn first_choice<'de: 'a, 'a, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Choice<'a>>, D::Error> {
    struct First;

    impl<'de> Visitor<'de> for First {
        type Value = Option<Choice<'de>>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list of choices")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(None)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut choices: A) -> Result<Self::Value, A::Error> {
            let mut first = None;
            while let Some(choice) = choices.next_element::<Choice>()? {
                if first.is_none() && choice.index.unwrap_or(0) == 0 {
                    first = Some(choice);
                }
            }
            Ok(first)
        }
    }

    deserializer.deserialize_any(First)
}

// By hand, because `untagged` would buffer every token.
impl<'de: 'a, 'a> Deserialize<'de> for Content<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrParts;

        impl<'de> Visitor<'de> for TextOrParts {
            type Value = Content<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a string or a list of content parts")
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
                Ok(Content::Text(text.into()))
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Content::Text(text.to_owned().into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(parts)).map(Content::Parts)
            }
        }

        deserializer.deserialize_any(TextOrParts)
    }
}
