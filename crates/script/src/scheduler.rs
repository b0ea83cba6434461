//! Which session gets which isolate. It only decides: the dispatcher carries out its [`Order`]s.
//!
//! Most hooks take microseconds, so a short queue behind a few isolates is faster and far smaller than
//! an isolate for each request. The pool grows only when a worker blocks or runs long.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::thread::Thread;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use yao_budget::{Demand, MEMORY};
use yao_types::{Error, ErrorKind, Limit};

use crate::handle::SessionId;
use crate::nesting;
use crate::queue::Queue;
use crate::session::{Admission, Lease, PackageSet, Session};
use crate::shares::Shares;
use crate::stats::Stats;
use crate::worker::{Event, Worker};
use crate::workers::{WorkerState, Workers};

/// Sessions on one shared isolate. They share its `memory_mb`, and fail if it must be replaced.
const SESSIONS_PER_ISOLATE: usize = 256;

/// Sessions on a shared isolate before another core is put to use.
const SESSIONS_BEFORE_SPREADING: usize = 16;

/// The share of a shared isolate's heap that its sessions' messages may fill. Scripts hold several copies of each.
const INPUT_SHARE: u64 = 8;

const LIGHT_HOOK: Duration = Duration::from_micros(400);

/// What a new isolate takes, with a small hook.
const ISOLATE_BYTES: u64 = 4 << 20;

/// How long an isolate that the pool can do without stays idle, unless memory is short.
const LONGEST_IDLE: Duration = Duration::from_secs(5);

/// The part of the pool that a session's isolate comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Common,
    Reserve,
    /// Past the limit, for a chain that outgrew the reserve after other requests had taken the rest.
    Extra,
}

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

    /// Closes the isolates that have been idle for long, but for the warmest with each set of packages and with none.
    pub fn close_idle(&mut self, now: Instant) {
        self.workers.note_idle_at(now);
        let longest = if MEMORY.usage().is_high() { Duration::ZERO } else { LONGEST_IDLE };
        let mut kept = HashSet::new();
        let spare = self.workers.idle().rev().filter(|slot| !kept.insert(slot.packages));
        let unwanted = spare.filter(|slot| slot.idle_since.is_some_and(|since| since < now && now - since >= longest));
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
        let mut sets = HashSet::new();
        let has_spare = !self.workers.iter().all(|slot| sets.insert(slot.packages));
        let has_work = self.workers.in_use() > 0 || !self.queue.is_empty() || !self.nested.is_empty();
        self.watchdog_parked = !has_work && !has_spare;
        self.watchdog_parked
    }

    pub fn stats(&self) -> Stats {
        let queued = self.queue.len() + self.nested.len();
        Stats { isolates: self.workers.count(), queued, abandoned_threads: self.abandoned }
    }

    /// Returns whether a session has left a queue. Nested ones come first, but no light user waits behind another.
    fn place_next(&mut self) -> bool {
        let first = self.nested.front().or_else(|| self.queue.firsts().next()).cloned();
        let Some(first) = first else { return false };
        if self.place(&first) {
            return self.nested.pop_front().or_else(|| self.queue.take(0)).is_some();
        }
        if self.workers.in_use() >= self.shares.all {
            return false;
        }
        // The user of a nested session holds its caller, so with one holder they are all that user's.
        let nested = self.nested.iter().enumerate().filter(|_| self.workers.has_several_holders());
        if let Some((at, light)) = nested.skip(1).find(|(_, session)| self.is_of_light_user(session)) {
            return self.place(&light.clone()) && self.nested.remove(at).is_some();
        }
        if self.workers.roots() >= self.shares.roots_of_light_users() {
            return false;
        }
        let light = self.queue.firsts().enumerate().find(|(_, session)| self.is_of_light_user(session));
        let light = light.map(|(turn, session)| (turn, session.clone())).filter(|(_, light)| light.id != first.id);
        light.is_some_and(|(turn, light)| self.place(&light) && self.queue.take(turn).is_some())
    }

    /// Whether its user holds few isolates besides those of its callers.
    fn is_of_light_user(&self, session: &Session) -> bool {
        let held = self.workers.held_by(&session.call.user);
        match (session.call.lease, session.depth()) {
            // Class agents that wait for a model cost the pool next to nothing.
            (Lease::Exclusive, 0) => held.exclusive < self.shares.few(),
            (_, depth) => held.all < self.shares.few() + depth as usize,
        }
    }

    /// Returns whether the session has left the queue.
    fn place(&mut self, session: &Arc<Session>) -> bool {
        if session.has_ended() {
            return true;
        }
        let slot = self.shared_slot_for(session).or_else(|| self.free_slot(session));
        slot.inspect(|slot| self.assign(*slot, session.clone())).is_some()
    }

    /// How many isolates may be about to come free before a session should wait for one of them. While hooks are
    /// light, the work around them needs the other cores, and more isolates would only add thread switches.
    fn width(&self) -> usize {
        if self.usual_cost < LIGHT_HOOK { self.cores.div_ceil(2) } else { self.cores }
    }

    fn free_slot(&mut self, session: &Session) -> Option<usize> {
        if self.workers.soon_free() >= self.width() {
            return None;
        }
        let (share, depth) = (self.share_for(session)?, session.depth());
        let (state, least_depth) = match session.call.lease {
            Lease::Exclusive => (WorkerState::Busy, depth),
            // If callers could join an isolate of the reserve, it might never go back there.
            Lease::Shared => (
                WorkerState::Shared { memory_mb: session.call.memory_mb, slow: false },
                if share == Share::Common { 0 } else { depth },
            ),
        };
        if self.workers.idle().nth(1).is_none() && self.has_to_wait_for_memory(session) {
            return None;
        }
        let slot = self.workers.take_idle(session, state, least_depth);
        // Any that are idle hold other packages. They do not count, or two sets could take turns to close each other's.
        let may_grow = self.workers.in_use() + self.workers.starting() < self.shares.all || share == Share::Extra;
        let is_wanted = slot.is_none() && self.workers.starting() < self.queue.len() + self.nested.len();
        if is_wanted && may_grow && self.has_memory_for_isolate(session) {
            self.spawn();
        }
        slot
    }

    /// While memory is short, a user whose isolates take much of it leaves the last idle one to others.
    fn has_to_wait_for_memory(&self, session: &Session) -> bool {
        self.takes_much_memory(session) && MEMORY.check(0, Demand::Waiting).is_err() && self.can_wait(session)
    }

    fn has_memory_for_isolate(&self, session: &Session) -> bool {
        let is_first = self.workers.starting() == 0;
        let demand = if is_first && !self.takes_much_memory(session) { Demand::NewRequest } else { Demand::Waiting };
        MEMORY.check(ISOLATE_BYTES, demand).is_ok() || (is_first && !self.can_wait(session))
    }

    /// By the number of its user's isolates. A few large hooks are no reason to hold up a small one.
    fn takes_much_memory(&self, session: &Session) -> bool {
        self.workers.held_by(&session.call.user).exclusive as u64 * ISOLATE_BYTES >= MEMORY.total() / 8
    }

    /// Whether an isolate will come free though the session does not run.
    fn can_wait(&self, session: &Session) -> bool {
        if session.depth() == 0 { self.workers.in_use() > 0 } else { nesting::has_peer(session, &self.workers) }
    }

    /// `None` if the session, which is the first in its queue, must wait.
    fn share_for(&self, session: &Session) -> Option<Share> {
        let (in_use, roots) = (self.workers.in_use(), self.workers.roots());
        let has_room = in_use < self.shares.common();
        let is_let_in = || in_use < self.shares.all && self.is_of_light_user(session);
        if session.depth() == 0 {
            let fits = has_room && self.nested.is_empty() && roots < self.root_capacity();
            (fits || (roots < self.shares.roots_of_light_users() && is_let_in())).then_some(Share::Common)
        } else if has_room {
            Some(Share::Common)
        } else if is_let_in() {
            Some(Share::Reserve)
        } else if nesting::has_peer(session, &self.workers) {
            None
        } else if in_use < self.shares.all {
            Some(Share::Reserve)
        } else {
            nesting::is_deadlocked(self.nested.iter(), &self.workers).then_some(Share::Extra)
        }
    }

    /// The least used isolate that a shared session may join.
    fn shared_slot_for(&self, session: &Session) -> Option<usize> {
        if session.call.lease == Lease::Exclusive {
            return None;
        }
        let memory_mb = session.call.memory_mb;
        let most_input_bytes = memory_mb.saturating_mul(1 << 20) / INPUT_SHARE;
        let may_spread = self.workers.shared().count() < self.cores.min(self.shares.roots(true) / 2)
            && self.nested.is_empty()
            && self.workers.in_use() < self.root_capacity()
            && !MEMORY.usage().is_high();
        let most_sessions = if may_spread { SESSIONS_BEFORE_SPREADING } else { SESSIONS_PER_ISOLATE };
        self.workers
            .shared()
            .filter(|slot| slot.packages == session.call.packages)
            .filter(|slot| {
                slot.state == WorkerState::Shared { memory_mb, slow: false } && slot.least_depth <= session.depth()
            })
            .filter(|slot| {
                slot.sessions.len() < most_sessions && slot.input_bytes + session.input_bytes <= most_input_bytes
            })
            .min_by_key(|slot| slot.sessions.len())
            .map(|slot| slot.worker.id)
    }

    fn root_capacity(&self) -> usize {
        self.shares.roots(!self.nested.is_empty() || self.workers.in_use() > self.workers.roots())
    }

    fn queue_is_full_for(&self, session: &Session) -> bool {
        self.workers.roots() >= self.root_capacity()
            && self.queue.is_full_for(&session.call.user, self.shares.longest_queue())
    }

    fn close(&mut self, idle: Vec<Arc<Worker>>) {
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
