//! Starts, interrupts and stops requests, on the current version of the app.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use tokio_util::task::TaskTracker;
use yao_app::App;
use yao_script::Pool;
use yao_store::Store;
use yao_types::{Error, ErrorKind, Message, Reader, Result};

use crate::classes::inspect::inspect_classes;
use crate::lifecycle;
use crate::outcome::{Outcome, Running};
use crate::request::Request;
use crate::request_state::RequestState;
use crate::run::Run;
use crate::services::Services;
use crate::setup::{Options, Readers, Setup};

#[derive(Debug, Clone, Copy)]
pub struct Stats {
    pub requests: usize,
    pub isolates: usize,
    pub queued: usize,
    pub abandoned_threads: usize,
    pub healthy: bool,
}

pub struct Engine {
    app: ArcSwap<App>,
    options: Options,
    services: Arc<Services>,
    running: Mutex<HashMap<String, Arc<RequestState>>>,
    tasks: TaskTracker,
}

impl Engine {
    /// Class agents are evaluated once here. One that fails is broken in [`Engine::app`], with its diagnostic.
    pub async fn new(app: App, store: Store, options: Options) -> Result<Arc<Self>> {
        let pool = Pool::new(app.settings.limits.isolates as usize)?;
        if app.assistants.values().any(|assistant| assistant.hooks.is_some() && !assistant.built_in) {
            pool.warm();
        }
        let services =
            Arc::new_cyclic(|services: &Weak<Services>| Services::new(store, pool, services.clone(), options.dev));
        let app = ArcSwap::from_pointee(inspect_classes(&services.scripts, &services.providers, app).await);
        Ok(Arc::new(Self { app, options, services, running: Mutex::default(), tasks: TaskTracker::new() }))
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
        let mut app = inspect_classes(&self.services.scripts, &self.services.providers, app).await;
        app.keep_last_good(&self.app());
        self.services.scripts.pool.resize(app.settings.limits.isolates as usize);
        let app = Arc::new(app);
        self.app.store(app.clone());
        self.services.providers.forget_failures();
        app
    }

    /// Starts a request on a task of its own. Unless this fails, `client` is sure to read a `StreamEnd`.
    pub fn start(self: &Arc<Self>, mut request: Request, client: Box<dyn Reader>) -> Result<Running> {
        let app = self.app();
        let assistant = app.assistant(&request.assistant)?.clone();
        let setup = Setup { options: &self.options, providers: &self.services.providers, app, assistant };
        let (run, readers) = setup.open(&mut request, client);
        self.admit(&run.request)?;
        Ok(Running {
            request_id: run.request.id.clone(),
            chat_id: run.request.chat_id.clone(),
            cancellation: run.request.cancellation.clone(),
            task: self.tasks.spawn(Box::pin(self.clone().serve(run, readers, Box::new(request)))),
        })
    }

    /// Adds messages to a run of `owner`'s, and with `force` cancels it. False if there is no such run here, or if
    /// it is too near its end to answer them.
    pub fn interrupt(&self, owner: &str, request_id: &str, force: bool, messages: Vec<Message>) -> bool {
        let running = self.running.lock();
        let Some(request) = running.get(request_id).filter(|request| request.identity.user_id == owner) else {
            return false;
        };
        let is_taken = request.appended.add(messages, force);
        if force {
            request.cancellation.cancel();
        }
        is_taken
    }

    pub fn stats(&self) -> Stats {
        let pool = self.services.scripts.pool.stats();
        let (isolates, queued, abandoned_threads) = (pool.isolates, pool.queued, pool.abandoned_threads);
        Stats { requests: self.running.lock().len(), isolates, queued, abandoned_threads, healthy: pool.is_healthy() }
    }

    /// Refuses new requests, gives those in flight `grace` to finish, cancels and stores the rest, and ends children.
    pub async fn shutdown(&self, grace: Duration) {
        self.tasks.close();
        if tokio::time::timeout(grace, self.tasks.wait()).await.is_err() {
            for request in self.running.lock().values() {
                request
                    .cancellation
                    .fail(Error::new(ErrorKind::Cancelled, "the server shut down before the run had ended"));
            }
            self.tasks.wait().await;
        }
        self.services.mcp.clients.shutdown().await;
    }

    fn admit(&self, request: &Arc<RequestState>) -> Result<()> {
        let (mut running, most) = (self.running.lock(), request.app.settings.limits.requests);
        if self.tasks.is_closed() {
            return Err(Error::new(ErrorKind::Overloaded, "the server is shutting down"));
        }
        if running.len() as u64 >= most {
            let message = format!("the server is busy: {most} requests are in flight (limits.requests)");
            return Err(Error::new(ErrorKind::Overloaded, message));
        }
        running.insert(request.id.clone(), request.clone());
        Ok(())
    }

    async fn serve(self: Arc<Self>, run: Run, readers: Readers, request: Box<Request>) -> Outcome {
        let result = lifecycle::answer(&self.services, &run, request).await;
        // From here on it cannot be interrupted, and does not count against `requests`.
        self.running.lock().remove(&run.request.id);
        let outcome = Box::pin(lifecycle::conclude(self.store(), &run, readers, result)).await;
        if let Some(observer) = &self.options.observer {
            observer(&outcome);
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use yao_types::{Body, RunEvent};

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
