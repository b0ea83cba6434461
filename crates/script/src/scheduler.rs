//! Which session gets which isolate. It only decides: the pool carries out its [`Order`]s.
//!
//! Most hooks take microseconds, so a short queue behind a few isolates is faster and far smaller than
//! an isolate for each request. A worker that blocks or runs long is set aside, and only then does the pool grow.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::Thread;
use std::time::Duration;

use crossbeam_channel::Receiver;
use yao_types::{Error, ErrorKind, Limit};

use crate::pool::Stats;
use crate::seats::{Duty, Seats};
use crate::session::{Event, Lease, Session, SessionId, Standing};
use crate::worker::Worker;

/// Sessions on one shared isolate. They share its `memory_mb`, and its fate if it must be replaced.
const TENANTS: usize = 256;

/// Sessions on a shared isolate before another core is put to use.
const TENANTS_BEFORE_SPREADING: usize = 16;

/// The share of a shared isolate's heap that its sessions' messages may fill. Scripts hold several copies of each.
const LUGGAGE_SHARE: u64 = 8;

const LIGHT_HOOK: Duration = Duration::from_micros(400);

pub enum Order {
    Spawn(Arc<Worker>, Receiver<Event>),
    Start(Arc<Worker>, Arc<Session>),
    Fail(Arc<Session>, Error),
}

#[derive(Default)]
pub struct Scheduler {
    capacity: usize,
    cores: usize,
    /// A moving average of the CPU time that an exclusive session takes.
    usual_cost: Duration,
    seats: Seats,
    /// Deepest first.
    nested: VecDeque<Arc<Session>>,
    queue: VecDeque<Arc<Session>>,
    abandoned: usize,
    workers_made: usize,
    orders: Vec<Order>,
    pub watchdog: Option<Thread>,
    watchdog_parked: bool,
}

impl Scheduler {
    pub fn new(capacity: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { capacity: capacity.max(1), cores, ..Self::default() }
    }

    pub fn resize(&mut self, capacity: usize) {
        self.capacity = capacity.max(1);
    }

    pub fn note_cost(&mut self, cpu: Duration) {
        self.usual_cost = (self.usual_cost * 15 + cpu) / 16;
    }

    pub fn warm(&mut self) {
        if self.seats.count() == 0 {
            self.spawn();
        }
    }

    pub fn submit(&mut self, session: Arc<Session>) {
        if let Some(watchdog) = self.watchdog.as_ref().filter(|_| std::mem::take(&mut self.watchdog_parked)) {
            watchdog.unpark();
        }
        if let Some(host) = self.host_for(&session) {
            return self.assign(host, session);
        }
        match session.call.standing {
            Standing::Nested(depth) => {
                let at = self.nested.partition_point(|other| other.call.standing.depth() >= depth);
                self.nested.insert(at, session);
            }
            Standing::New if self.queue_is_full() => {
                let message = "the server is busy: every isolate is in use and the queue is full (limits.isolates)";
                self.orders.push(Order::Fail(session, Error::new(ErrorKind::Overloaded, message)));
            }
            Standing::New | Standing::Admitted => self.queue.push_back(session),
        }
    }

    /// A new worker has its isolate.
    pub fn ready(&mut self, worker: &Worker) {
        self.seats.set_duty(worker.id, Duty::Idle);
    }

    /// A session has left the worker's isolate.
    pub fn release(&mut self, worker: &Worker, session: SessionId) {
        self.seats.leave(worker.id, session);
    }

    pub fn set_blocked(&mut self, worker: &Worker) {
        self.seats.set_duty(worker.id, Duty::Blocked);
    }

    /// The worker runs long, so nobody should wait for it who need not.
    pub fn set_aside(&mut self, worker: &Worker) {
        match self.seats.duty(worker.id) {
            Some(Duty::Brisk) => self.seats.set_duty(worker.id, Duty::Slow),
            Some(Duty::Hosting { .. }) => self.set_slow(worker, true),
            _ => {}
        }
    }

    pub fn set_slow(&mut self, worker: &Worker, is_slow: bool) {
        self.seats.set_slow(worker.id, is_slow);
    }

    pub fn abandon(&mut self, worker: &Worker) {
        if self.unseat(worker, &Error::hook("another script on the same isolate ignored a stop")) {
            self.abandoned += 1;
        }
    }

    pub fn is_seated(&self, worker: &Worker) -> bool {
        self.seats.duty(worker.id).is_some()
    }

    /// The worker's thread is ending, for the reason that `error` gives.
    pub fn retire(&mut self, worker: &Worker, error: &Error) {
        let never_started = self.seats.duty(worker.id) == Some(Duty::Starting);
        if !self.unseat(worker, error) {
            self.abandoned -= 1;
        }
        // Each failure to start costs one waiting session, so that a cause that lasts cannot loop for ever.
        if never_started && let Some(session) = self.nested.pop_front().or_else(|| self.queue.pop_front()) {
            self.orders.push(Order::Fail(session, error.clone()));
        }
    }

    /// Matches waiting sessions with isolates, and gives everything that the pool now has to do.
    pub fn dispatch(&mut self) -> Vec<Order> {
        while let Some(session) = self.nested.front().cloned() {
            if !self.place(&session) {
                if self.may_wait(&session) {
                    break;
                }
                let what = format!("a nested run needs an isolate, and all {} are in use", self.capacity);
                self.orders.push(Order::Fail(session, Error::limit(Limit::Isolates, what)));
            }
            self.nested.pop_front();
        }
        while self.nested.is_empty() && self.queue.front().cloned().is_some_and(|session| self.place(&session)) {
            self.queue.pop_front();
        }
        std::mem::take(&mut self.orders)
    }

    pub fn busy_workers(&self) -> Vec<Arc<Worker>> {
        self.seats.iter().filter(|seat| !seat.sessions.is_empty()).map(|seat| seat.worker.clone()).collect()
    }

    /// Whether the watchdog may sleep until the next session arrives.
    pub fn park_watchdog(&mut self) -> bool {
        self.watchdog_parked = self.seats.in_use() == 0 && self.queue.is_empty();
        self.watchdog_parked
    }

    pub fn stats(&self) -> Stats {
        let queued = self.queue.len() + self.nested.len();
        Stats { isolates: self.seats.count(), queued, abandoned_threads: self.abandoned }
    }

    /// Returns whether the session has left the queue.
    fn place(&mut self, session: &Arc<Session>) -> bool {
        if session.has_ended() {
            return true;
        }
        let seat = self.host_for(session).or_else(|| self.free_seat(session));
        seat.inspect(|seat| self.assign(*seat, session.clone())).is_some()
    }

    /// How many isolates may be about to come free before a session should wait for one of them. While hooks are
    /// light, the work around them needs the other cores, and more isolates would only add thread switches.
    fn width(&self) -> usize {
        if self.usual_cost < LIGHT_HOOK { self.cores.div_ceil(2) } else { self.cores }
    }

    fn free_seat(&mut self, session: &Session) -> Option<usize> {
        let root = session.call.standing.depth() == 0;
        let is_reserved = if root { self.seats.roots() >= self.root_capacity() } else { self.is_kept_from(session) };
        if self.seats.soon_free() >= self.width() || is_reserved {
            return None;
        }
        let duty = match session.call.lease {
            Lease::Exclusive => Duty::Brisk,
            Lease::Shared => Duty::Hosting { memory_mb: session.call.memory_mb, slow: false },
        };
        let seat = self.seats.take_idle(duty, root);
        if seat.is_none() {
            self.grow();
        }
        seat
    }

    /// Starts an isolate, unless one is on its way for each session that waits.
    fn grow(&mut self) {
        let starting = self.seats.iter().filter(|seat| seat.duty == Duty::Starting).count();
        if self.seats.count() < self.capacity && starting < self.queue.len() + self.nested.len() {
            self.spawn();
        }
    }

    /// The least crowded isolate that a shared session may join.
    fn host_for(&self, session: &Session) -> Option<usize> {
        if session.call.lease == Lease::Exclusive {
            return None;
        }
        let memory_mb = session.call.memory_mb;
        let most_luggage = memory_mb.saturating_mul(1 << 20) / LUGGAGE_SHARE;
        let may_spread = self.seats.hosts().count() < self.cores.min(self.root_capacity() / 2);
        let most_tenants = if may_spread { TENANTS_BEFORE_SPREADING } else { TENANTS };
        self.seats
            .hosts()
            .filter(|seat| seat.duty == Duty::Hosting { memory_mb, slow: false })
            .filter(|seat| seat.sessions.len() < most_tenants && seat.luggage + session.luggage <= most_luggage)
            .min_by_key(|seat| seat.sessions.len())
            .map(|seat| seat.worker.id)
    }

    /// A quarter of the pool is kept for nested runs, so that the requests already admitted can finish.
    fn root_capacity(&self) -> usize {
        (self.capacity - self.capacity.div_ceil(4)).max(1)
    }

    /// Likewise each level of nesting leaves a quarter of its share to the next, if it can wait instead.
    fn is_kept_from(&self, nested: &Session) -> bool {
        let kept = self.capacity.checked_shr(2 * (nested.call.standing.depth() + 1)).unwrap_or(0);
        self.seats.in_use() >= self.capacity - kept && self.has_peer(nested)
    }

    /// Whether an isolate is sure to come free that none of the session's ancestors holds.
    fn may_wait(&self, nested: &Session) -> bool {
        self.seats.soon_free() > 0 || self.has_peer(nested) || self.seats.iter().any(|seat| seat.duty == Duty::Slow)
    }

    /// A session that is nested at least as deep is no ancestor, and cannot be waiting for this one.
    fn has_peer(&self, nested: &Session) -> bool {
        let is_as_deep = |other: &Arc<Session>| other.call.standing.depth() >= nested.call.standing.depth();
        self.seats.iter().any(|seat| seat.duty == Duty::Blocked && seat.sessions.iter().all(is_as_deep))
    }

    fn queue_is_full(&self) -> bool {
        self.seats.roots() >= self.root_capacity() && self.queue.len() >= (self.capacity * 2).max(128)
    }

    fn assign(&mut self, seat: usize, session: Arc<Session>) {
        if let Some(worker) = self.seats.join(seat, session.clone()) {
            self.orders.push(Order::Start(worker, session));
        }
    }

    fn spawn(&mut self) {
        self.workers_made += 1;
        let (worker, inbox) = Worker::new(self.workers_made);
        self.seats.add(worker.clone());
        self.orders.push(Order::Spawn(worker, inbox));
    }

    /// Takes the worker out of the pool and fails its sessions. Returns false if it was out already.
    fn unseat(&mut self, worker: &Worker, error: &Error) -> bool {
        let Some(seat) = self.seats.remove(worker.id) else { return false };
        let error = || error.clone().within("its isolate had to be replaced");
        self.orders.extend(seat.sessions.into_iter().map(|session| Order::Fail(session, error())));
        true
    }
}
