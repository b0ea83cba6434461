//! What the world answered to one question of a recorded run.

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
