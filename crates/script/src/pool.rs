//! The pool's public API.

use std::sync::Arc;

use yao_types::{Error, Result};

use crate::dispatcher::Dispatcher;
use crate::scheduler::Scheduler;
use crate::session::{Call, PackageSet, Session};
use crate::stats::Stats;
use crate::watchdog;

pub struct Pool(Arc<Dispatcher>);

impl Pool {
    /// A pool that grows on demand up to `isolates`. Host calls run on the current tokio runtime.
    pub fn new(isolates: usize) -> Result<Self> {
        let dispatcher = Arc::new(Dispatcher::new(isolates));
        let weak = Arc::downgrade(&dispatcher);
        let watchdog = std::thread::Builder::new().name("watchdog".into()).spawn(move || watchdog::run(&weak));
        let watchdog = watchdog.map_err(|error| Error::internal(format!("cannot start a thread: {error}")))?;
        dispatcher.scheduler.lock().watchdog = Some(watchdog.thread().clone());
        Ok(Self(dispatcher))
    }

    /// Starts an isolate in the background, unless there is one with no packages, so that a request need not wait for it.
    pub fn warm(&self) {
        self.0.schedule(Scheduler::warm);
    }

    /// Frees the idle isolates that hold any other set of packages.
    pub fn keep_only(&self, sets: &[PackageSet]) {
        self.0.schedule(|scheduler| scheduler.keep_only(sets));
    }

    /// A pool that is larger already keeps its isolates.
    pub fn resize(&self, isolates: usize) {
        self.0.schedule(|scheduler| scheduler.resize(isolates));
    }

    /// Gives the JSON of the task's result. Dropping the future stops the script and its host calls.
    pub async fn run(&self, call: Call) -> Result<String> {
        struct CancelOnDrop(Arc<Session>);

        impl Drop for CancelOnDrop {
            fn drop(&mut self) {
                self.0.cancel();
            }
        }

        let (session, replied) = Session::new(call);
        let _cancel = CancelOnDrop(session.clone());
        self.0.schedule(|scheduler| scheduler.submit(session));
        replied.await.unwrap_or_else(|_| Err(Error::internal("the script's isolate went away")))
    }

    pub fn stats(&self) -> Stats {
        self.0.scheduler.lock().stats()
    }
}
