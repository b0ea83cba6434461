//! The pool's public API.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use yao_types::{Error, Result};

use crate::scheduler::{Order, Scheduler};
use crate::session::{Call, Event, Session};
use crate::{watchdog, worker};

/// More threads than this that ignore a stop, and the process should be restarted.
const ABANDONED_THREADS_TOLERATED: usize = 3;

pub struct Pool(Arc<Shared>);

pub(crate) struct Shared {
    pub scheduler: Mutex<Scheduler>,
    pub tokio: Handle,
}

#[derive(Debug, Clone, Copy)]
pub struct Stats {
    pub isolates: usize,
    pub queued: usize,
    /// Threads that ignored a stop and are still running.
    pub abandoned_threads: usize,
}

impl Stats {
    pub fn is_healthy(&self) -> bool {
        self.abandoned_threads <= ABANDONED_THREADS_TOLERATED
    }
}

impl Pool {
    /// A pool that grows on demand up to `isolates`. Host calls run on the current tokio runtime.
    pub fn new(isolates: usize) -> Result<Self> {
        let shared = Arc::new(Shared { scheduler: Mutex::new(Scheduler::new(isolates)), tokio: Handle::current() });
        let weak = Arc::downgrade(&shared);
        let watchdog = std::thread::Builder::new().name("watchdog".into()).spawn(move || watchdog::run(&weak));
        let watchdog = watchdog.map_err(|error| Error::internal(format!("cannot start a thread: {error}")))?;
        shared.scheduler.lock().watchdog = Some(watchdog.thread().clone());
        Ok(Self(shared))
    }

    /// Starts the first isolate in the background, so that the first request need not wait for it.
    pub fn warm(&self) {
        self.0.schedule(Scheduler::warm);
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

impl Shared {
    /// Makes one change to the schedule, then does what follows from it. Threads are woken outside the lock.
    pub fn schedule<T>(self: &Arc<Self>, change: impl FnOnce(&mut Scheduler) -> T) -> T {
        let (result, orders) = {
            let mut scheduler = self.scheduler.lock();
            (change(&mut scheduler), scheduler.dispatch())
        };
        for order in orders {
            match order {
                Order::Spawn(worker, events) => worker::spawn(self, worker, events),
                Order::Start(worker, session) => worker.send(Event::Start(session)),
                Order::Fail(session, error) => session.end(Err(error)),
            }
        }
        result
    }
}
