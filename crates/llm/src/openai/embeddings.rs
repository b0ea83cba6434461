//! The embeddings request and its response.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::{Connector, Usage};

use super::chunk::WireUsage;
use crate::failure::Failure;

/// A connector's options for chats, and a key that would make the vectors unreadable.
const NOT_FOR_EMBEDDINGS: [&str; 6] =
    ["temperature", "max_tokens", "max_completion_tokens", "thinking", "stream_options", "encoding_format"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Embeddings {
    /// One for each text, in order.
    pub vectors: Vec<Vec<f32>>,
    /// `None` if the provider reported none.
    pub usage: Option<Usage>,
}

impl Embeddings {
    pub(crate) fn append(&mut self, batch: Self) {
        self.vectors.extend(batch.vectors);
        if let Some(usage) = batch.usage {
            self.usage.get_or_insert_default().add(&usage);
        }
    }
}

#[derive(Deserialize)]
struct Response {
    #[serde(default)]
    data: Vec<Embedding>,
    /// Untyped, so that a usage in an odd form does not cost the vectors.
    #[serde(default)]
    usage: Value,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Embedding {
    index: Option<usize>,
    embedding: Vec<f32>,
}

pub fn request_body(connector: &Connector, texts: &[String]) -> String {
    let is_sent = |name: &str| {
        let is_listed = connector.supported_params.as_ref().is_none_or(|listed| listed.contains_key(name));
        name == "dimensions" || (is_listed && !NOT_FOR_EMBEDDINGS.contains(&name))
    };
    let mut body = json!({ "model": connector.model, "input": texts });
    for (name, value) in connector.defaults.iter().filter(|(name, _)| is_sent(name)) {
        body[name] = value.clone();
    }
    body.to_string()
}

pub fn read(json: &str, expected: usize) -> Result<Embeddings, Failure> {
    let Response { mut data, usage, error } = serde_json::from_str(json).map_err(|error| Failure::malformed(&error))?;
    if let Some(error) = error {
        return Err(Failure::reported(&error));
    }
    data.retain(|item| !item.embedding.is_empty());
    if data.len() != expected {
        return Err(Failure::permanent(format!("the provider gave {} embeddings for {expected} texts", data.len())));
    }
    data.sort_by_key(|item| item.index);
    Ok(Embeddings {
        vectors: data.into_iter().map(|item| item.embedding).collect(),
        usage: WireUsage::deserialize(usage).ok().and_then(WireUsage::into_usage),
    })
}
