//! The current version of the app, and what its requests share, from the start to the shutdown.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use yao_app::App;
use yao_budget::MEMORY;
use yao_script::Pool;
use yao_store::Store;
use yao_types::{Diagnostic, Error, ErrorKind, Result, StreamEnd};

use crate::in_flight::InFlight;
use crate::inspect::inspect_scripts;
use crate::kept::shared::Shared;
use crate::last_load::LastLoad;
use crate::open_chats::OpenChats;
use crate::prepare::prepare_scripts;
use crate::run::Run;
use crate::services::Services;
use crate::setup::Options;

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
    pub(crate) may_ask: AtomicBool,
    pub(crate) running: Arc<Mutex<InFlight>>,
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
}

fn may_ask(app: &App) -> bool {
    app.has_hook("beforeTool") || app.assistants.values().any(|assistant| assistant.may_ask())
}
