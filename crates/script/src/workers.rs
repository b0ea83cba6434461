//! What each isolate of the pool is doing, and the counts that the scheduler decides by.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use yao_types::Id;

use crate::handle::SessionId;
use crate::session::{Lease, PackageSet, Session};
use crate::worker::Worker;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WorkerState {
    Starting,
    /// Its thread has been told to end. It counts as starting: neither is in use, and the schedule is made again after each.
    Closing,
    Idle,
    /// Running an exclusive session that should end soon.
    Busy,
    /// Its exclusive session has run long, and will end or block within `cpu_ms`.
    Slow,
    /// Its exclusive session has waited for the host.
    Blocked,
    /// Holding shared sessions. While it is `slow` it gets no more.
    Shared {
        memory_mb: u64,
        slow: bool,
    },
}

pub struct WorkerSlot {
    pub worker: Arc<Worker>,
    pub state: WorkerState,
    pub sessions: Vec<Arc<Session>>,
    /// The sum of theirs.
    pub input_bytes: u64,
    /// No session that is nested less deeply is here, or may join.
    pub least_depth: u32,
    pub packages: Option<PackageSet>,
    /// Set by whoever first finds it idle, so that a session costs no reading of the clock.
    pub idle_since: Option<Instant>,
    /// Whether the session that took this isolate was not a nested one.
    root: bool,
}

/// By worker id. Every change goes through here, which keeps the lists and counts in step.
#[derive(Default)]
pub struct Workers {
    all: HashMap<usize, WorkerSlot>,
    /// A stack, so that the isolate in use is the one that is warm in the cache.
    idle: Vec<usize>,
    shared: Vec<usize>,
    starting: usize,
    busy: usize,
    roots: usize,
    held: HashMap<Id, Held>,
}

/// The sessions that one user has on isolates.
#[derive(Clone, Copy, Default)]
pub struct Held {
    pub all: usize,
    pub exclusive: usize,
}

impl Workers {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Those that hold a session.
    pub fn in_use(&self) -> usize {
        self.all.len() - self.idle.len() - self.starting
    }

    pub fn starting(&self) -> usize {
        self.starting
    }

    /// Those that are `Starting` or `Busy`: the queue can expect to have them soon.
    pub fn soon_free(&self) -> usize {
        self.starting + self.busy
    }

    /// Those taken by sessions that are not nested.
    pub fn roots(&self) -> usize {
        self.roots
    }

    pub fn held_by(&self, user: &Id) -> Held {
        self.held.get(user).copied().unwrap_or_default()
    }

    pub fn has_several_holders(&self) -> bool {
        self.held.len() > 1
    }

    pub fn iter(&self) -> impl Iterator<Item = &WorkerSlot> {
        self.all.values()
    }

    pub fn shared(&self) -> impl Iterator<Item = &WorkerSlot> {
        self.shared.iter().filter_map(|id| self.all.get(id))
    }

    pub fn state(&self, id: usize) -> Option<WorkerState> {
        self.all.get(&id).map(|slot| slot.state)
    }

    pub fn add(&mut self, worker: Arc<Worker>) {
        let slot = WorkerSlot {
            worker,
            state: WorkerState::Starting,
            sessions: Vec::new(),
            input_bytes: 0,
            least_depth: 0,
            packages: None,
            idle_since: None,
            root: false,
        };
        self.all.insert(slot.worker.id, slot);
        self.starting += 1;
    }

    pub fn remove(&mut self, id: usize) -> Option<WorkerSlot> {
        // The one state that is in no list or count.
        self.set_state(id, WorkerState::Blocked);
        let slot = self.all.remove(&id)?;
        self.roots -= usize::from(slot.root);
        slot.sessions.iter().for_each(|session| self.forget(session));
        Some(slot)
    }

    pub fn idle(&self) -> impl DoubleEndedIterator<Item = &WorkerSlot> {
        self.idle.iter().filter_map(|id| self.all.get(id))
    }

    pub fn note_idle_at(&mut self, now: Instant) {
        for slot in self.all.values_mut().filter(|slot| slot.state == WorkerState::Idle) {
            slot.idle_since.get_or_insert(now);
        }
    }

    /// One that has the session's packages, or else one that has none yet.
    pub fn take_idle(&mut self, session: &Session, state: WorkerState, least_depth: u32) -> Option<usize> {
        let (packages, root) = (session.call.packages, session.depth() == 0);
        let with = |wanted| self.idle().rfind(|slot| slot.packages == wanted);
        let id = with(packages).or_else(|| with(None))?.worker.id;
        self.set_state(id, state);
        let slot = self.all.get_mut(&id)?;
        (slot.root, slot.least_depth, slot.packages, slot.idle_since) = (root, least_depth, packages, None);
        self.roots += usize::from(root);
        Some(id)
    }

    pub fn join(&mut self, id: usize, session: Arc<Session>) -> Option<Arc<Worker>> {
        let slot = self.all.get_mut(&id)?;
        slot.input_bytes += session.input_bytes;
        let held = self.held.entry(session.call.user.clone()).or_default();
        held.all += 1;
        held.exclusive += usize::from(session.call.lease == Lease::Exclusive);
        slot.sessions.push(session);
        Some(slot.worker.clone())
    }

    pub fn leave(&mut self, id: usize, session: SessionId) {
        let Some(slot) = self.all.get_mut(&id) else { return };
        let left = slot.sessions.iter().position(|held| held.id == session).map(|at| slot.sessions.swap_remove(at));
        slot.input_bytes -= left.as_ref().map_or(0, |left| left.input_bytes);
        if slot.sessions.is_empty() {
            self.set_state(id, WorkerState::Idle);
        }
        left.inspect(|left| self.forget(left));
    }

    fn forget(&mut self, session: &Session) {
        let Some(held) = self.held.get_mut(&session.call.user) else { return };
        held.all -= 1;
        held.exclusive -= usize::from(session.call.lease == Lease::Exclusive);
        if held.all == 0 {
            self.held.remove(&session.call.user);
        }
    }

    pub fn set_slow(&mut self, id: usize, is_slow: bool) {
        if let Some(WorkerSlot { state: WorkerState::Shared { slow, .. }, .. }) = self.all.get_mut(&id) {
            *slow = is_slow;
        }
    }

    pub fn set_state(&mut self, id: usize, state: WorkerState) {
        let Some(slot) = self.all.get_mut(&id) else { return };
        match std::mem::replace(&mut slot.state, state) {
            WorkerState::Starting | WorkerState::Closing => self.starting -= 1,
            WorkerState::Busy => self.busy -= 1,
            WorkerState::Idle => self.idle.retain(|other| *other != id),
            WorkerState::Shared { .. } => self.shared.retain(|other| *other != id),
            WorkerState::Slow | WorkerState::Blocked => {}
        }
        match state {
            WorkerState::Starting | WorkerState::Closing => self.starting += 1,
            WorkerState::Busy => self.busy += 1,
            WorkerState::Idle => {
                self.roots -= usize::from(std::mem::take(&mut slot.root));
                slot.least_depth = 0;
                self.idle.push(id);
            }
            WorkerState::Shared { .. } => self.shared.push(id),
            WorkerState::Slow | WorkerState::Blocked => {}
        }
    }
}
