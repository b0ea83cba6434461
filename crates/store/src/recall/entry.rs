//! An entry, whose it is, and the ways to select some.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use yao_types::Object;

/// Whose memory it is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Space {
    pub assistant_id: String,
    /// `None` is the memory that all of the assistant's users share.
    pub owner: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    /// Replaces the entry of the same space that has this id, whatever its dataset.
    pub id: String,
    pub text: String,
    pub dataset: String,
    /// `text` and `dataset` are added to it.
    pub payload: Object,
    pub vector: Option<Vec<f32>>,
}

#[derive(Debug, Clone, Default)]
pub struct Recall {
    pub text: String,
    /// Ranks by cosine similarity, among the entries that have a vector, and leaves `text` unread.
    pub vector: Option<Vec<f32>>,
    pub limit: usize,
    /// `None` is every dataset.
    pub dataset: Option<String>,
    pub score_threshold: Option<f64>,
    /// Fields that the payload must have, with equal values.
    pub filter: Object,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Recalled {
    pub id: String,
    /// At most 1; higher is closer.
    pub score: f64,
    pub text: String,
    pub dataset: String,
    pub payload: Object,
}

/// Selects the entries that meet every condition given, so with none it selects them all.
#[derive(Debug, Clone, Default)]
pub struct Forget {
    pub ids: Option<Vec<String>>,
    pub dataset: Option<String>,
    pub filter: Object,
}

pub fn text_field<'a>(payload: &'a Object, name: &str) -> &'a str {
    payload.get(name).and_then(serde_json::Value::as_str).unwrap_or_default()
}
