//! What all the runs of one request share.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use yao_agent_loop::AppendQueue;
use yao_app::{App, Assistant};
use yao_budget::Reservation;
use yao_journal::{Attached, Cancellation, Continuation, HistoryReader, Ids, Journal, Recorder};
use yao_models::ModelGateway;
use yao_store::{ChatTimes, LocalMemory};
use yao_types::{Accept, Client, Decision, Identity, Limits, Message, Sampling, ToolSpec};

use crate::chat_input::ChatInput;
use crate::kept::keeper::Keeper;
use crate::open_chats::OpenChat;
use crate::recording::known_memory::KnownMemory;
use crate::request::ResponseHead;
use crate::usage::Account;

/// While a run waits in memory its time stands still, and is looked at no more often than this.
const SHORTEST_TIMER: Duration = Duration::from_millis(20);

/// What an open stream takes, with its two connections.
const BYTES_PER_REQUEST: usize = 48 << 10;

/// The memory of a request with that conversation: the messages, and their JSON on its way to a model.
pub fn memory_for(messages: &[Message]) -> u64 {
    let held = messages.iter().map(|message| size_of::<Message>() + message.size());
    (BYTES_PER_REQUEST + 2 * held.sum::<usize>()) as u64
}

pub struct RequestState {
    pub app: Arc<App>,
    /// The assistant that the client addressed. Its limits are the request's.
    pub root: Arc<Assistant>,
    /// See [`Request::model`](crate::Request::model).
    pub model: Option<String>,
    pub id: String,
    /// The same as `id`, but in a replay the original run's.
    pub id_in_scripts: String,
    pub trace_id: String,
    pub chat_id: String,
    pub chat: Chat,
    /// Set if it has a chat that could be deleted under it.
    pub open_chat: OnceLock<Arc<OpenChat>>,
    /// Set if the chat was stored already when its history was read.
    pub chat_times: OnceLock<ChatTimes>,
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
    /// Tests and replays have none, and so count against no quota.
    pub account: Option<Arc<Account>>,
    pub recorder: Option<Arc<Recorder>>,
    /// Empty but in a replay.
    pub known_memory: KnownMemory,
    /// If the chat is stored.
    pub history: Option<Attached<HistoryReader>>,
    /// If the run is in the background, or may come to be kept.
    pub keeper: Option<Arc<Keeper>>,
    /// Set once the input has passed the rules, if it came to /v1/responses.
    pub response: OnceLock<Box<ResponseHead>>,
    /// Set in a test or a replay, where nobody is asked.
    pub decisions: Option<Box<Mutex<VecDeque<Decision>>>>,
    /// Set once the chat has been found to be the caller's.
    pub continuation: OnceLock<Continuation>,
    /// The part of the conversation that is never cut to fit a model. Without it, that is all of it.
    pub new_input: OnceLock<Arc<[Message]>>,
    /// What `onRequest` made of the input, if the request is recorded.
    pub replaced_input: OnceLock<Vec<Message>>,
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
    /// For the request itself, its conversation and `memory_bytes`. Its output and its scripts have their own.
    pub reservation: Mutex<Reservation>,
}

/// How the request stands to the stored chat.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chat {
    Stateless,
    New,
    Named,
    /// Named, with `skip.history`: only its ownership is checked.
    Skipped,
    /// Its history is read, and nothing is added.
    ReadOnly,
}

impl Chat {
    pub fn is_stored(self) -> bool {
        matches!(self, Self::New | Self::Named)
    }
}

impl RequestState {
    /// As scripts see them.
    pub fn ids(&self) -> Ids {
        Ids { request: self.id_in_scripts.clone(), trace: self.trace_id.clone(), chat: self.chat_id.clone() }
    }

    /// Whether the input only repeats what the chat holds, as a regenerate does.
    pub fn is_retry(&self) -> bool {
        self.continuation.get().is_some_and(|found| found.is_retry)
    }

    /// Its keeper, once the run is in the store.
    pub fn kept(&self) -> Option<&Keeper> {
        self.keeper.as_deref().filter(|keeper| keeper.lease().is_some())
    }

    /// The time that counts towards `timeout_ms`.
    pub fn worked(&self) -> Duration {
        self.keeper.as_ref().map_or_else(|| self.began.elapsed(), |keeper| keeper.clock.worked())
    }

    pub async fn until_worked(&self, time: Duration) {
        while let Some(left) = time.checked_sub(self.worked()) {
            tokio::time::sleep(left.max(SHORTEST_TIMER)).await;
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.root.limits
    }
}
