//! Makes a request's state, the readers of its events, and its root run.

use std::mem::take;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::time::{Instant, SystemTime};

use parking_lot::Mutex;
use yao_agent_loop::AppendQueue;
use yao_app::{App, Assistant};
use yao_budget::Reservation;
use yao_journal::{
    Attached, CallPath, CallSite, Cancellation, HistoryReader, Ids, Journal, Playback, Recorder, SpanRef, TraceDetail,
    TraceReader,
};
use yao_models::{Ledger, ModelGateway, Providers};
use yao_store::LocalMemory;
use yao_types::answer::Answer;
use yao_types::{Accept, Reader, new_uuid};

use crate::chat_input::ChatInput;
use crate::ids::{new_chat_id, new_trace_id};
use crate::kept::keeper::Keeper;
use crate::outcome::Observer;
use crate::recording::finish::PendingRecording;
use crate::recording::format::Recording;
use crate::recording::known_memory::KnownMemory;
use crate::request::{AnswerSource, Request};
use crate::request_state::{Chat, RequestState, memory_for};
use crate::rules::incoming;
use crate::run::{ContextFields, Run};
use crate::usage::{Account, UsageBatch};

#[derive(Clone, Default)]
pub struct Options {
    pub dev: bool,
    /// Records every run in the store, whatever agent.yml says.
    pub record: bool,
    /// Sees each request's outcome, whose spans then have their timings even if nothing is recorded.
    pub observer: Option<Observer>,
}

/// What a request is set up from, besides itself.
pub struct Setup<'a> {
    pub options: &'a Options,
    pub providers: &'a Arc<Providers>,
    pub usage: Option<&'a Arc<UsageBatch>>,
    pub app: Arc<App>,
    pub assistant: Arc<Assistant>,
    pub keeper: Option<Arc<Keeper>>,
    pub earlier: Option<Box<Earlier>>,
}

/// What a request that goes on from a checkpoint had already.
pub struct Earlier {
    pub ids: Ids,
    pub chat: Chat,
    /// Without one, the rest is not recorded either.
    pub recording: Option<Recording>,
    /// Whether it is recorded all the same, on a tape of its own that only its outcome gets.
    pub starts_tape: bool,
}

/// Those that only the request's end needs.
pub struct Readers {
    pub trace: Option<Attached<TraceReader>>,
    pub recording: Option<Box<PendingRecording>>,
    /// Set if an `onFinish` will want the text.
    pub answer: Option<Attached<Answer>>,
    /// In a replay, for the assistant's `onFinish` and the app's.
    pub later_answers: Option<Box<[AnswerSource; 2]>>,
}

impl Setup<'_> {
    /// Leaves its messages, how they stand to the chat, and its `call` in `request`.
    pub fn open(self, request: &mut Request, client: Box<dyn Reader>) -> (Run, Readers) {
        let redaction = self.app.settings.redaction.and(&self.assistant.redaction);
        incoming::request(&redaction, request);
        let (journal, cancellation) = (Arc::new(Journal::new(client)), Arc::<Cancellation>::default());
        let (began, is_saved) = (Instant::now(), self.saves_recording(request));
        let starts_tape = self.earlier.as_ref().is_some_and(|earlier| earlier.starts_tape);
        let (earlier_ids, chat, mut recorded) = match self.earlier.map(|earlier| *earlier) {
            Some(Earlier { ids, chat, recording, .. }) => (Some(ids), chat, recording.filter(|_| is_saved)),
            None => (None, chat_of(request), None),
        };
        let id = earlier_ids.as_ref().map_or_else(new_uuid, |ids| ids.request.clone());
        let later_answers = request.answers.as_ref().and_then(AnswerSource::for_on_finish).map(Box::new);
        let (played_ids, playback, replies) = match request.answers.take() {
            Some(AnswerSource::Replay { tape, mode, .. }) => {
                (Some(tape.ids.clone()), Some(Playback::new(*tape, mode)), None)
            }
            Some(AnswerSource::Scripted(replies)) => (None, None, Some(replies)),
            None => (None, None, None),
        };
        let ids = played_ids.or(earlier_ids).unwrap_or_else(|| Ids {
            request: id.clone(),
            trace: new_trace_id(),
            chat: request.chat_id.clone().unwrap_or_else(new_chat_id),
        });

        let is_scripted = request.trace || request.call.is_some();
        let account = self.usage.filter(|_| !is_scripted && playback.is_none()).map(|batch| {
            Arc::new(Account::new(batch.clone(), &request.identity, &self.assistant.id, &self.app.settings.quotas))
        });
        let calls_on_finish = request.call.is_none()
            && (playback.is_none() || later_answers.is_some())
            && self.app.has_hook_for(&self.assistant, "onFinish");

        let is_recorded = is_saved || starts_tape || request.trace || playback.is_some();
        let recorder = is_recorded.then(|| {
            let (keys, variable) = (self.app.keys().clone(), |name: &str| self.app.env.get(name));
            let earlier = recorded.as_ref().map(|recorded| (&recorded.run.tape, &recorded.run.actions[..]));
            Arc::new(Recorder::new(journal.clone(), cancellation.clone(), keys, variable, playback, earlier))
        });
        let observed = self.options.observer.as_ref().map(|_| TraceDetail::Timings);
        let detail = if is_recorded { Some(TraceDetail::Everything) } else { observed };
        let site = CallSite {
            path: recorder.clone().map(CallPath::root).unwrap_or_default(),
            span: detail.map(|detail| SpanRef::root(journal.clone(), began, detail)).unwrap_or_default(),
        };
        let readers = Readers {
            trace: detail.map(|_| journal.attach(TraceReader::default())),
            answer: calls_on_finish.then(|| journal.attach(Answer::default())),
            later_answers,
            recording: recorder.clone().map(|recorder| {
                let answer = journal.attach(Answer::default());
                Box::new(PendingRecording {
                    request: request.clone(),
                    recorder,
                    answer,
                    is_saved,
                    earlier: recorded.take(),
                })
            }),
        };

        if let Some(keeper) = &self.keeper {
            journal.add_reader(keeper.reader());
        }

        let models =
            ModelGateway::new(self.providers.clone(), journal.clone(), cancellation.clone(), &self.assistant.limits);
        let state = RequestState {
            app: self.app,
            root: self.assistant,
            model: request.model.take(),
            id,
            id_in_scripts: ids.request,
            trace_id: ids.trace,
            chat_id: ids.chat,
            chat,
            open_chat: OnceLock::new(),
            chat_times: OnceLock::new(),
            started_at: SystemTime::now(),
            began,
            identity: take(&mut request.identity),
            client: take(&mut request.client),
            accept: request.accept,
            sampling: take(&mut request.sampling),
            client_tools: take(&mut request.tools),
            models: models.with_replies(replies).with_ledger(account.clone().map(|account| account as Arc<dyn Ledger>)),
            account,
            recorder,
            known_memory: KnownMemory::default(),
            history: chat.is_stored().then(|| journal.attach(HistoryReader::default())),
            keeper: self.keeper,
            decisions: is_scripted.then(|| Box::new(Mutex::new(take(&mut request.decisions).into()))),
            response: OnceLock::new(),
            continuation: OnceLock::new(),
            new_input: OnceLock::new(),
            replaced_input: OnceLock::new(),
            input: ChatInput::new(journal.clone()),
            appended: AppendQueue::new(journal.clone()),
            acted: AtomicBool::new(false),
            citations: AtomicU32::new(0),
            memory_bytes: AtomicU64::new(0),
            trace_memory: LocalMemory::default(),
            // Its body has been allowed as much.
            reservation: Mutex::new(Reservation::of(memory_for(&request.messages))),
            journal,
            cancellation,
        };
        (Run::root(Arc::new(state), site, take_context(request), take(&mut request.options), redaction), readers)
    }

    fn saves_recording(&self, request: &Request) -> bool {
        let is_real = request.answers.is_none() && !request.trace;
        let is_whole = self.earlier.as_ref().is_none_or(|earlier| earlier.recording.is_some());
        (self.options.record || self.app.settings.record.enabled) && is_real && is_whole && !skips_history(request)
    }
}

fn skips_history(request: &Request) -> bool {
    request.options.skip.is_some_and(|skip| skip.history)
}

fn chat_of(request: &Request) -> Chat {
    let response = request.response.as_ref();
    match (&request.chat_id, skips_history(request)) {
        _ if matches!(request.answers, Some(AnswerSource::Replay { .. })) => Chat::Stateless,
        (Some(_), true) => Chat::Skipped,
        (Some(_), false) if response.is_some_and(|asked| !asked.is_stored && !asked.names_chat) => Chat::ReadOnly,
        (Some(_), false) => Chat::Named,
        (None, false) if request.accept != Accept::Standard || response.is_some_and(|asked| asked.is_stored) => {
            Chat::New
        }
        (None, _) => Chat::Stateless,
    }
}

fn take_context(request: &mut Request) -> ContextFields {
    ContextFields {
        locale: take(&mut request.locale),
        theme: take(&mut request.theme),
        route: take(&mut request.route),
        referer: take(&mut request.referer),
        metadata: take(&mut request.metadata),
    }
}
