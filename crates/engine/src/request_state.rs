//! What all the runs of one request share.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::time::{Instant, SystemTime};

use yao_agent_loop::AppendQueue;
use yao_app::{App, Assistant};
use yao_journal::{Cancellation, Continuation, Journal, Recorder};
use yao_models::ModelGateway;
use yao_store::LocalMemory;
use yao_types::{Accept, Client, Identity, Limits, Message, Sampling, ToolSpec};

use crate::chat_input::ChatInput;

pub struct RequestState {
    pub app: Arc<App>,
    /// The assistant that the client addressed. Its limits are the request's.
    pub root: Arc<Assistant>,
    pub id: String,
    /// The same as `id`, but in a replay the original run's.
    pub id_in_scripts: String,
    pub trace_id: String,
    pub chat_id: String,
    pub chat: Chat,
    pub started_at: SystemTime,
    pub began: Instant,
    pub identity: Identity,
    pub client: Client,
    pub accept: Accept,
    pub sampling: Sampling,
    pub client_tools: Vec<ToolSpec>,

    pub journal: Arc<Journal>,
    pub cancellation: Arc<Cancellation>,
    pub models: ModelGateway,
    pub recorder: Option<Arc<Recorder>>,
    /// Set once the chat has been found to be the caller's.
    pub continuation: OnceLock<Continuation>,
    /// The part of the conversation that is never cut to fit a model. Without it, that is all of it.
    pub new_input: OnceLock<Arc<[Message]>>,
    pub input: ChatInput,
    pub appended: AppendQueue,
    /// Whether any script or tool has run.
    pub acted: AtomicBool,
    /// How many search hits have been given to a model to cite.
    pub citations: AtomicU32,
    /// What has been written to `memory.context` and to `trace_memory`, which live outside any isolate's heap.
    pub memory_bytes: AtomicU64,
    /// Backs the spaces of `ctx.trace`.
    pub trace_memory: LocalMemory,
}

/// How the request stands to the stored chat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chat {
    Stateless,
    New,
    Named,
    /// Named, with `skip.history`: only its ownership is checked.
    Skipped,
}

impl Chat {
    pub fn is_stored(self) -> bool {
        matches!(self, Self::New | Self::Named)
    }
}

impl RequestState {
    /// Whether the input only repeats what the chat holds, as a regenerate does.
    pub fn is_retry(&self) -> bool {
        self.continuation.get().is_some_and(|found| found.is_retry)
    }

    pub fn limits(&self) -> &Limits {
        &self.root.limits
    }
}
