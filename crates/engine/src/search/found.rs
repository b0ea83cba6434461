//! A hit from the web or from an assistant's knowledge.

use serde::{Deserialize, Serialize};
use yao_types::SearchItem;

#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    #[serde(flatten)]
    pub item: SearchItem,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
}

impl From<SearchItem> for Found {
    fn from(item: SearchItem) -> Self {
        Self { item, file: None, heading: None }
    }
}
