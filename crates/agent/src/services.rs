//! What a step works with. None of it is written down: whoever resumes a loop makes these afresh.

use async_trait::async_trait;
use futures::future::BoxFuture;
use yao_journal::{CallSite, Logger};
use yao_models::{Model, ModelGateway, Reply, Rules};
use yao_output::OutputWriter;
use yao_types::{
    Completion, Connector, FinishedCall, Message, NextResult, Omission, Refuser, Result, Sampling, ToolResult,
};

use crate::appended::AppendQueue;
use crate::hooks::HookChain;
use crate::plan::Plan;
use crate::state::LoopState;
use crate::tools::{ModelCalls, Origin, Toolbox};

pub struct Services<'a> {
    pub site: &'a CallSite,
    pub writer: &'a OutputWriter,
    pub log: Logger<'a>,
    pub models: &'a ModelGateway,
    pub rules: Rules<'a>,
    pub connector: &'a Connector,
    pub sampling: &'a Sampling,
    pub toolbox: &'a Toolbox,
    pub hooks: HookChain<'a>,
    pub host: &'a dyn LoopHost,
    pub class: Option<&'a dyn ClassState>,
    /// `None` unless the run answers the client.
    pub appended: Option<&'a AppendQueue>,
    pub is_stored_chat: bool,
    pub tool_result_kb: u64,
    pub turns: Turns,
}

impl Services<'_> {
    pub fn model_calls(&self) -> ModelCalls<'_> {
        let origin = if self.class.is_some() { Origin::ClassLoop } else { Origin::Loop };
        ModelCalls { origin, toolbox: self.toolbox, hooks: self.hooks }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turns {
    /// With Next after each. Tools are offered for `max_turn` rounds; without `tool_loop`, the first is the last.
    UntilAnswered { max_turn: u32, tool_loop: bool },
    /// One turn and no Next: a step of a workflow.
    One { is_last: bool },
}

/// Ends once something is on disk. The write goes ahead even if this is dropped.
pub type Saved = BoxFuture<'static, Result<()>>;

/// The assistant that the loop runs for.
#[async_trait]
pub trait LoopHost: Send + Sync {
    /// Makes the images and files in `messages` into what the model can take.
    async fn convert_content(&self, messages: &mut [Message], plan: &Plan) -> Result<()>;

    /// Hears that tools are about to run, after which the request can no longer be repeated safely.
    fn note_acting(&self);

    /// Saves the state in the middle of a step, if the run is one that may be taken over.
    fn save(&self, state: &LoopState) -> Saved;

    /// The same, for a state in which a call has started. Its tool runs only if this succeeds.
    fn save_before_tool(&self, state: &LoopState) -> Saved;

    /// Hears that what a model was about to read must not be replayed to one.
    fn note_refusal(&self, refuser: Refuser);

    /// Hears what had to be left out of the history before the model would take it.
    fn note_omission(&self, omission: Omission);

    async fn next(&self, plan: &Plan, payload: NextPayload<'_>) -> Result<Returned<NextResult>>;
}

pub struct NextPayload<'a> {
    pub completion: Option<&'a Completion>,
    pub tools: &'a [ToolResult],
    pub is_final: bool,
}

/// What Create or Next did.
pub struct Returned<T> {
    pub result: Option<T>,
    /// Whether it sent text of its own.
    pub sent_text: bool,
}

impl<T> Default for Returned<T> {
    fn default() -> Self {
        Self { result: None, sent_text: false }
    }
}

/// A class agent, which keeps the conversation itself. A loop that has one can be resumed only while it lives.
#[async_trait]
pub trait ClassState: Send + Sync {
    /// Its own provider, if the author has written one.
    fn model(&self) -> Option<&dyn Model>;

    fn rescues_calls(&self) -> bool;

    /// Its prompt and its conversation, for the next model call. `given` is the conversation that it began with.
    async fn prepare(&self, site: &CallSite, given: &[Message]) -> Result<(String, Vec<Message>)>;

    /// Hears of each model call before any hook of that turn runs.
    fn note_reply(&self, reply: &Reply);

    /// Takes messages that the client added.
    async fn add(&self, messages: &[Message]) -> Result<()>;

    /// Takes a turn's reply and results. Gives whether the run should stop.
    async fn end_turn(&self, messages: &[Message], calls: &[&FinishedCall]) -> Result<bool>;
}
