//! An isolate's thread, and its event loop.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use yao_types::{Error, Limit, Result};

use crate::desk::Desk;
use crate::engine::THREAD_STACK;
use crate::isolate::{Entry, Isolate};
use crate::live::{Live, Prospect};
use crate::pool::Shared;
use crate::session::{Event, Lease, Session, SessionId};
use crate::watch::{Watch, out_of_cpu};

/// How long a session that only waits for its own callbacks has to show that it is not stuck.
const STALL: Duration = Duration::from_millis(500);

/// A worker as other threads see it.
pub struct Worker {
    pub id: usize,
    pub watch: Watch,
    pub inbox: Sender<Event>,
}

impl Worker {
    pub fn new(id: usize) -> (Arc<Self>, Receiver<Event>) {
        let (inbox, events) = crossbeam_channel::unbounded();
        (Arc::new(Self { id, watch: Watch::default(), inbox }), events)
    }

    pub fn send(&self, event: Event) {
        // If the thread has ended, the scheduler has failed its sessions.
        self.inbox.send(event).ok();
    }
}

pub fn spawn(pool: &Arc<Shared>, worker: Arc<Worker>, inbox: Receiver<Event>) {
    let body = {
        let (pool, worker) = (pool.clone(), worker.clone());
        move || {
            let _tokio = pool.tokio.enter();
            let desk = Rc::new(Desk::new(pool.clone(), worker.clone(), inbox));
            let ended = std::panic::catch_unwind(AssertUnwindSafe(|| EventLoop::new(desk)?.run()));
            let error = ended.unwrap_or_else(|_| Err(Error::internal("its thread panicked"))).err();
            pool.schedule(|scheduler| scheduler.retire(&worker, &error.unwrap_or_else(Error::cancelled)));
        }
    };
    if let Err(error) = std::thread::Builder::new().name("isolate".into()).stack_size(THREAD_STACK).spawn(body) {
        let error = Error::internal(format!("cannot start a thread for an isolate: {error}"));
        pool.schedule(|scheduler| scheduler.retire(&worker, &error));
    }
}

struct EventLoop {
    // Dropped before the isolate, as they hold handles into it.
    sessions: HashMap<SessionId, Rc<Live>>,
    isolate: Isolate,
    desk: Rc<Desk>,
}

impl Drop for EventLoop {
    fn drop(&mut self) {
        self.desk.worker.watch.install(None);
        Live::leave();
    }
}

impl EventLoop {
    fn new(desk: Rc<Desk>) -> Result<Self> {
        let isolate = Isolate::new()?;
        desk.worker.watch.install(Some(isolate.stop_handle()));
        desk.pool.schedule(|scheduler| scheduler.ready(&desk.worker));
        Ok(Self { sessions: HashMap::new(), isolate, desk })
    }

    /// An error means that the isolate cannot be used again.
    fn run(mut self) -> Result<()> {
        while let Some(event) = self.desk.next_event() {
            match event {
                Event::Start(session) => self.start(session)?,
                Event::News { session, ticket, news } => {
                    let Some(live) = self.sessions.get(&session).cloned() else { continue };
                    if let Some(json) = live.receive(ticket, news) {
                        self.slice(&live, Entry::Deliver { ticket, json: &json })?;
                    } else if live.session.has_ended() {
                        self.slice(&live, Entry::Cancel)?;
                    }
                }
                Event::Cancel(session) => {
                    let Some(live) = self.sessions.get(&session).cloned() else { continue };
                    self.slice(&live, Entry::Cancel)?;
                }
                Event::Stalled { session, slices } => {
                    let Some(live) = self.sessions.get(&session).filter(|live| live.slices() == slices).cloned() else {
                        continue;
                    };
                    live.session.end(Err(never_settles()));
                    self.slice(&live, Entry::Cancel)?;
                }
            }
        }
        Ok(())
    }

    fn start(&mut self, session: Arc<Session>) -> Result<()> {
        let worker = &self.desk.worker;
        if !session.attach(worker) {
            self.desk.pool.schedule(|scheduler| scheduler.release(worker, session.id));
            return Ok(());
        }
        let live = Rc::new(Live::new(session, self.desk.clone()));
        self.sessions.insert(live.session.id, live.clone());
        self.slice(&live, Entry::Start)
    }

    /// Enters the script once, drains its microtasks, and decides what becomes of the session.
    fn slice(&mut self, live: &Rc<Live>, entry: Entry) -> Result<()> {
        let (session, worker) = (&live.session, &self.desk.worker);
        worker.watch.begin(session, live.enter());
        // A cancel that came just before the slice began found nothing to stop.
        if session.has_ended() && !matches!(entry, Entry::Cancel) {
            worker.watch.stop(session.id, Error::cancelled());
        }
        let entered = self.isolate.enter(session, &entry);
        let outcome = match (entered, live.take_result(), live.prospect()) {
            (_, Some(result), _) => Some(result),
            (Err(error), ..) => Some(Err(error)),
            _ if matches!(entry, Entry::Cancel) => Some(Err(Error::cancelled())),
            (.., Prospect::Nothing) => Some(Err(never_settles())),
            (.., Prospect::OwnCallbacks | Prospect::News) => None,
        };
        if outcome.is_some() {
            self.isolate.report_rejections(live);
        }
        let clean = self.isolate.rest(outcome.is_some());
        let cpu_left = worker.watch.end();
        Live::leave();

        // With no stop of ours, the engine stops a script for one reason only.
        let stopped = self.isolate.is_stopped();
        let outcome = match cpu_left {
            None => Some(Err(Error::cancelled())),
            Some(_) if stopped => Some(Err(out_of_memory(session))),
            Some(Duration::ZERO) if outcome.is_some() => Some(Err(out_of_cpu(session))),
            Some(_) => outcome,
        };
        let Some(result) = outcome else {
            self.suspend(live, cpu_left.unwrap_or_default());
            return if clean { Ok(()) } else { Err(spoilt()) };
        };
        self.sessions.remove(&session.id);
        live.close();
        if clean && !stopped {
            self.isolate.tidy();
            // Released first, so that the caller's next hook finds this isolate free, and warm.
            self.release(session, cpu_left);
            session.end(result);
            return Ok(());
        }
        session.end(result);
        if !(stopped && self.recover(live)) {
            return Err(spoilt());
        }
        self.release(session, None);
        Ok(())
    }

    fn suspend(&self, live: &Live, cpu_left: Duration) {
        let Desk { pool, worker, .. } = &*self.desk;
        if cpu_left.is_zero() {
            live.session.end(Err(out_of_cpu(&live.session)));
            worker.send(Event::Cancel(live.session.id));
        }
        live.suspend(cpu_left);
        pool.schedule(|scheduler| match live.session.call.lease {
            Lease::Exclusive => scheduler.set_blocked(worker),
            Lease::Shared => scheduler.set_slow(worker, false),
        });
        if matches!(live.prospect(), Prospect::OwnCallbacks) {
            let (worker, stalled) =
                (worker.clone(), Event::Stalled { session: live.session.id, slices: live.slices() });
            pool.tokio.spawn(async move {
                tokio::time::sleep(STALL).await;
                worker.send(stalled);
            });
        }
    }

    fn recover(&mut self, live: &Live) -> bool {
        let Desk { pool, worker, .. } = &*self.desk;
        let seated = pool.schedule(|scheduler| {
            scheduler.set_aside(worker);
            scheduler.is_seated(worker)
        });
        seated && self.isolate.recover(live.session.id)
    }

    fn release(&self, session: &Session, cpu_left: Option<Duration>) {
        let Desk { pool, worker, .. } = &*self.desk;
        pool.schedule(|scheduler| {
            if let Some(left) = cpu_left.filter(|_| session.call.lease == Lease::Exclusive) {
                scheduler.note_cost(session.call.cpu.saturating_sub(left));
            }
            scheduler.set_slow(worker, false);
            scheduler.release(worker, session.id);
        });
    }
}

fn never_settles() -> Error {
    Error::hook("it awaits a promise that can never settle: no timer or call is pending that could resolve it")
}

fn out_of_memory(session: &Session) -> Error {
    Error::limit(Limit::MemoryMb, format_args!("needed more than {} MB of memory", session.call.memory_mb))
}

fn spoilt() -> Error {
    Error::hook("a script changed a built-in object in a way that cannot be undone")
}
