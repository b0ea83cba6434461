//! A recording as it is stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_journal::Tape;
use yao_types::{Action, Span};

use crate::request::Request;

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub request: Request,
    #[serde(flatten)]
    pub run: Taped,
    /// The assistant's and the app's. `None` while they have yet to end, and in the recordings of earlier releases.
    #[serde(default)]
    pub on_finish: Option<[Option<Taped>; 2]>,
    pub spans: Vec<Span>,
    /// The answer as an OpenAI client gets it unstreamed.
    pub text: String,
    pub next: Option<Value>,
    pub error: Option<String>,
    /// Whether it ends where the run began to wait for an approval.
    #[serde(default)]
    pub is_paused: bool,
}

/// What a request, or an `onFinish` after it, was told and what it did. Users commit this in their tests.
#[derive(Clone, Serialize, Deserialize)]
pub struct Taped {
    pub tape: Tape,
    /// Empty unless the tape [is complete](Tape::is_complete).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}
