//! Starts, interrupts and stops requests, on the current version of the app.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use yao_app::App;
use yao_budget::MEMORY;
use yao_script::Pool;
use yao_store::Store;
use yao_types::{Body, Diagnostic, Error, ErrorKind, Id, Reader, Result, RunEvent, StreamEnd};

use crate::in_flight::InFlight;
use crate::inspect::inspect_scripts;
use crate::kept::demand::{Demand, When};
use crate::kept::head::{Tally, to_json};
use crate::kept::keeper::Keeper;
use crate::kept::on_demand;
use crate::kept::shared::Shared;
use crate::last_load::LastLoad;
use crate::lifecycle::{self, Work};
use crate::open_chats::{OpenChats, Writing};
use crate::outcome::{Outcome, Running};
use crate::prepare::prepare_scripts;
use crate::request::Request;
use crate::request_state::{Chat, RequestState};
use crate::rules::on_finish::Finished;
use crate::run::Run;
use crate::run_result::has_begun;
use crate::services::Services;
use crate::setup::{Options, Readers, Setup};

#[derive(Debug, Clone, Copy)]
pub struct Stats {
    /// In flight.
    pub requests: usize,
    /// Since the start.
    pub admitted: u64,
    pub isolates: usize,
    pub queued: usize,
    pub abandoned_threads: usize,
    pub healthy: bool,
}

pub struct Engine {
    app: ArcSwap<App>,
    last_load: ArcSwap<LastLoad>,
    options: Options,
    pub(crate) services: Arc<Services>,
    pub(crate) kept: Arc<Shared>,
    /// Whether any version of the app has had a call that may need an approval. If not, no run prepares to pause.
    may_ask: AtomicBool,
    running: Arc<Mutex<InFlight>>,
    pub(crate) open_chats: OpenChats,
    pub(crate) tasks: TaskTracker,
    _usage_writer: AbortOnDropHandle<()>,
}

impl Engine {
    /// Class agents, tools and the app's hooks are evaluated once here. What fails is broken in [`Engine::app`].
    pub async fn new(app: App, store: Store, options: Options) -> Result<Arc<Self>> {
        MEMORY.set_total_mb(app.settings.limits.total_memory_mb);
        let pool = Pool::new(app.settings.limits.isolates as usize)?;
        if app.hooks.is_some()
            || app.assistants.values().any(|assistant| assistant.hooks.is_some() && !assistant.built_in)
        {
            pool.warm();
        }
        let kept = Arc::new(Shared::new(store.clone()));
        let services =
            Arc::new_cyclic(|services: &Weak<Services>| Services::new(store, pool, services.clone(), options.dev));
        services.usage.set_quotas(&app.settings.quotas);
        let app = inspect_scripts(&services, app).await;
        let last_load = ArcSwap::from_pointee(LastLoad::first(&app));
        let (may_ask, app) = (AtomicBool::new(may_ask(&app)), ArcSwap::from_pointee(app));
        Ok(Arc::new(Self {
            app,
            last_load,
            options,
            _usage_writer: AbortOnDropHandle::new(tokio::spawn(services.usage.clone().keep_writing())),
            services,
            kept,
            may_ask,
            running: Arc::default(),
            open_chats: OpenChats::default(),
            tasks: TaskTracker::new(),
        }))
    }

    pub fn app(&self) -> Arc<App> {
        self.app.load_full()
    }

    pub fn store(&self) -> &Store {
        &self.services.store
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Serves `app` from now on, but for the last good version of whatever is broken in it.
    /// Runs in flight finish on the version that they began with.
    pub async fn reload(&self, app: App) -> Arc<App> {
        MEMORY.set_total_mb(app.settings.limits.total_memory_mb);
        let mut app = inspect_scripts(&self.services, app).await;
        app.keep_last_good(&self.app());
        self.services.scripts.pool.resize(app.settings.limits.isolates as usize);
        self.services.usage.set_quotas(&app.settings.quotas);
        self.may_ask.fetch_or(may_ask(&app), Ordering::Relaxed);
        let app = Arc::new(app);
        let previous = self.app.swap(app.clone());
        self.last_load.store(Arc::new(LastLoad::after(&previous, &app)));
        self.services.providers.forget_failures();
        self.index_knowledge();
        app
    }

    /// Notes why the files as they now are could not be loaded at all.
    pub fn refuse_reload(&self, diagnostics: Vec<Diagnostic>) {
        self.last_load.store(Arc::new(LastLoad::refused(diagnostics)));
    }

    pub fn last_load(&self) -> Arc<LastLoad> {
        self.last_load.load_full()
    }

    /// Loads what the current app's scripts import, for a server that will run them. Requests need not wait for it.
    pub async fn prepare(self: Arc<Self>) {
        prepare_scripts(&self.services, &self.app()).await;
    }

    /// Brings every assistant's index up to date in the background, and removes those that the app has no use for.
    /// Without this, an index is made at its first search.
    pub fn index_knowledge(&self) {
        self.services.search.knowledge.follow(&self.app());
    }

    /// Starts a request on a task of its own. Unless this fails, `client` is sure to read a `StreamEnd`.
    pub fn start(self: &Arc<Self>, mut request: Request, client: Box<dyn Reader>) -> Result<Running> {
        let (run, readers) = self.open(&mut request, client, false)?;
        self.spawn(run, readers, Work::Foreground(Box::new(request)))
    }

    /// Starts a request that has no client, and ends once its first checkpoint is on disk. See [`Engine::follow`].
    pub async fn start_in_background(self: &Arc<Self>, mut request: Request) -> Result<Running> {
        let (refusal, refused) = oneshot::channel();
        let (run, readers) = self.open(&mut request, Box::new(UntilAccepted(Some(refusal))), true)?;
        let running = self.spawn(run, readers, Work::Background(Box::new(request)))?;
        refused.await.map_or(Ok(running), Err)
    }

    /// Sets who hears the ends and pauses that no client's reader does. It gets the assistant's id with each.
    pub fn report_ends_to(&self, listener: impl Fn(&str, &StreamEnd) + Send + Sync + 'static) {
        self.kept.listener.get_or_init(|| Box::new(listener));
    }

    /// Ends once the store has all the usage so far.
    pub async fn flush_usage(&self) {
        self.services.usage.flush().await;
    }

    pub fn stats(&self) -> Stats {
        let pool = self.services.scripts.pool.stats();
        let (isolates, queued, abandoned_threads) = (pool.isolates, pool.queued, pool.abandoned_threads);
        let running = self.running.lock();
        let (requests, admitted) = (running.count(), running.admitted);
        Stats { requests, admitted, isolates, queued, abandoned_threads, healthy: pool.is_healthy() }
    }

    /// Refuses new requests, gives those in flight `grace` to finish, cancels and stores the rest, and ends children.
    /// A kept run is handed over instead: at its next checkpoint, or when `grace` is up.
    pub async fn shutdown(&self, grace: Duration) {
        self.tasks.close();
        self.kept.stopping.cancel();
        if tokio::time::timeout(grace, self.tasks.wait()).await.is_err() {
            for request in self.running.lock().runs().map(|run| &run.request) {
                request.kept().inspect(|keeper| keeper.leave());
                request
                    .cancellation
                    .fail(Error::new(ErrorKind::Cancelled, "the server shut down before the run had ended"));
            }
            self.tasks.wait().await;
        }
        self.kept.stopped.cancel();
        self.services.search.knowledge.stop();
        self.flush_usage().await;
        self.services.mcp.clients.shutdown().await;
    }

    pub(crate) fn spawn(self: &Arc<Self>, run: Run, readers: Readers, work: Work) -> Result<Running> {
        let RequestState { id, identity, chat_id, chat, open_chat, .. } = &*run.request;
        let writing = (*chat != Chat::Stateless)
            .then(|| open_chat.get_or_init(|| self.open_chats.open(&identity.user_id, chat_id)).begin_writing());
        self.admit(&run, &work)?;
        if let Some(demand) = run.request.keeper.as_deref().and_then(Keeper::demand) {
            self.kept.unkept.add(id, &identity.user_id, chat_id, demand.clone());
        }
        Ok(Running {
            request_id: run.request.id.clone(),
            chat_id: run.request.chat_id.clone(),
            cancellation: run.request.cancellation.clone(),
            keeper: run.request.keeper.clone(),
            task: match run.request.keeper.clone() {
                Some(keeper) => {
                    self.tasks.spawn(Box::pin(self.clone().serve_and_keep(run, readers, work, writing, keeper)))
                }
                None => self.tasks.spawn(Box::pin(self.clone().serve(run, readers, work, writing))),
            },
        })
    }

    pub(crate) fn has_room_for(&self, run_id: &str) -> bool {
        let (running, app) = (self.running.lock(), self.app());
        !self.tasks.is_closed()
            && app.broken_hooks.is_none()
            && running.has_room(&app.settings.limits)
            && running.get(run_id).is_none()
    }

    pub(crate) fn running_for(&self, owner: &str, request_id: &str) -> Option<Run> {
        self.running.lock().get(request_id).filter(|run| run.request.identity.user_id == owner).cloned()
    }

    pub(crate) fn running_in_chat(&self, owner: &str, chat_id: &str) -> Vec<Run> {
        let is_of_chat = |run: &&Run| run.request.chat_id == chat_id && run.request.identity.user_id == owner;
        self.running.lock().runs().filter(is_of_chat).cloned().collect()
    }

    pub(crate) fn call_on_finish(&self, user: Id, finished: impl Future<Output = Finished> + Send + 'static) {
        let (services, running) = (self.services.clone(), self.running.clone());
        running.lock().begin_on_finish(&user);
        self.tasks.spawn(async move {
            finished.await.call_hooks(&services).await;
            running.lock().end_on_finish(&user);
        });
    }

    fn open(&self, request: &mut Request, client: Box<dyn Reader>, in_background: bool) -> Result<(Run, Readers)> {
        let app = self.app();
        let assistant = app.assistant(&request.assistant)?.clone();
        app.check_hooks()?;
        // Any hook or tool may hand the work to an assistant that asks.
        let has_code = assistant.hooks.is_some() || assistant.mcp.is_some() || app.hooks.is_some();
        let may_ask = assistant.may_ask() || (has_code && self.may_ask.load(Ordering::Relaxed));
        let outlives_client = request.outlives_client;
        let when = match request.response.as_ref() {
            _ if in_background => Some(When::FromStart),
            response if outlives_client || response.is_some_and(|response| response.is_stored) => {
                Some(When::Demanded(Arc::new(Demand { outlives_client, ..Demand::default() })))
            }
            _ => may_ask.then_some(When::Paused),
        };
        let keeper = when.map(|when| Keeper::new(self.kept.clone(), when, Duration::ZERO));
        let (providers, usage) = (&self.services.providers, Some(&self.services.usage));
        Ok(Setup { options: &self.options, providers, usage, app, assistant, keeper, earlier: None }
            .open(request, client))
    }

    fn admit(&self, run: &Run, work: &Work) -> Result<()> {
        let mut running = self.running.lock();
        if self.tasks.is_closed() {
            return Err(Error::new(ErrorKind::Overloaded, "the server is shutting down"));
        }
        running.admit(run, !matches!(work, Work::Resumed(_)))
    }

    async fn serve_and_keep(
        self: Arc<Self>,
        run: Run,
        readers: Readers,
        work: Work,
        to_chat: Option<Writing>,
        keeper: Arc<Keeper>,
    ) -> Outcome {
        let (request, writer) = (run.request.clone(), run.writer.clone());
        let tally = || {
            let worked_ms = request.worked().as_millis() as u64;
            to_json(&Tally { worked_ms, spent: request.models.spent(), output: writer.counts() })
        };
        let writing = async {
            keeper.until_kept().await;
            Box::pin(keeper.keep_writing(&request.root.id, &request.cancellation, tally)).await
        };
        let outcome = tokio::select! {
            biased;
            outcome = self.serve(run, readers, work, to_chat) => outcome,
            never = writing => match never {},
        };
        keeper.shared.unkept.remove(&request.id);
        outcome
    }

    async fn serve(self: Arc<Self>, run: Run, mut readers: Readers, work: Work, to_chat: Option<Writing>) -> Outcome {
        let (answer, keeper) = (|| lifecycle::answer(&self.services, &run, work), run.request.keeper.as_deref());
        let result = match keeper.zip(keeper.and_then(Keeper::demand)) {
            Some((keeper, demand)) => Box::pin(on_demand::during(&run, keeper, demand, answer())).await,
            None => answer().await,
        };
        // From here on it cannot be interrupted, and does not count against `requests`.
        self.running.lock().remove(&run);
        let (answer, later_answers) = (readers.answer.take(), readers.later_answers.take());
        let mut outcome = Box::pin(lifecycle::conclude(self.store(), &run, readers, result)).await;
        drop(to_chat);
        if let Some(observer) = &self.options.observer {
            observer(&outcome);
        }
        let error = outcome.result.as_ref().err();
        if let Some(answer) = answer.filter(|_| outcome.has_ended && has_begun(error)) {
            let user = Id::new(&run.request.identity.user_id);
            let finished = Finished::of(run, error.cloned(), answer.lock().text(), outcome.recording.clone());
            match later_answers {
                // A replay is over only when these hooks are.
                Some(answers) => {
                    let recorded = async { finished.await.recorded_calls(&self.services, Some(*answers)).await };
                    outcome.recording = Box::pin(recorded).await;
                }
                None => self.call_on_finish(user, finished),
            }
        }
        outcome
    }
}

fn may_ask(app: &App) -> bool {
    app.has_hook("beforeTool") || app.assistants.values().any(|assistant| assistant.may_ask())
}

/// Stands in for the client of a background request. It is dropped when the run is accepted.
struct UntilAccepted(Option<oneshot::Sender<Error>>);

impl Reader for UntilAccepted {
    fn read(&mut self, event: &RunEvent<'_>) {
        if let Body::StreamEnd(end) = &event.body
            && let Some((refusal, error)) = self.0.take().zip(end.error.clone())
        {
            refusal.send(error).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use yao_types::{Body, Message, RunEvent};

    use super::*;

    struct PanicsAt(fn(&Body<'_>) -> bool);

    impl Reader for PanicsAt {
        fn read(&mut self, event: &RunEvent<'_>) {
            assert!(!self.0(&event.body), "a bug");
        }
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_request_and_no_other() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("assistants/a");
        std::fs::create_dir_all(folder.join("src")).unwrap();
        std::fs::write(folder.join("package.yao"), r#"{ "name": "a" }"#).unwrap();
        std::fs::write(folder.join("src/index.ts"), "function Create(ctx) { ctx.Send('hello'); }").unwrap();
        let app = yao_app::load(root.path()).unwrap();
        let engine = Engine::new(app, Store::lazy(":memory:"), Options::default()).await.unwrap();
        let ask = async |client: PanicsAt| {
            let running = engine.start(Request::new("a", vec![Message::user("hi")]), Box::new(client)).unwrap();
            running.outcome().await.result
        };

        let on_its_task = PanicsAt(|body| matches!(body, Body::StreamStart(_)));
        let inside_an_op = PanicsAt(|body| matches!(body, Body::Chunk(_)));
        for client in [on_its_task, inside_an_op] {
            assert!(ask(client).await.unwrap_err().message.contains("panicked"));
            assert!(ask(PanicsAt(|_| false)).await.is_ok());
        }
        let stats = engine.stats();
        assert_eq!((stats.requests, stats.healthy), (0, true));
    }
}
