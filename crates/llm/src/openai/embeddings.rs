//! The embeddings request and its response.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::{Connector, Usage};

use super::chunk::WireUsage;
use crate::failure::Failure;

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
    let mut body = json!({ "model": connector.model, "input": texts });
    if let Some(dimensions) = connector.defaults.get("dimensions") {
        body["dimensions"] = dimensions.clone();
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
