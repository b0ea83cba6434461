//! All that another server needs to go on with a run, besides its events. Later releases must be able to read it.
//!
//! It names its assistants and connectors, so it holds no key and no code. It does hold the raw input.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};
use yao_agent_loop::{LoopState, Plan, Saved};
use yao_journal::{Continuation, SavedPath};
use yao_store::SavedMemory;
use yao_types::{Error, ErrorKind, Message, Result, RunOptions};

use super::demand::Demand;
use super::head::to_json;
use super::keeper::Keeper;
use crate::request::Request;
use crate::request_state::Chat;
use crate::run::{ContextFields, Run};

pub const VERSION: u32 = 1;

/// What changes only when another assistant takes over, or a loop begins.
#[derive(Serialize, Deserialize)]
pub struct Start<'a> {
    pub version: u32,
    /// Without its messages, and without what [`Progress`] has.
    pub request: Request,
    pub chat: Chat,
    pub continuation: Option<Cow<'a, Continuation>>,
    pub new_input: Option<Arc<[Message]>>,
    pub stored_input: Vec<Message>,
    /// The root assistant, and then each delegate.
    pub assistants: Vec<(String, RunOptions)>,
    pub stage: Stage,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// With these messages.
    Create(Arc<[Message]>),
    Loop(Arc<Plan>),
}

#[derive(Serialize, Deserialize)]
pub struct Progress<State> {
    pub state: Option<State>,
    pub context: ContextFields,
    pub memory: SavedMemory,
    pub trace_memory: SavedMemory,
    pub memory_bytes: u64,
    pub citations: u32,
    pub appended: Vec<Message>,
    pub path: Option<SavedPath>,
}

pub fn before_create(run: &Run, keeper: &Keeper, messages: &Arc<[Message]>) -> Saved {
    keeper.checkpoint(Some(start(run, Stage::Create(messages.clone()))), progress(run, None), true)
}

/// `is_first` for the first of this loop. `covers_hooks` is as for [`Keeper::checkpoint`].
pub fn in_loop(run: &Run, keeper: &Keeper, state: &LoopState, is_first: bool, covers_hooks: bool) -> Saved {
    let start = is_first.then(|| start(run, Stage::Loop(state.plan.clone())));
    keeper.checkpoint(start, progress(run, Some(state)), covers_hooks)
}

/// For just after a checkpoint at which no tool is running. A run that still has its own client stays for the grace
/// period.
pub fn leave_if_stopping(run: &Run, keeper: &Keeper) -> Result<()> {
    let has_client = |demand: &Arc<Demand>| !demand.client_has_left.load(Ordering::Relaxed) && !keeper.has_paused();
    if !keeper.shared.stopping.is_cancelled() || keeper.demand().is_some_and(has_client) {
        return Ok(());
    }
    keeper.leave();
    Err(run.request.cancellation.fail(Error::new(ErrorKind::Interrupted, "the run is handed over to another server")))
}

fn start(run: &Run, stage: Stage) -> String {
    let state = &run.request;
    let request = Request {
        identity: state.identity.clone(),
        client: state.client.clone(),
        accept: state.accept,
        sampling: state.sampling.clone(),
        tools: state.client_tools.clone(),
        ..Request::default()
    };
    let mut assistants: Vec<_> = run.ancestry().map(|run| (run.assistant.id.clone(), run.options.clone())).collect();
    assistants.reverse();
    to_json(&Start {
        version: VERSION,
        request,
        chat: state.chat,
        continuation: state.continuation.get().map(Cow::Borrowed),
        new_input: state.new_input.get().cloned(),
        stored_input: state.input.get(),
        assistants,
        stage,
    })
}

fn progress(run: &Run, state: Option<&LoopState>) -> String {
    let request = &run.request;
    to_json(&Progress {
        state,
        context: run.context.lock().clone(),
        memory: run.memory.save(),
        trace_memory: request.trace_memory.save(),
        memory_bytes: request.memory_bytes.load(Ordering::Relaxed),
        citations: request.citations.load(Ordering::Relaxed),
        appended: request.appended.waiting(),
        path: run.site.path.save(),
    })
}
