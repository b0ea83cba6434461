//! What outlives a request: the app, the isolates, the clients and the store.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use tokio_util::task::TaskTracker;
use yao_app::App;
use yao_script::Pool;
use yao_store::Store;
use yao_tools::{McpClients, Net, WebSearch};
use yao_types::{Error, ErrorKind, Message, Result, Sink};

use crate::content::Descriptions;
use crate::exchange::Exchange;
use crate::hooks::{self, PromptFiles};
use crate::lifecycle;
use crate::order::SkipNotices;
use crate::request::{Outcome, Request, Running};

pub type Observer = Arc<dyn Fn(&Outcome) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Options {
    pub dev: bool,
    /// Records every run in the store, whatever agent.yml says.
    pub record: bool,
    /// Sees each request's outcome, whose spans then have their timings even if nothing is recorded.
    pub observer: Option<Observer>,
}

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
    store: Store,
    options: Options,
    running: Mutex<HashMap<String, Arc<Exchange>>>,
    tasks: TaskTracker,
    pub(crate) pool: Pool,
    pub(crate) llm: yao_llm::Client,
    pub(crate) mcp: McpClients,
    pub(crate) net: Net,
    pub(crate) web: WebSearch,
    pub(crate) prompt_files: PromptFiles,
    pub(crate) descriptions: Descriptions,
    pub(crate) skip_notices: SkipNotices,
}

impl Engine {
    /// Class agents are evaluated once here. One that fails is broken in [`Engine::app`], with its diagnostic.
    pub async fn new(app: App, store: Store, options: Options) -> Result<Arc<Self>> {
        let engine = Arc::new(Self {
            pool: Pool::new(app.settings.limits.isolates as usize)?,
            llm: yao_llm::Client::default(),
            app: ArcSwap::from_pointee(app.clone()),
            store,
            options,
            running: Mutex::default(),
            tasks: TaskTracker::new(),
            mcp: McpClients::new(),
            net: Net::new(),
            web: WebSearch::new(),
            prompt_files: PromptFiles::default(),
            descriptions: Descriptions::default(),
            skip_notices: SkipNotices::default(),
        });
        if app.assistants.values().any(|assistant| assistant.hooks.is_some() && !assistant.built_in) {
            engine.pool.warm();
        }
        engine.app.store(Arc::new(hooks::inspect_classes(&engine, app).await));
        Ok(engine)
    }

    pub fn app(&self) -> Arc<App> {
        self.app.load_full()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Serves `app` from now on, but for the last good version of whatever is broken in it.
    /// Runs in flight finish on the version that they began with.
    pub async fn reload(self: &Arc<Self>, app: App) -> Arc<App> {
        let mut app = hooks::inspect_classes(self, app).await;
        app.keep_last_good(&self.app());
        self.pool.resize(app.settings.limits.isolates as usize);
        let app = Arc::new(app);
        self.app.store(app.clone());
        app
    }

    /// Starts a request on a task of its own. Unless this fails, `sink` is sure to get a `StreamEnd`.
    pub fn start(self: &Arc<Self>, mut request: Request, sink: Arc<dyn Sink>) -> Result<Running> {
        let app = self.app();
        let assistant = app.assistant(&request.assistant)?.clone();
        let most = app.settings.limits.requests;
        let exchange = Arc::new(Exchange::new(self.clone(), app, assistant, &mut request));
        {
            let mut running = self.running.lock();
            if self.tasks.is_closed() {
                return Err(Error::new(ErrorKind::Overloaded, "the server is shutting down"));
            }
            if running.len() as u64 >= most {
                let message = format!("the server is busy: {most} requests are in flight (limits.requests)");
                return Err(Error::new(ErrorKind::Overloaded, message));
            }
            running.insert(exchange.id.clone(), exchange.clone());
        }
        Ok(Running {
            request_id: exchange.id.clone(),
            chat_id: exchange.chat_id.clone(),
            halt: exchange.halt.clone(),
            task: self.tasks.spawn(Box::pin(lifecycle::serve(exchange, Box::new(request), sink))),
        })
    }

    /// Adds messages to a run of `owner`'s, and with `force` cancels it. False if there is no such run here.
    pub fn interrupt(&self, owner: &str, request_id: &str, force: bool, messages: Vec<Message>) -> bool {
        let running = self.running.lock();
        let Some(exchange) = running.get(request_id).filter(|exchange| exchange.identity.user_id == owner) else {
            return false;
        };
        exchange.append(messages);
        if force {
            exchange.halt.cancel();
        }
        true
    }

    pub fn stats(&self) -> Stats {
        let pool = self.pool.stats();
        let (isolates, queued, abandoned_threads) = (pool.isolates, pool.queued, pool.abandoned_threads);
        Stats { requests: self.running.lock().len(), isolates, queued, abandoned_threads, healthy: pool.is_healthy() }
    }

    /// Refuses new requests, gives those in flight `grace` to finish, cancels and stores the rest, and ends children.
    pub async fn shutdown(&self, grace: Duration) {
        self.tasks.close();
        if tokio::time::timeout(grace, self.tasks.wait()).await.is_err() {
            for exchange in self.running.lock().values() {
                exchange.halt.fail(Error::new(ErrorKind::Cancelled, "the server shut down before the run had ended"));
            }
            self.tasks.wait().await;
        }
        self.mcp.shutdown().await;
    }

    /// The request can no longer be interrupted, and no longer counts against `requests`.
    pub(crate) fn retire(&self, request_id: &str) {
        let _exchange = self.running.lock().remove(request_id);
    }
}

#[cfg(test)]
mod tests {
    use yao_types::{Branch, Frame};

    use super::*;

    struct PanicsAt(fn(&Frame<'_>) -> bool);

    impl Sink for PanicsAt {
        fn send(&self, _: Branch, frame: Frame<'_>) {
            assert!(!self.0(&frame), "a bug");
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
        let ask = async |sink: PanicsAt| {
            let running = engine.start(Request::new("a", vec![Message::user("hi")]), Arc::new(sink)).unwrap();
            running.outcome().await.result
        };

        let on_its_task = PanicsAt(|frame| matches!(frame, Frame::StreamStart(_)));
        let inside_an_op = PanicsAt(|frame| matches!(frame, Frame::Chunk(_)));
        for sink in [on_its_task, inside_an_op] {
            assert!(ask(sink).await.unwrap_err().message.contains("panicked"));
            assert!(ask(PanicsAt(|_| false)).await.is_ok());
        }
        let stats = engine.stats();
        assert_eq!((stats.requests, stats.healthy), (0, true));
    }
}
