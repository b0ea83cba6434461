//! A recording as it is stored, and as users commit it in their tests.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_journal::Tape;
use yao_types::Span;

use crate::request::Request;

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub request: Request,
    pub tape: Tape,
    pub spans: Vec<Span>,
    /// The answer as an OpenAI client gets it unstreamed.
    pub text: String,
    pub next: Option<Value>,
    pub error: Option<String>,
}
