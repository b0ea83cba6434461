//! What goes into the engine.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_compile::Script;
use yao_journal::{ReplayMode, Tape};
use yao_types::{
    Accept, Client, Completion, Decision, HistoryOwner, Identity, Message, Object, RunOptions, Sampling, ToolSpec,
};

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
    pub history_owner: HistoryOwner,
    /// A front end streams the turns of its chat, and not its requests for titles and the like.
    pub is_streamed: bool,
    /// The stored message in whose place the input goes, and that of all after it.
    pub replace_from: Option<i64>,
    /// The stored message that the input follows, or 0 for the chat's start. None of the input is then a repeat.
    #[serde(skip)]
    pub after_row: Option<i64>,
    /// Whether the input is, all the same, a question that already follows `after_row`.
    #[serde(skip)]
    pub is_regenerate: bool,
    /// Whether the run goes on when its client leaves. It is then kept, so that the client can come back.
    #[serde(skip)]
    pub outlives_client: bool,
    #[serde(skip)]
    pub response: Option<Box<ResponseHead>>,
    pub locale: String,
    pub theme: String,
    pub route: String,
    pub referer: String,
    pub metadata: Object,
    pub options: RunOptions,
    pub sampling: Sampling,
    /// The client's own tools.
    pub tools: Vec<ToolSpec>,
    /// The name by which the client asked for the assistant, if that is not its id.
    #[serde(skip)]
    pub model: Option<String>,
    /// A test's, for its approvals in turn. Nobody is asked under `trace` or `call`.
    #[serde(skip)]
    pub decisions: Vec<Decision>,
    #[serde(skip)]
    pub answers: Option<AnswerSource>,
    #[serde(skip)]
    pub call: Option<ScriptCall>,
    /// Records the run into its outcome's `recording`, and not into the store.
    #[serde(skip)]
    pub trace: bool,
}

impl Request {
    pub fn new(assistant: impl Into<String>, messages: Vec<Message>) -> Self {
        let (assistant, identity) = (assistant.into(), Identity::local());
        Self { assistant, messages, identity, referer: "api".into(), ..Self::default() }
    }
}

/// What a request to /v1/responses says of itself.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ResponseHead {
    /// Whether the run is kept for `store.keep_responses` after its end.
    pub is_stored: bool,
    /// Whether the client named a chat, as opposed to none or an earlier response.
    pub names_chat: bool,
    pub instructions: Option<String>,
    /// The system messages of its input and of the responses before it. A chat stores none, and the next response needs
    /// them.
    pub inherited: Vec<Message>,
    /// What the response repeats of the request. The engine only redacts it.
    pub fields: Object,
}

impl ResponseHead {
    /// Without what `onRequest` has changed or removed. What that has added is not the client's to read.
    pub(crate) fn screened(mut self, messages: &[Message]) -> Self {
        let passed: HashSet<_> =
            messages.iter().filter(|message| message.role.instructs()).map(Message::text).collect();
        self.instructions.take_if(|text| !passed.contains(text.as_str()));
        self.inherited.retain(|message| passed.contains(&message.text()));
        self
    }
}

/// Where answers come from when they do not come from the world.
#[derive(Clone)]
pub enum AnswerSource {
    /// From a recording. No chat is stored, and `onFinish` is called only if that was recorded too.
    Replay { tape: Box<Tape>, on_finish: Option<Box<[Option<Tape>; 2]>>, mode: ReplayMode },
    /// The model's replies, in order. Everything else is real.
    Scripted(Vec<Completion>),
}

impl AnswerSource {
    /// A hook that the recorded run did not have gets an empty tape.
    pub(crate) fn for_on_finish(&self) -> Option<[Self; 2]> {
        let Self::Replay { tape, on_finish: Some(tapes), mode } = self else { return None };
        Some(tapes.clone().map(|own| Self::Replay {
            tape: Box::new(own.unwrap_or_else(|| tape.emptied())),
            on_finish: None,
            mode: *mode,
        }))
    }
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
