//! What the store holds of a kept run besides its events and its checkpoint. Later releases must be able to read it.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use yao_app::App;
use yao_journal::{ChatRows, Continuation};
use yao_models::Spent;
use yao_output::OutputCounts;
use yao_store::{ChatCommit, KeptRun};
use yao_types::{Error, Identity, Result};

use crate::request::ResponseHead;

/// What never changes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    pub id: String,
    pub identity: Identity,
    pub assistant_id: String,
    /// The name by which the client asked for the assistant.
    pub model: String,
    pub chat_id: String,
    pub is_stored_chat: bool,
    pub trace_id: String,
    pub connector: Option<String>,
    pub mode: Option<String>,
    /// Unix seconds.
    pub created: i64,
    /// The stored message that the run's own follow, unless that is whichever ends the chat by then.
    #[serde(default)]
    pub after_row: Option<i64>,
    #[serde(default)]
    pub response: Option<Box<ResponseHead>>,
}

/// What the run has used. It is written with every event, and a run that is rewound gets none of it back.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    pub worked_ms: u64,
    pub spent: Spent,
    pub output: OutputCounts,
}

impl Head {
    pub fn of(kept: &KeptRun) -> Result<Self> {
        from_json(&kept.head)
    }

    /// With no rows, and no metadata.
    pub fn empty_commit(&self) -> ChatCommit {
        ChatCommit {
            chat_id: self.chat_id.clone(),
            owner: self.identity.clone(),
            request_id: self.id.clone(),
            assistant_id: self.assistant_id.clone(),
            is_implied: implies_chat(self.response.as_deref()),
            connector: self.connector.clone(),
            mode: self.mode.clone(),
            ..ChatCommit::default()
        }
    }
}

impl Tally {
    pub fn of(kept: &KeptRun) -> Result<Self> {
        kept.tally.as_deref().map_or_else(|| Ok(Self::default()), from_json)
    }
}

pub fn implies_chat(response: Option<&ResponseHead>) -> bool {
    response.is_some_and(|response| !response.names_chat)
}

/// How long a run can be read after its end.
pub fn kept_for(app: &App, response: Option<&ResponseHead>) -> Duration {
    let store = &app.settings.store;
    if response.is_some_and(|response| response.is_stored) { store.keep_responses() } else { store.keep_runs() }
}

pub fn with_rows(commit: ChatCommit, mut added: ChatRows, continuation: Option<&Continuation>) -> ChatCommit {
    let change = continuation.map(|found| found.conclude(&mut added)).unwrap_or_default();
    ChatCommit { rows: added.rows, references: added.references, earlier: added.earlier, change, ..commit }
}

pub fn to_json(value: &impl Serialize) -> String {
    // This fails only for a map whose keys are not strings, and none of these holds one.
    serde_json::to_string(value).unwrap_or_default()
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    // Not the cause, which may quote the conversation.
    yao_types::json::parse_own(json).map_err(|_| Error::internal("what the store holds of the run cannot be read"))
}
