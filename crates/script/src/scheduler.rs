//! Which session gets which isolate. It only decides: the dispatcher carries out its [`Order`]s.
//!
//! Most hooks take microseconds, so a short queue behind a few isolates is faster and far smaller than
//! an isolate for each request. The pool grows only when a worker blocks or runs long.

mod placement;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::thread::Thread;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use yao_budget::MEMORY;
use yao_types::{Error, ErrorKind, Limit};

use crate::handle::SessionId;
use crate::nesting;
use crate::queue::Queue;
use crate::session::{Admission, PackageSet, Session};
use crate::shares::Shares;
use crate::stats::Stats;
use crate::worker::{Event, Worker};
use crate::workers::{WorkerSlot, WorkerState, Workers};

/// How long an isolate that the pool can do without stays idle, unless memory is short.
const LONGEST_IDLE: Duration = Duration::from_secs(5);

/// The engine leaks about a hundredth of an isolate for each that is closed. So with each hundred, one more is kept, and
/// a load that comes and goes closes none in the end.
const CLOSINGS_FOR_EACH_KEPT: usize = 100;

pub enum Order {
    Spawn(Arc<Worker>, Receiver<Event>),
    Start(Arc<Worker>, Arc<Session>),
    Fail(Arc<Session>, Error),
    Close(Arc<Worker>),
}

#[derive(Default)]
pub struct Scheduler {
    shares: Shares,
    cores: usize,
    /// A moving average of the CPU time that an exclusive session takes.
    usual_cost: Duration,
    workers: Workers,
    /// Deepest first.
    nested: VecDeque<Arc<Session>>,
    queue: Queue,
    /// The queued sessions that count as busy. They cease to once they have to wait for the end of another.
    counted: HashMap<SessionId, Arc<Session>>,
    abandoned: usize,
    workers_made: usize,
    workers_closed: usize,
    orders: Vec<Order>,
    pub watchdog: Option<Thread>,
    watchdog_parked: bool,
}

impl Scheduler {
    pub fn new(capacity: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { shares: Shares::of(capacity), cores, ..Self::default() }
    }

    pub fn resize(&mut self, capacity: usize) {
        self.shares = Shares::of(capacity);
    }

    pub fn note_cost(&mut self, cpu: Duration) {
        self.usual_cost = (self.usual_cost * 15 + cpu) / 16;
    }

    pub fn warm(&mut self) {
        if self.workers.iter().all(|slot| slot.packages.is_some()) && self.workers.count() < self.shares.all {
            self.spawn();
        }
    }

    /// Closes the idle isolates whose packages are not among these.
    pub fn keep_only(&mut self, sets: &[PackageSet]) {
        let unwanted = self.workers.idle().filter(|slot| slot.packages.is_some_and(|set| !sets.contains(&set)));
        self.close(unwanted.map(|slot| slot.worker.clone()).collect());
    }

    /// Closes the surplus isolates that have been idle for long, or all of them if memory is short.
    pub fn close_idle(&mut self, now: Instant) {
        self.workers.note_idle_at(now);
        let (longest, extra) =
            if MEMORY.usage().is_high() { (Duration::ZERO, 0) } else { (LONGEST_IDLE, self.extra_kept()) };
        let warmest_first = self.workers.idle().rev();
        let unwanted = surplus(warmest_first, extra)
            .filter(|slot| slot.idle_since.is_some_and(|since| since < now && now - since >= longest));
        self.close(unwanted.map(|slot| slot.worker.clone()).collect());
    }

    pub fn submit(&mut self, session: Arc<Session>) {
        if let Some(watchdog) = self.watchdog.as_ref().filter(|_| std::mem::take(&mut self.watchdog_parked)) {
            watchdog.unpark();
        }
        if let Some(slot) = self.shared_slot_for(&session) {
            return self.assign(slot, session);
        }
        if session.call.activity.is_some() {
            self.counted.insert(session.id, session.clone());
        }
        match session.call.admission {
            Admission::Nested(_) if !nesting::fits_alone(&session, &self.workers, self.shares.all) => {
                let what = format!("a nested run needs an isolate, and its callers hold all {}", self.shares.all);
                self.orders.push(Order::Fail(session, Error::limit(Limit::Isolates, what)));
            }
            Admission::Nested(depth) => {
                let at = self.nested.partition_point(|other| other.depth() >= depth);
                self.nested.insert(at, session);
            }
            Admission::New if self.queue_is_full_for(&session) => {
                let message = "the server is busy: every isolate is in use and the queue is full (limits.isolates)";
                self.orders.push(Order::Fail(session, Error::new(ErrorKind::Overloaded, message)));
            }
            Admission::New | Admission::Admitted => self.queue.push(session),
        }
    }

    /// A new worker has its isolate.
    pub fn ready(&mut self, worker: &Worker) {
        self.workers.set_state(worker.id, WorkerState::Idle);
    }

    /// A session has left the worker's isolate.
    pub fn release(&mut self, worker: &Worker, session: SessionId) {
        self.workers.leave(worker.id, session);
    }

    pub fn set_blocked(&mut self, worker: &Worker) {
        self.workers.set_state(worker.id, WorkerState::Blocked);
    }

    /// The worker runs long, so nobody should wait for it who need not.
    pub fn note_long_slice(&mut self, worker: &Worker) {
        match self.workers.state(worker.id) {
            Some(WorkerState::Busy) => self.workers.set_state(worker.id, WorkerState::Slow),
            Some(WorkerState::Shared { .. }) => self.set_slow(worker, true),
            _ => {}
        }
    }

    pub fn set_slow(&mut self, worker: &Worker, is_slow: bool) {
        self.workers.set_slow(worker.id, is_slow);
    }

    pub fn abandon(&mut self, worker: &Worker) {
        if self.remove_worker(worker, &Error::hook("another script on the same isolate ignored a stop")) {
            self.abandoned += 1;
        }
    }

    pub fn is_in_pool(&self, worker: &Worker) -> bool {
        self.workers.state(worker.id).is_some()
    }

    /// The worker's thread is ending, for the reason that `error` gives.
    pub fn retire(&mut self, worker: &Worker, error: &Error) {
        let never_started = self.workers.state(worker.id) == Some(WorkerState::Starting);
        if !self.remove_worker(worker, error) {
            self.abandoned -= 1;
        }
        // Each failure to start costs one waiting session, so that a cause that lasts cannot loop for ever.
        if never_started && let Some(session) = self.nested.pop_front().or_else(|| self.queue.take(0)) {
            self.orders.push(Order::Fail(session, error.clone()));
        }
    }

    /// Matches waiting sessions with isolates, and gives everything that now has to be done.
    pub fn dispatch(&mut self) -> Vec<Order> {
        while self.place_next() {}
        if !self.counted.is_empty() && self.workers.soon_free() == 0 {
            self.counted.drain().for_each(|(_, session)| drop(session.take_queued()));
        }
        std::mem::take(&mut self.orders)
    }

    pub fn busy_workers(&self) -> Vec<Arc<Worker>> {
        self.workers.iter().filter(|slot| !slot.sessions.is_empty()).map(|slot| slot.worker.clone()).collect()
    }

    /// Whether the watchdog may sleep until the next session arrives.
    pub fn park_watchdog(&mut self) -> bool {
        let has_surplus = surplus(self.workers.iter(), self.extra_kept()).next().is_some();
        let has_work = self.workers.in_use() > 0 || !self.queue.is_empty() || !self.nested.is_empty();
        self.watchdog_parked = !has_work && !has_surplus;
        self.watchdog_parked
    }

    pub fn stats(&self) -> Stats {
        let queued = self.queue.len() + self.nested.len();
        Stats { isolates: self.workers.count(), queued, abandoned_threads: self.abandoned }
    }

    fn extra_kept(&self) -> usize {
        self.workers_closed / CLOSINGS_FOR_EACH_KEPT
    }

    fn close(&mut self, idle: Vec<Arc<Worker>>) {
        self.workers_closed += idle.len();
        for worker in idle {
            self.workers.set_state(worker.id, WorkerState::Closing);
            self.orders.push(Order::Close(worker));
        }
    }

    fn assign(&mut self, slot: usize, session: Arc<Session>) {
        if session.call.activity.is_some() {
            self.counted.remove(&session.id);
            session.count_as_queued();
        }
        if let Some(worker) = self.workers.join(slot, session.clone()) {
            self.orders.push(Order::Start(worker, session));
        }
    }

    fn spawn(&mut self) {
        self.workers_made += 1;
        let (worker, events) = Worker::new(self.workers_made);
        self.workers.add(worker.clone());
        self.orders.push(Order::Spawn(worker, events));
    }

    /// Takes the worker out of the pool and fails its sessions. Returns false if it was out already.
    fn remove_worker(&mut self, worker: &Worker, error: &Error) -> bool {
        let Some(slot) = self.workers.remove(worker.id) else { return false };
        let error = || error.clone().within("its isolate had to be replaced");
        self.orders.extend(slot.sessions.into_iter().map(|session| Order::Fail(session, error())));
        true
    }
}

/// All but the first with each set of packages, the first with none, and the first `extra` of the others.
fn surplus<'a>(slots: impl Iterator<Item = &'a WorkerSlot>, extra: usize) -> impl Iterator<Item = &'a WorkerSlot> {
    let mut sets = HashSet::new();
    slots.filter(move |slot| !sets.insert(slot.packages)).skip(extra)
}
