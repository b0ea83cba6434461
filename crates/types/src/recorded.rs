//! What a recorded run did, and what the world answered.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordedAnswer {
    Ok(Value),
    Error(Error),
    /// The run stopped waiting, as it does for the loser of a race.
    Abandoned,
}

/// One thing that a run did, as a replay compares it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    #[serde(flatten)]
    pub place: ActionPlace,
    pub kind: ActionKind,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub details: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    ModelRequest,
    /// To the client.
    Message,
    /// To a tool, a service or the store.
    Call,
    /// What a tool made of redacted answers, in a replay that then used its recorded result.
    UnusedResult,
    /// How the run ended.
    End,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionPlace {
    /// The position in the run of the work that did it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
    /// Sorts a run's actions as if all that went on side by side had taken turns, in the order in which it was begun.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<u32>,
}
