//! Which waiting session goes next, and which isolate it may have.

use std::sync::Arc;
use std::time::Duration;

use yao_budget::{Demand, MEMORY};

use super::Scheduler;
use crate::nesting;
use crate::session::{Lease, Session};
use crate::workers::WorkerState;

/// Sessions on one shared isolate. They fail if it must be replaced.
const SESSIONS_PER_ISOLATE: usize = 256;

/// Sessions on a shared isolate before another core is put to use.
const SESSIONS_BEFORE_SPREADING: usize = 16;

/// The share of `memory_mb` that the messages of one isolate's sessions may fill. Scripts hold several copies of each.
const INPUT_SHARE: u64 = 8;

const LIGHT_HOOK: Duration = Duration::from_micros(400);

/// What a new isolate takes, with a small hook.
const ISOLATE_BYTES: u64 = 4 << 20;

/// The part of the pool that a session's isolate comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Common,
    Reserve,
    /// Past the limit, for a chain that outgrew the reserve after other requests had taken the rest.
    Extra,
}

impl Scheduler {
    /// Returns whether a session has left a queue. Nested ones come first, but no light user waits behind another.
    pub(super) fn place_next(&mut self) -> bool {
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
    pub(super) fn shared_slot_for(&self, session: &Session) -> Option<usize> {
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

    pub(super) fn queue_is_full_for(&self, session: &Session) -> bool {
        self.workers.roots() >= self.root_capacity()
            && self.queue.is_full_for(&session.call.user, self.shares.longest_queue())
    }
}
