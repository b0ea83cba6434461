//! A session on its isolate's thread: its pending host calls, and the callbacks that it still has to answer.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use deno_core::v8;
use futures::FutureExt;
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio::task::coop::unconstrained;
use yao_budget::{Demand, Reservation, SMALL};
use yao_types::{Error, Limit, Result};

use crate::backend::heap_size;
use crate::handle::{CallUpdate, Ticket};
use crate::heap;
use crate::host::{Callback, Reply};
use crate::inbox::Inbox;
use crate::session::Session;
use crate::worker::Event;

const PENDING_CALLS: usize = 50_000;

/// The CPU time that loading our own modules may take. It is bounded, as it can run into built-ins that a script has changed.
const OWN_MODULES_CPU: Duration = Duration::from_secs(5);

thread_local! {
    static RUNNING: RefCell<Option<Rc<ActiveScript>>> = const { RefCell::new(None) };
}

/// What could wake a session that has not finished.
pub enum WakeSource {
    Nothing,
    /// Every pending call is waiting for the script itself, though the host may be about to ask it something more.
    OwnCallbacks,
    Host,
}

pub type Rejection = (v8::Global<v8::Promise>, v8::Global<v8::Value>);
type OpenAsk = (Ticket, oneshot::Sender<Result<String>>);

pub struct ActiveScript {
    pub session: Arc<Session>,
    inbox: Rc<Inbox>,
    pub rejections: RefCell<Vec<Rejection>>,
    pending: RefCell<HashMap<Ticket, Pending>>,
    /// The size of those calls' parameters.
    pending_bytes: Cell<u64>,
    asks: RefCell<HashMap<u32, OpenAsk>>,
    numbers_given: Cell<u32>,
    result: Cell<Option<Result<String>>>,
    slices: Cell<u64>,
    cpu_left: Cell<Duration>,
    cpu_set_aside: RefCell<Vec<Duration>>,
    renewed_in_slice: Cell<bool>,
    held_heap: Cell<Option<heap::Held>>,
}

struct Pending {
    task: AbortHandle,
    bytes: u64,
    _memory: Reservation,
    open_asks: usize,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl ActiveScript {
    pub fn new(session: Arc<Session>, inbox: Rc<Inbox>) -> Self {
        Self {
            cpu_left: Cell::new(session.call.cpu),
            session,
            inbox,
            rejections: RefCell::default(),
            pending: RefCell::default(),
            pending_bytes: Cell::new(0),
            asks: RefCell::default(),
            numbers_given: Cell::new(0),
            result: Cell::new(None),
            slices: Cell::new(0),
            cpu_set_aside: RefCell::default(),
            renewed_in_slice: Cell::new(false),
            held_heap: Cell::new(None),
        }
    }

    /// The session whose slice is running. Ops act for it alone, whoever's code calls them.
    pub fn running() -> Option<Rc<Self>> {
        RUNNING.with_borrow(Clone::clone)
    }

    /// Makes this the running session, and gives the CPU time that it has left.
    pub fn enter(self: &Rc<Self>) -> Duration {
        RUNNING.set(Some(self.clone()));
        self.slices.update(|slices| slices + 1);
        self.renewed_in_slice.set(false);
        self.held_heap.set(None);
        self.cpu_left.get()
    }

    pub fn leave() {
        RUNNING.set(None);
    }

    pub fn suspend(&self, cpu_left: Duration) {
        self.cpu_left.set(cpu_left);
        self.held_heap.set(Some(heap::Held::rest_of(heap_size())));
    }

    pub fn close(&self) {
        self.pending.take();
        self.asks.take();
        self.rejections.take();
    }

    pub fn slices(&self) -> u64 {
        self.slices.get()
    }

    pub fn finish(&self, result: Result<String>) {
        self.result.set(Some(result));
    }

    pub fn take_result(&self) -> Option<Result<String>> {
        self.result.take()
    }

    pub fn wake_source(&self) -> WakeSource {
        let pending = self.pending.borrow();
        if pending.is_empty() {
            WakeSource::Nothing
        } else if pending.values().all(|call| call.open_asks > 0) {
            WakeSource::OwnCallbacks
        } else {
            WakeSource::Host
        }
    }

    /// A class agent's next hook begins, with a whole `cpu_ms`. Once in a slice, so no loop can live on it.
    pub fn renew_cpu(&self) {
        if !self.renewed_in_slice.replace(true) {
            self.inbox.worker.watch.rebudget(|_| self.session.call.cpu);
        }
    }

    /// Begins to load a module for every session, which leaves this one the CPU time that it had. A package gets a
    /// `cpu_ms` of its own.
    pub fn set_cpu_aside(&self, for_package: bool) {
        self.inbox.worker.watch.rebudget(|left| {
            self.cpu_set_aside.borrow_mut().push(left);
            if for_package { self.session.call.cpu } else { OWN_MODULES_CPU }
        });
    }

    pub fn restore_cpu(&self) {
        self.inbox.worker.watch.rebudget(|left| self.cpu_set_aside.borrow_mut().pop().unwrap_or(left));
    }

    /// Makes a host call. The JSON is `{ok}`, `{error}`, or `{ticket}` if the result comes later.
    pub fn call(&self, method: &str, params: &str) -> String {
        let ticket = self.next_number();
        let (worker, activity) = (self.inbox.worker.clone(), &self.session.call.activity);
        let callback = Callback { worker, session: self.session.id, ticket, activity: activity.clone() };
        let host = self.session.call.host.clone();
        let reply = std::panic::catch_unwind(AssertUnwindSafe(|| host.call(method, params, callback.clone())));
        let work = match reply.unwrap_or_else(|_| Err(panicked())) {
            Ok(Reply::Later(work)) => work,
            Ok(Reply::Now(json)) => return self.encode(Ok(json)),
            Err(error) => return self.encode(Err(error)),
        };
        let bytes = params.len() as u64;
        let memory = match self.make_room(bytes) {
            Ok(memory) => memory,
            Err(error) => return self.encode(Err(error)),
        };
        let work = async move {
            let result = AssertUnwindSafe(work).catch_unwind().await;
            callback.tell(CallUpdate::Done(result.unwrap_or_else(|_| Err(panicked()))));
        };
        let task = match activity {
            // A task that tokio makes yield is woken only later, and would look idle until then.
            Some(activity) => tokio::spawn(unconstrained(activity.track(work))),
            None => tokio::spawn(work),
        };
        self.pending
            .borrow_mut()
            .insert(ticket, Pending { task: task.abort_handle(), bytes, _memory: memory, open_asks: 0 });
        format!(r#"{{"ticket":{ticket}}}"#)
    }

    /// Blocks until there is an update on `ticket`, and gives it as [`ActiveScript::receive`] does.
    pub fn wait(&self, ticket: Ticket) -> String {
        let id = self.session.id;
        let wanted = |event: &Event| match event {
            Event::Update { session, ticket: other, .. } => *session == id && *other == ticket,
            Event::Cancel(session) => *session == id,
            Event::Start(_) | Event::Close | Event::Stalled { .. } => false,
        };
        heap::settle(heap_size());
        // A stop for CPU time sends no event, so it must be seen before blocking.
        let is_stopped = self.inbox.worker.watch.is_stopped() || heap::overrun().is_some();
        let event = if is_stopped { None } else { self.inbox.wait_for(wanted) };
        match event {
            Some(Event::Update { update, .. }) => self.receive(ticket, update),
            _ => None,
        }
        .unwrap_or_else(|| self.encode(Err(Error::cancelled())))
    }

    /// The update as the script reads it: `{ask, event}`, `{ok}` or `{error}`. `None` if it is not to be delivered.
    pub fn receive(&self, ticket: Ticket, update: CallUpdate) -> Option<String> {
        match update {
            CallUpdate::Ask { event, answer } => {
                self.pending.borrow_mut().get_mut(&ticket)?.open_asks += 1;
                let ask = self.next_number();
                self.asks.borrow_mut().insert(ask, (ticket, answer));
                Some(format!(r#"{{"ask":{ask},"event":{event}}}"#))
            }
            CallUpdate::Done(result) => {
                self.forget(ticket)?;
                Some(self.encode(result)).filter(|_| !self.session.has_ended())
            }
        }
    }

    pub fn answer(&self, ask: u32, result: Result<String>) {
        let Some((ticket, answer)) = self.asks.borrow_mut().remove(&ask) else { return };
        if let Some(call) = self.pending.borrow_mut().get_mut(&ticket) {
            call.open_asks -= 1;
        }
        // The host may have stopped waiting.
        answer.send(result).ok();
    }

    pub fn abort(&self, ticket: Ticket) {
        self.forget(ticket);
    }

    /// Pending calls live outside the isolate's heap, whose own limit would not bound them.
    fn make_room(&self, bytes: u64) -> Result<Reservation> {
        let memory_mb = self.session.call.memory_mb;
        self.pending_bytes.update(|pending| pending + bytes);
        if self.pending.borrow().len() >= PENDING_CALLS {
            Err(Error::limit(Limit::MemoryMb, format_args!("has more than {PENDING_CALLS} timers and calls pending")))
        } else if self.pending_bytes.get() >> 20 >= memory_mb {
            Err(Error::limit(Limit::MemoryMb, format_args!("has more than {memory_mb} MB in calls that are pending")))
        } else {
            let (mut memory, demand) =
                (Reservation::default(), if self.pending_bytes.get() <= SMALL { Demand::Small } else { Demand::Large });
            memory.cover_as(bytes, demand).map(|()| memory)
        }
    }

    fn forget(&self, ticket: Ticket) -> Option<()> {
        let call = self.pending.borrow_mut().remove(&ticket)?;
        self.pending_bytes.update(|pending| pending - call.bytes);
        Some(())
    }

    fn encode(&self, result: Result<String>) -> String {
        match result {
            Ok(json) => format!(r#"{{"ok":{json}}}"#),
            Err(error) => {
                let json = serde_json::json!({ "error": error, "code": error.kind.code() }).to_string();
                if error.kind.is_fatal() {
                    self.inbox.worker.watch.stop(self.session.id, error.clone());
                    self.session.end(Err(error));
                }
                json
            }
        }
    }

    fn next_number(&self) -> u32 {
        // Kept to 30 bits, which the engine passes as a small integer.
        self.numbers_given.update(|given| (given + 1) % (1 << 30));
        self.numbers_given.get()
    }
}

fn panicked() -> Error {
    Error::internal("a host call panicked; the server's log has the details")
}
