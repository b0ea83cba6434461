//! What all the runs of one request share.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::{Instant, SystemTime};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use yao_app::{App, Assistant};
use yao_store::LocalMemory;
use yao_types::{Accept, Client, Completion, Identity, Limits, Message, Reference, Sampling, ToolSpec};

use crate::budget::{Budget, Halt};
use crate::engine::Engine;
use crate::history::History;
use crate::ids::{new_chat_id, new_trace_id, new_uuid};
use crate::output::Output;
use crate::record::{Deck, Ids, Key, Trace};
use crate::request::{Rehearsal, Request};

pub struct Exchange {
    pub engine: Arc<Engine>,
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

    pub halt: Arc<Halt>,
    pub budget: Budget,
    pub output: Arc<Output>,
    pub history: OnceLock<History>,
    /// What the turn stores as its input: the new messages, or Create's `store_input`.
    pub input: Mutex<Vec<Message>>,
    pub references: Mutex<Vec<Reference>>,
    appended: Mutex<Vec<Message>>,
    /// Whether any script or tool has run.
    pub acted: AtomicBool,

    pub trace: Option<Arc<Trace>>,
    /// Backs the spaces of `ctx.trace`.
    pub trace_memory: LocalMemory,
    pub deck: Option<Box<Deck>>,
    pub saves_recording: bool,
    pub scripted_replies: Option<Mutex<VecDeque<Completion>>>,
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

impl Exchange {
    /// Takes from `request` what is the same for every run.
    pub fn new(engine: Arc<Engine>, app: Arc<App>, root: Arc<Assistant>, request: &mut Request) -> Self {
        let skips_history = request.options.skip.is_some_and(|skip| skip.history);
        let rehearsed = request.rehearsal.is_some();
        let saves_recording = (engine.options().record || app.settings.record.enabled) && !rehearsed && !request.trace;
        let (replay, scripted_replies) = match request.rehearsal.take() {
            Some(Rehearsal::Replay { tape, live }) => (Some((tape, live)), None),
            Some(Rehearsal::Scripted(replies)) => (None, Some(Mutex::new(replies.into()))),
            None => (None, None),
        };
        let chat = match (&request.chat_id, request.accept) {
            _ if replay.is_some() => Chat::Stateless,
            (Some(_), _) if skips_history => Chat::Skipped,
            (Some(_), _) => Chat::Named,
            (None, accept) if accept == Accept::Standard || skips_history => Chat::Stateless,
            (None, _) => Chat::New,
        };
        let id = new_uuid();
        let ids = replay.as_ref().map(|(tape, _)| tape.ids.clone()).unwrap_or_else(|| Ids {
            request: id.clone(),
            trace: new_trace_id(),
            chat: request.chat_id.clone().unwrap_or_else(new_chat_id),
        });
        let records = saves_recording || request.trace || replay.is_some();
        let deck = records.then(|| Box::new(Deck::new(&ids, request, replay)));
        let halt = Arc::new(Halt::default());
        Self {
            id,
            id_in_scripts: ids.request,
            trace_id: ids.trace,
            chat_id: ids.chat,
            chat,
            started_at: SystemTime::now(),
            began: Instant::now(),
            identity: take(&mut request.identity),
            client: take(&mut request.client),
            accept: request.accept,
            sampling: take(&mut request.sampling),
            client_tools: take(&mut request.tools),
            output: Arc::new(Output::new(root.limits.output_mb, halt.clone())),
            halt,
            budget: Budget::default(),
            history: OnceLock::new(),
            input: Mutex::default(),
            references: Mutex::default(),
            appended: Mutex::default(),
            acted: AtomicBool::new(false),
            trace: (records || engine.options().observer.is_some()).then(|| Arc::new(Trace::new(records))),
            trace_memory: LocalMemory::default(),
            deck,
            saves_recording,
            scripted_replies,
            engine,
            app,
            root,
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.root.limits
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.chat, Chat::New | Chat::Named)
    }

    /// Whether the model's replies come from a test or a recording, so that no connector need be set up.
    pub fn is_rehearsal(&self) -> bool {
        self.scripted_replies.is_some() || self.deck.as_deref().is_some_and(Deck::is_offline)
    }

    /// A fact about the request's surroundings. A replay takes it as it was.
    pub fn as_recorded<T: Serialize + DeserializeOwned>(&self, fact: &str, now: impl FnOnce() -> T) -> T {
        match &self.deck {
            Some(deck) => deck.played_or(Key::position(fact), now),
            None => now(),
        }
    }

    /// Messages that the client added while the request was running.
    pub fn append(&self, messages: Vec<Message>) {
        self.appended.lock().extend(messages);
    }

    pub fn has_appended(&self) -> bool {
        self.as_recorded("has appended", || !self.appended.lock().is_empty())
    }

    /// Takes those messages, and puts them in the transcript at this point.
    pub fn take_appended(&self) -> Vec<Message> {
        let messages = self.as_recorded("appended", || take(&mut *self.appended.lock()));
        if self.is_stored() {
            self.output.note_rows(crate::history::rows_of(&messages));
        }
        messages
    }
}
