//! One call into a script, as every thread sees it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use yao_compile::Script;
use yao_types::{Activity, Busy, Id, Message, Result};

use crate::handle::{SessionId, WorkerHandle};
use crate::host::Host;

pub struct Call {
    pub script: Script,
    /// JSON that tells the runtime what to do with the script. `runtime-js/src/tasks.ts` has the shapes.
    pub task: String,
    /// Copied into the isolate only if the task asks for them.
    pub messages: Arc<[Message]>,
    pub host: Arc<dyn Host>,
    pub lease: Lease,
    /// `None` for a script that imports no package.
    pub packages: Option<PackageSet>,
    /// The same for every call of one request.
    pub request: String,
    /// Whose request that is. Users take turns, and the last isolates are for those who hold few.
    pub user: Id,
    pub admission: Admission,
    /// Whether the script reads the clock and random numbers through the host, to be recorded or replayed.
    pub taped: bool,
    /// Counts the script and its host calls while they run or are ready to.
    pub activity: Option<Arc<Activity>>,
    pub cpu: Duration,
    pub memory_mb: u64,
}

/// A package is evaluated once for each isolate, and what it does to the globals stays. So an isolate that has run one
/// call with packages takes only calls that have an equal set, for the rest of its life.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackageSet(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lease {
    /// The call has an isolate to itself, and may block.
    Exclusive,
    /// The call shares an isolate with others like it, and never blocks.
    Shared,
}

/// What a call may expect when the pool is full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    /// The first call of a request. It queues, or is refused if the queue is full.
    New,
    /// A later call. It queues.
    Admitted,
    /// A call that this many scripts are waiting for. It queues first, and fails only if they and it outnumber the pool.
    Nested(u32),
}

pub struct Session {
    pub id: SessionId,
    pub call: Call,
    /// The bytes of messages that it brings to a shared isolate.
    pub input_bytes: u64,
    state: Mutex<State>,
}

struct State {
    /// Taken by whoever ends the session first.
    reply: Option<oneshot::Sender<Result<String>>>,
    worker: Option<Arc<dyn WorkerHandle>>,
    /// Until an isolate begins it.
    queued: Option<Busy>,
}

impl Session {
    pub fn new(call: Call) -> (Arc<Self>, oneshot::Receiver<Result<String>>) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let (reply, replied) = oneshot::channel();
        let queued = call.activity.as_ref().map(Activity::busy);
        let state = Mutex::new(State { reply: Some(reply), worker: None, queued });
        let input_bytes =
            if call.lease == Lease::Shared { call.messages.iter().map(|it| it.size() as u64).sum() } else { 0 };
        (Arc::new(Self { id: NEXT.fetch_add(1, Ordering::Relaxed), call, input_bytes, state }), replied)
    }

    /// How many scripts are waiting for it.
    pub fn depth(&self) -> u32 {
        match self.call.admission {
            Admission::New | Admission::Admitted => 0,
            Admission::Nested(depth) => depth,
        }
    }

    /// Notes where the session runs. Returns false if it has ended already.
    pub fn attach(&self, worker: Arc<dyn WorkerHandle>) -> bool {
        let mut state = self.state.lock();
        state.worker = Some(worker);
        state.reply.is_some()
    }

    pub fn count_as_queued(&self) {
        self.state.lock().queued = self.call.activity.as_ref().map(Activity::busy);
    }

    pub fn take_queued(&self) -> Option<Busy> {
        self.call.activity.as_ref().and_then(|_| self.state.lock().queued.take())
    }

    pub fn has_ended(&self) -> bool {
        self.state.lock().reply.is_none()
    }

    pub fn end(&self, result: Result<String>) {
        let reply = self.state.lock().reply.take();
        if let Some(reply) = reply {
            // The caller may have left.
            reply.send(result).ok();
        }
    }

    /// Ends the session from outside, whether it is queued, waiting or running.
    pub fn cancel(&self) {
        let worker = {
            let mut state = self.state.lock();
            state.queued = None;
            state.reply.take().and_then(|_| state.worker.take())
        };
        if let Some(worker) = worker {
            worker.cancel(self.id);
        }
    }
}
