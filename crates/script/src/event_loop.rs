//! An isolate's thread, and its event loop.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;
use tokio::runtime::Handle;
use yao_types::{Error, Result};

use crate::active_script::{ActiveScript, WakeSource};
use crate::backend::{THREAD_STACK, heap_size};
use crate::handle::SessionId;
use crate::heap;
use crate::inbox::Inbox;
use crate::isolate::{Entry, Isolate};
use crate::reporter::Reporter;
use crate::session::{Lease, Session};
use crate::watch::out_of_cpu;
use crate::worker::{Event, Worker};

/// How long a session that only waits for its own callbacks has to show that it is not stuck.
const STALL: Duration = Duration::from_millis(500);

/// Starts the worker's thread. Its host calls run on `tokio`.
pub fn spawn(
    pool: impl Reporter + Clone + Send + 'static,
    tokio: Handle,
    worker: Arc<Worker>,
    events: Receiver<Event>,
) {
    let body = {
        let (pool, worker) = (pool.clone(), worker.clone());
        move || {
            let _tokio = tokio.enter();
            let inbox = Rc::new(Inbox::new(Box::new(pool.clone()), worker.clone(), events));
            let ended = std::panic::catch_unwind(AssertUnwindSafe(|| EventLoop::new(inbox)?.run()));
            let error = ended.unwrap_or_else(|_| Err(Error::internal("its thread panicked"))).err();
            pool.retired(&worker, &error.unwrap_or_else(Error::cancelled));
        }
    };
    if let Err(error) = std::thread::Builder::new().name("isolate".into()).stack_size(THREAD_STACK).spawn(body) {
        let error = Error::internal(format!("cannot start a thread for an isolate: {error}"));
        pool.retired(&worker, &error);
    }
}

struct EventLoop {
    // Dropped before the isolate, as they hold handles into it.
    sessions: HashMap<SessionId, Rc<ActiveScript>>,
    isolate: Isolate,
    inbox: Rc<Inbox>,
}

impl Drop for EventLoop {
    fn drop(&mut self) {
        self.inbox.worker.watch.install(None);
        ActiveScript::leave();
    }
}

impl EventLoop {
    fn new(inbox: Rc<Inbox>) -> Result<Self> {
        let isolate = Isolate::new()?;
        inbox.worker.watch.install(Some(isolate.stop_handle()));
        inbox.pool.ready(&inbox.worker);
        Ok(Self { sessions: HashMap::new(), isolate, inbox })
    }

    /// An error means that the isolate cannot be used again.
    fn run(mut self) -> Result<()> {
        while let Some(event) = self.inbox.next_event() {
            match event {
                Event::Start(session) => self.start(session)?,
                Event::Close => break,
                Event::Update { session, ticket, update, .. } => {
                    let Some(active) = self.sessions.get(&session).cloned() else { continue };
                    if let Some(json) = active.receive(ticket, update) {
                        self.slice(&active, Entry::Deliver { ticket, json: &json })?;
                    } else if active.session.has_ended() {
                        self.slice(&active, Entry::Cancel)?;
                    }
                }
                Event::Cancel(session) => {
                    let Some(active) = self.sessions.get(&session).cloned() else { continue };
                    self.slice(&active, Entry::Cancel)?;
                }
                Event::Stalled { session, slices } => {
                    let Some(active) = self.sessions.get(&session).filter(|active| active.slices() == slices).cloned()
                    else {
                        continue;
                    };
                    active.session.end(Err(never_settles()));
                    self.slice(&active, Entry::Cancel)?;
                }
            }
        }
        Ok(())
    }

    fn start(&mut self, session: Arc<Session>) -> Result<()> {
        let worker = &self.inbox.worker;
        if !session.attach(worker.clone()) {
            self.inbox.pool.released(worker, session.id, None);
            return Ok(());
        }
        let active = Rc::new(ActiveScript::new(session, self.inbox.clone()));
        self.sessions.insert(active.session.id, active.clone());
        self.slice(&active, Entry::Start)
    }

    /// Enters the script once, drains its microtasks, and decides what becomes of the session.
    fn slice(&mut self, active: &Rc<ActiveScript>, entry: Entry) -> Result<()> {
        let (session, worker) = (&active.session, &self.inbox.worker);
        worker.watch.begin(session, active.enter());
        // A cancel that came just before the slice began found nothing to stop.
        if session.has_ended() && !matches!(entry, Entry::Cancel) {
            worker.watch.stop(session.id, Error::cancelled());
        }
        let entered = self.isolate.enter(session, &entry);
        let outcome = match (entered, active.take_result(), active.wake_source()) {
            (_, Some(result), _) => Some(result),
            (Err(error), ..) => Some(Err(error)),
            _ if matches!(entry, Entry::Cancel) => Some(Err(Error::cancelled())),
            (.., WakeSource::Nothing) => Some(Err(never_settles())),
            (.., WakeSource::OwnCallbacks | WakeSource::Host) => None,
        };
        if outcome.is_some() {
            self.isolate.report_rejections(active);
        }
        let clean = self.isolate.end_slice(outcome.is_some());
        let cpu_left = worker.watch.end();
        ActiveScript::leave();

        let overrun = heap::overrun();
        let stopped = overrun.is_some() || self.isolate.is_stopped();
        let outcome = match cpu_left {
            None => Some(Err(Error::cancelled())),
            Some(_) if stopped => Some(Err(overrun.unwrap_or_else(Error::cancelled))),
            Some(Duration::ZERO) if outcome.is_some() => Some(Err(out_of_cpu(session))),
            Some(_) => outcome,
        };
        let Some(result) = outcome else {
            self.suspend(active, cpu_left.unwrap_or_default());
            return if clean { Ok(()) } else { Err(cannot_restore()) };
        };
        self.sessions.remove(&session.id);
        active.close();
        if clean && !stopped {
            self.isolate.tidy();
            // Released first, so that the caller's next hook finds this isolate free, and warm.
            self.release(session, cpu_left);
            session.end(result);
            return Ok(());
        }
        session.end(result);
        if !(stopped && self.recover(active)) {
            return Err(cannot_restore());
        }
        self.release(session, None);
        Ok(())
    }

    fn suspend(&self, active: &ActiveScript, cpu_left: Duration) {
        let Inbox { pool, worker, .. } = &*self.inbox;
        if cpu_left.is_zero() {
            active.session.end(Err(out_of_cpu(&active.session)));
            worker.send(Event::Cancel(active.session.id));
        }
        active.suspend(cpu_left);
        heap::settle(heap_size());
        match active.session.call.lease {
            Lease::Exclusive => pool.blocked(worker),
            Lease::Shared => pool.suspended(worker),
        }
        if matches!(active.wake_source(), WakeSource::OwnCallbacks) {
            let (worker, stalled) =
                (worker.clone(), Event::Stalled { session: active.session.id, slices: active.slices() });
            tokio::spawn(async move {
                tokio::time::sleep(STALL).await;
                worker.send(stalled);
            });
        }
    }

    fn recover(&mut self, active: &ActiveScript) -> bool {
        self.inbox.pool.recovering(&self.inbox.worker) && self.isolate.recover(active.session.id)
    }

    fn release(&self, session: &Session, cpu_left: Option<Duration>) {
        let cpu_left = cpu_left.filter(|_| session.call.lease == Lease::Exclusive);
        let cpu_used = cpu_left.map(|left| session.call.cpu.saturating_sub(left));
        self.inbox.pool.released(&self.inbox.worker, session.id, cpu_used);
    }
}

fn never_settles() -> Error {
    Error::hook("it awaits a promise that can never settle: no timer or call is pending that could resolve it")
}

fn cannot_restore() -> Error {
    Error::hook("a script changed a built-in object in a way that cannot be undone")
}
