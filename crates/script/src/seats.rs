//! What each isolate of the pool is doing, and the counts that the scheduler decides by.

use std::collections::HashMap;
use std::sync::Arc;

use crate::session::{Session, SessionId};
use crate::worker::Worker;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    Starting,
    Idle,
    /// Running an exclusive session that should end soon.
    Brisk,
    /// Its exclusive session has run long, and will end or block within `cpu_ms`.
    Slow,
    /// Its exclusive session has waited for the host.
    Blocked,
    /// Holding shared sessions. While it is `slow` it gets no more.
    Hosting {
        memory_mb: u64,
        slow: bool,
    },
}

pub struct Seat {
    pub worker: Arc<Worker>,
    pub duty: Duty,
    pub sessions: Vec<Arc<Session>>,
    /// The sum of theirs.
    pub luggage: u64,
    /// No session that is nested less deeply is here, or may join.
    pub least_depth: u32,
    /// Whether the session that took this isolate was not a nested one.
    root: bool,
}

/// By worker id. Every change goes through here, which keeps the lists and counts in step.
#[derive(Default)]
pub struct Seats {
    all: HashMap<usize, Seat>,
    /// A stack, so that the isolate in use is the one that is warm in the cache.
    idle: Vec<usize>,
    hosts: Vec<usize>,
    starting: usize,
    brisk: usize,
    roots: usize,
}

impl Seats {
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

    /// Those that are `Starting` or `Brisk`: the queue can expect to have them soon.
    pub fn soon_free(&self) -> usize {
        self.starting + self.brisk
    }

    /// Those taken by sessions that are not nested.
    pub fn roots(&self) -> usize {
        self.roots
    }

    pub fn iter(&self) -> impl Iterator<Item = &Seat> {
        self.all.values()
    }

    pub fn hosts(&self) -> impl Iterator<Item = &Seat> {
        self.hosts.iter().filter_map(|id| self.all.get(id))
    }

    pub fn duty(&self, id: usize) -> Option<Duty> {
        self.all.get(&id).map(|seat| seat.duty)
    }

    pub fn add(&mut self, worker: Arc<Worker>) {
        let seat = Seat { worker, duty: Duty::Starting, sessions: Vec::new(), luggage: 0, least_depth: 0, root: false };
        self.all.insert(seat.worker.id, seat);
        self.starting += 1;
    }

    pub fn remove(&mut self, id: usize) -> Option<Seat> {
        // The one duty that is in no list or count.
        self.set_duty(id, Duty::Blocked);
        self.all.remove(&id).inspect(|seat| self.roots -= usize::from(seat.root))
    }

    pub fn take_idle(&mut self, duty: Duty, root: bool, least_depth: u32) -> Option<usize> {
        let id = *self.idle.last()?;
        self.set_duty(id, duty);
        let seat = self.all.get_mut(&id)?;
        (seat.root, seat.least_depth) = (root, least_depth);
        self.roots += usize::from(root);
        Some(id)
    }

    pub fn join(&mut self, id: usize, session: Arc<Session>) -> Option<Arc<Worker>> {
        let seat = self.all.get_mut(&id)?;
        seat.luggage += session.luggage;
        seat.sessions.push(session);
        Some(seat.worker.clone())
    }

    pub fn leave(&mut self, id: usize, session: SessionId) {
        let Some(seat) = self.all.get_mut(&id) else { return };
        if let Some(at) = seat.sessions.iter().position(|held| held.id == session) {
            seat.luggage -= seat.sessions.swap_remove(at).luggage;
        }
        if seat.sessions.is_empty() {
            self.set_duty(id, Duty::Idle);
        }
    }

    pub fn set_slow(&mut self, id: usize, is_slow: bool) {
        if let Some(Seat { duty: Duty::Hosting { slow, .. }, .. }) = self.all.get_mut(&id) {
            *slow = is_slow;
        }
    }

    pub fn set_duty(&mut self, id: usize, duty: Duty) {
        let Some(seat) = self.all.get_mut(&id) else { return };
        match std::mem::replace(&mut seat.duty, duty) {
            Duty::Starting => self.starting -= 1,
            Duty::Brisk => self.brisk -= 1,
            Duty::Idle => self.idle.retain(|other| *other != id),
            Duty::Hosting { .. } => self.hosts.retain(|other| *other != id),
            Duty::Slow | Duty::Blocked => {}
        }
        match duty {
            Duty::Starting => self.starting += 1,
            Duty::Brisk => self.brisk += 1,
            Duty::Idle => {
                self.roots -= usize::from(std::mem::take(&mut seat.root));
                seat.least_depth = 0;
                self.idle.push(id);
            }
            Duty::Hosting { .. } => self.hosts.push(id),
            Duty::Slow | Duty::Blocked => {}
        }
    }
}
