//! What goes into the engine, and what comes out.

use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::task::JoinHandle;
use yao_compile::Script;
use yao_types::{
    Accept, Client, Completion, Error, Identity, Message, Object, Response, Result, RunOptions, Sampling, Span,
    ToolSpec, Usage,
};

use crate::budget::Halt;
use crate::record::{Recording, Tape};

/// Trusted as it stands: whoever builds one from a client's input filters that first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub assistant: String,
    pub messages: Vec<Message>,
    pub identity: Identity,
    pub client: Client,
    pub accept: Accept,
    /// With none, a standard request is stateless and a CUI request starts a chat.
    pub chat_id: Option<String>,
    pub locale: String,
    pub theme: String,
    pub route: String,
    pub referer: String,
    pub metadata: Object,
    pub options: RunOptions,
    pub sampling: Sampling,
    /// The client's own tools.
    pub tools: Vec<ToolSpec>,
    #[serde(skip)]
    pub rehearsal: Option<Rehearsal>,
    #[serde(skip)]
    pub call: Option<ScriptCall>,
    /// Records the run into [`Outcome::recording`], and not into the store.
    #[serde(skip)]
    pub trace: bool,
}

impl Request {
    pub fn new(assistant: impl Into<String>, messages: Vec<Message>) -> Self {
        let (assistant, identity) = (assistant.into(), Identity::local());
        Self { assistant, messages, identity, referer: "api".into(), ..Self::default() }
    }
}

/// Where answers come from when they do not come from the world.
#[derive(Clone)]
pub enum Rehearsal {
    /// From a recording. With `live`, what it lacks is really done. No chat is stored.
    Replay { tape: Tape, live: bool },
    /// The model's replies, in order. Everything else is real.
    Scripted(Vec<Completion>),
}

/// A function to run in place of the assistant, under its grants. Its result is the response's `next`.
#[derive(Clone)]
pub struct ScriptCall {
    pub script: Script,
    pub function: String,
    pub arguments: Vec<Value>,
    /// Calls it as a script test, with `t` and `ctx`.
    pub test: bool,
}

pub struct Outcome {
    pub request_id: String,
    pub chat_id: String,
    pub assistant_id: String,
    pub started_at: SystemTime,
    pub result: Result<Response>,
    pub usage: Option<Usage>,
    /// Empty unless the run was recorded or observed.
    pub spans: Vec<Span>,
    pub recording: Option<Recording>,
}

/// A request under way. Dropping it cancels the run, which still stores what it produced.
pub struct Running {
    pub request_id: String,
    pub chat_id: String,
    pub(crate) halt: Arc<Halt>,
    pub(crate) task: JoinHandle<Outcome>,
}

impl Running {
    pub async fn outcome(mut self) -> Outcome {
        (&mut self.task).await.unwrap_or_else(|error| Outcome {
            request_id: self.request_id.clone(),
            chat_id: self.chat_id.clone(),
            assistant_id: String::new(),
            started_at: SystemTime::now(),
            result: Err(Error::internal(format!("the run's task was lost: {error}"))),
            usage: None,
            spans: Vec::new(),
            recording: None,
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.halt.cancel();
    }
}
