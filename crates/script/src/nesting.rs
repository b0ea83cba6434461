//! The rules that let nested sessions finish when the pool is nearly full.
//!
//! A script keeps its isolate while it waits for a nested run, and how deep that will go is not known beforehand. But
//! a session only ever waits for deeper ones. So the last isolates are a reserve that is given out in order of depth,
//! one for each level: the deepest session can always go on, however many wait beside it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::session::{Lease, Session};
use crate::workers::{WorkerSlot, WorkerState, Workers};

/// Whether the session and its callers would fit in a pool of that size, with no other session there.
pub fn fits_alone(session: &Session, workers: &Workers, capacity: usize) -> bool {
    let depth = session.depth() as usize;
    if depth < capacity {
        return true;
    }
    // Its callers are one from each level of its request. Those that share can all be on one isolate.
    let mut may_share = vec![false; depth];
    let same_request =
        workers.iter().flat_map(|slot| &slot.sessions).filter(|it| it.call.request == session.call.request);
    for other in same_request.filter(|other| other.call.lease == Lease::Shared) {
        if let Some(level) = may_share.get_mut(other.depth() as usize) {
            *level = true;
        }
    }
    may_share.push(session.call.lease == Lease::Shared);
    may_share.iter().filter(|shares| !**shares).count() + usize::from(may_share.contains(&true)) <= capacity
}

/// Whether an isolate is held at the depth of the deepest waiting session, or below. Its sessions wait for none
/// that is in the queue, so it will come free.
pub fn has_peer(deepest: &Session, workers: &Workers) -> bool {
    workers.iter().any(|slot| slot.least_depth >= deepest.depth())
}

/// Whether no isolate is sure to come free until one of the `waiting` sessions has run.
pub fn is_deadlocked<'a>(waiting: impl Iterator<Item = &'a Arc<Session>>, workers: &Workers) -> bool {
    let mut deepest = HashMap::<&str, u32>::new();
    for session in waiting {
        let depth = deepest.entry(&session.call.request).or_default();
        *depth = session.depth().max(*depth);
    }
    let may_be_caller = |held: &Arc<Session>| deepest.get(&*held.call.request).is_some_and(|it| *it > held.depth());
    let will_change = |slot: &WorkerSlot| match slot.state {
        WorkerState::Idle => false,
        WorkerState::Starting | WorkerState::Closing | WorkerState::Busy | WorkerState::Slow => true,
        WorkerState::Blocked => !slot.sessions.iter().any(may_be_caller),
        // New sessions may keep a shared isolate in use for ever.
        WorkerState::Shared { slow, .. } => slow,
    };
    !workers.iter().any(will_change)
}
