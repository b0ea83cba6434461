//! `onFinish`, which runs after a request's last event, as a small request of its own under the same ids.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value, json};
use yao_app::{App, Assistant};
use yao_journal::{Ids, SpanRef, TraceDetail, TraceReader};
use yao_models::Spent;
use yao_store::SavedMemory;
use yao_types::{Error, ErrorKind, Result, RunStatus, Span};

use crate::hooks::task::{Ending, Task};
use crate::hooks::top_level::TopLevelHook;
use crate::lifecycle::within_limits;
use crate::open_chats::OpenChat;
use crate::recording::finish::add_later_spans;
use crate::recording::format::Recording;
use crate::request::{AnswerSource, Request};
use crate::request_state::Chat;
use crate::run::{ContextFields, Owner, Run};
use crate::services::Services;
use crate::setup::{Earlier, Options, Setup};

pub const NAME: &str = "onFinish";

/// For each of the two hooks. A shutdown waits for them.
const LONGEST_TIME: Duration = Duration::from_secs(30);

/// A model call of a script that was cancelled is charged for a moment after the request's end.
const LONGEST_WAIT_FOR_CALLS: Duration = Duration::from_secs(1);

/// What is left of a request that has ended.
pub struct Finished {
    pub app: Arc<App>,
    pub assistant: Arc<Assistant>,
    pub ids: Ids,
    pub open_chat: Option<Arc<OpenChat>>,
    /// Only who asked, and how.
    pub request: Request,
    pub context: ContextFields,
    pub memory: SavedMemory,
    pub spent: Spent,
    pub error: Option<Error>,
    pub text: String,
    pub recording: Option<Recording>,
}

/// A request that was told to come back later has not begun.
pub fn is_due_after(error: Option<&Error>) -> bool {
    error.is_none_or(|error| !matches!(error.kind, ErrorKind::Overloaded | ErrorKind::QuotaExceeded))
}

impl Finished {
    pub async fn of(run: Run, error: Option<Error>, text: String, recording: Option<Recording>) -> Self {
        let state = &run.request;
        let charged = async {
            while state.models.has_open_calls() {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        };
        tokio::time::timeout(LONGEST_WAIT_FOR_CALLS, charged).await.ok();
        let request = Request {
            identity: state.identity.clone(),
            client: state.client.clone(),
            accept: state.accept,
            answers: state.models.is_scripted().then(|| AnswerSource::Scripted(Vec::new())),
            ..Request::default()
        };
        let (app, assistant, ids) = (state.app.clone(), state.root.clone(), state.ids());
        let (context, memory, spent) = (run.context.lock().clone(), run.memory.save(), state.models.spent());
        let open_chat = state.open_chat.get().cloned();
        Self { app, assistant, ids, open_chat, request, context, memory, spent, error, text, recording }
    }

    /// A failure is only logged, and that of the assistant's hook does not keep the app's from running.
    pub async fn call_hooks(mut self, services: &Services) {
        let ending = Ending {
            status: RunStatus::of(self.error.as_ref()),
            code: self.error.as_ref().map(|error| error.kind.code()),
            error: self.error.take(),
            text: std::mem::take(&mut self.text),
            usage: (&self.spent.counted).into(),
        };
        let mut spans = Vec::new();
        for owner in [Owner::Assistant, Owner::App] {
            spans.push(self.call(services, owner, &ending).await.unwrap_or_default());
        }
        if let Some(recording) = self.recording {
            add_later_spans(&services.store, &self.app, &self.ids.request, recording, spans).await;
        }
    }

    async fn call(&self, services: &Services, owner: Owner, ending: &Ending) -> Option<Vec<Span>> {
        let has_it =
            if owner == Owner::App { self.app.has_hook(NAME) } else { self.assistant.script_with(NAME).is_some() };
        let mut run = has_it.then(|| self.new_run(services))?;
        let (journal, began) = (run.request.journal.clone(), run.request.began);
        let trace = self.recording.as_ref().map(|_| journal.attach(TraceReader::default()));
        if trace.is_some() {
            run.site.span = SpanRef::root(journal, began, TraceDetail::Everything);
        }

        let hook = TopLevelHook::find(&run, owner, NAME)?;
        let (site, span) = hook.open_span(&run.site, || json!(ending));
        let (session, task) = (hook.session(&site), Task::OnFinish { ending });
        let called = within_limits(&run, hook.call(&services.scripts, &session, &task, Arc::default(), |_| Ok(())));
        let too_slow = |_| Err(Error::hook(format!("{NAME} took longer than {} s", LONGEST_TIME.as_secs())));
        let result: Result<()> = tokio::time::timeout(LONGEST_TIME, called).await.unwrap_or_else(too_slow);
        span.finish(&result, |()| Value::Null);
        if let Err(error) = &result {
            run.log().failure(error);
        }
        trace.map(|trace| trace.lock().take(began.elapsed(), None))
    }

    fn new_run(&self, services: &Services) -> Run {
        let setup = Setup {
            options: &Options::default(),
            providers: &services.providers,
            usage: Some(&services.usage),
            app: self.app.clone(),
            assistant: self.assistant.clone(),
            keeper: None,
            earlier: Some(Box::new(Earlier { ids: self.ids.clone(), chat: Chat::Stateless, recording: None })),
        };
        let (run, _) = setup.open(&mut self.request.clone(), Box::new(()));
        if let Some(chat) = &self.open_chat {
            run.request.open_chat.get_or_init(|| chat.clone());
        }
        // So that it queues for a full pool.
        run.request.acted.store(true, Ordering::Relaxed);
        run.request.models.count_from(self.spent.clone().with_limits_renewed());
        run.memory.restore(self.memory.clone());
        run.context.lock().clone_from(&self.context);
        run
    }
}
