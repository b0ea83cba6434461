//! The embeddings request and its response.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::Connector;

use crate::failure::Failure;

#[derive(Deserialize)]
struct Response {
    #[serde(default)]
    data: Vec<Embedding>,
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

pub fn vectors(json: &str, expected: usize) -> Result<Vec<Vec<f32>>, Failure> {
    let Response { mut data, error } = serde_json::from_str(json).map_err(|error| Failure::malformed(&error))?;
    if let Some(error) = error {
        return Err(Failure::reported(&error));
    }
    data.retain(|item| !item.embedding.is_empty());
    if data.len() != expected {
        return Err(Failure::permanent(format!("the provider gave {} embeddings for {expected} texts", data.len())));
    }
    data.sort_by_key(|item| item.index);
    Ok(data.into_iter().map(|item| item.embedding).collect())
}
