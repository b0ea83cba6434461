//! `onFinish`, which runs after a request's last event, as a small request of its own under the same ids.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value, json};
use yao_app::{App, Assistant};
use yao_journal::{Ids, Recorder};
use yao_models::Spent;
use yao_store::SavedMemory;
use yao_types::{Error, Result, RunStatus};

use crate::hooks::task::{Ending, Task};
use crate::hooks::top_level::TopLevelHook;
use crate::lifecycle::within_limits;
use crate::open_chats::OpenChat;
use crate::recording::format::Recording;
use crate::request::{AnswerSource, Request};
use crate::request_state::Chat;
use crate::run::{ContextFields, Owner, Run};
use crate::run_result::RunResult;
use crate::services::Services;
use crate::setup::{Earlier, Options, Readers, Setup};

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
    /// That of the recording, which knows the keys that the run has read.
    pub recorder: Option<Arc<Recorder>>,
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
        Self {
            app,
            assistant,
            ids,
            request,
            context,
            memory,
            spent,
            error,
            text,
            recording,
            open_chat: state.open_chat.get().cloned(),
            recorder: state.recorder.clone(),
        }
    }

    /// Calls the hooks, and adds what they did to the saved recording, if there is one.
    pub async fn call_hooks(self, services: &Services) {
        let id = self.ids.request.clone();
        if let Some(recording) = self.recorded_calls(services, None).await
            && let Err(error) = services.store.amend_run(&id, json!(recording).to_string()).await
        {
            tracing::error!(run = id, "the end of the run was not recorded: {error}");
        }
    }

    /// A failure is only logged, and that of the assistant's hook does not keep the app's from running.
    pub async fn recorded_calls(
        mut self,
        services: &Services,
        answers: Option<[AnswerSource; 2]>,
    ) -> Option<Recording> {
        let ending = Ending {
            status: RunStatus::of(self.error.as_ref()),
            code: self.error.as_ref().map(|error| error.kind.code()),
            error: self.error.take(),
            text: std::mem::take(&mut self.text),
            usage: (&self.spent.counted).into(),
        };
        let [for_assistant, for_app] = answers.map_or([None, None], |answers| answers.map(Some));
        let later = [
            self.call(services, Owner::Assistant, &ending, for_assistant).await,
            self.call(services, Owner::App, &ending, for_app).await,
        ];
        self.recording.as_mut()?.add_on_finish(later);
        self.recording
    }

    async fn call(
        &self,
        services: &Services,
        owner: Owner,
        ending: &Ending,
        answers: Option<AnswerSource>,
    ) -> Option<Recording> {
        let has_it =
            if owner == Owner::App { self.app.has_hook(NAME) } else { self.assistant.script_with(NAME).is_some() };
        let (run, readers) = has_it.then(|| self.new_run(services, answers))?;
        let hook = TopLevelHook::find(&run, owner, NAME)?;
        let (site, span) = hook.open_span(&run.site, || {
            let mut shown = json!(ending);
            self.recorder.as_ref().inspect(|recorder| recorder.hide_keys(&mut shown));
            shown
        });
        let (session, task) = (hook.session(&site), Task::OnFinish { ending });
        let in_time = async {
            tokio::select! {
                biased;
                result = hook.call(&services.scripts, &session, &task, Arc::default(), |_| Ok(())) => result,
                () = run.site.path.sleep(LONGEST_TIME) => {
                    Err(Error::hook(format!("{NAME} took longer than {} s", LONGEST_TIME.as_secs())))
                }
            }
        };
        let result: Result<()> = within_limits(&run, in_time).await;
        span.finish(&result, |()| Value::Null);
        if let Err(error) = &result {
            run.log().failure(error);
        }
        let spans = readers.trace?.lock().take(run.request.began.elapsed(), None);
        readers.recording?.finish(&services.store, &run, &result.map(|()| RunResult::default()), spans).await
    }

    fn new_run(&self, services: &Services, answers: Option<AnswerSource>) -> (Run, Readers) {
        let (ids, starts_tape) = (self.ids.clone(), self.recording.is_some());
        let setup = Setup {
            options: &Options::default(),
            providers: &services.providers,
            usage: Some(&services.usage),
            app: self.app.clone(),
            assistant: self.assistant.clone(),
            keeper: None,
            earlier: Some(Box::new(Earlier { ids, chat: Chat::Stateless, recording: None, starts_tape })),
        };
        let mut request = self.request.clone();
        request.answers = answers.or(request.answers);
        let (run, readers) = setup.open(&mut request, Box::new(()));
        if let Some(chat) = &self.open_chat {
            run.request.open_chat.get_or_init(|| chat.clone());
        }
        // So that it queues for a full pool.
        run.request.acted.store(true, Ordering::Relaxed);
        run.request.models.count_from(self.spent.clone().with_limits_renewed());
        run.memory.restore(self.memory.clone());
        run.context.lock().clone_from(&self.context);
        (run, readers)
    }
}
