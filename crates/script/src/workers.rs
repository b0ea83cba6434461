//! What each isolate of the pool is doing, and the counts that the scheduler decides by.

use std::collections::HashMap;
use std::sync::Arc;

use crate::handle::SessionId;
use crate::session::{PackageSet, Session};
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
            root: false,
        };
        self.all.insert(slot.worker.id, slot);
        self.starting += 1;
    }

    pub fn remove(&mut self, id: usize) -> Option<WorkerSlot> {
        // The one state that is in no list or count.
        self.set_state(id, WorkerState::Blocked);
        self.all.remove(&id).inspect(|slot| self.roots -= usize::from(slot.root))
    }

    pub fn idle(&self) -> impl DoubleEndedIterator<Item = &WorkerSlot> {
        self.idle.iter().filter_map(|id| self.all.get(id))
    }

    /// One that has the session's packages, or else one that has none yet.
    pub fn take_idle(&mut self, session: &Session, state: WorkerState, least_depth: u32) -> Option<usize> {
        let (packages, root) = (session.call.packages, session.depth() == 0);
        let with = |wanted| self.idle().rfind(|slot| slot.packages == wanted);
        let id = with(packages).or_else(|| with(None))?.worker.id;
        self.set_state(id, state);
        let slot = self.all.get_mut(&id)?;
        (slot.root, slot.least_depth, slot.packages) = (root, least_depth, packages);
        self.roots += usize::from(root);
        Some(id)
    }

    pub fn join(&mut self, id: usize, session: Arc<Session>) -> Option<Arc<Worker>> {
        let slot = self.all.get_mut(&id)?;
        slot.input_bytes += session.input_bytes;
        slot.sessions.push(session);
        Some(slot.worker.clone())
    }

    pub fn leave(&mut self, id: usize, session: SessionId) {
        let Some(slot) = self.all.get_mut(&id) else { return };
        if let Some(at) = slot.sessions.iter().position(|held| held.id == session) {
            slot.input_bytes -= slot.sessions.swap_remove(at).input_bytes;
        }
        if slot.sessions.is_empty() {
            self.set_state(id, WorkerState::Idle);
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
