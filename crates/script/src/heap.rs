//! Holds the running session to its `memory_mb`, and this thread's isolate to its share of `total_memory_mb`.
//!
//! A limit is enforced by stopping the script, and hardly ever by a failed allocation: the engine corrupts its heap
//! when a small one fails, as when it is making an error's stack.

use std::cell::RefCell;

use yao_budget::{Demand, Reservation, SMALL};
use yao_types::{Error, Limit, Result};

/// What an isolate takes besides its heap: its thread's stack, and deno_core's own state.
const BESIDES_HEAP: u64 = 512 << 10;
/// The reservation changes by this much at a time, so most allocations never reach the budget.
const STEP: u64 = 256 << 10;
/// How much a stopped script's heap may still grow by blocks of any size. It is more than the longest list of arguments,
/// since `bind` crashes if it is refused the block for those.
const ROOM_TO_UNWIND: u64 = 2 << 20;
/// A built-in that ignores the stop still ends, when the list or text that it builds next needs a larger block than this.
const NEVER_REFUSED: u64 = 8 << 10;

thread_local! {
    static HEAP: RefCell<Heap> = RefCell::default();
}

#[derive(Default)]
struct Heap {
    reservation: Reservation,
    /// With `None`, neither limit is checked.
    memory_mb: Option<u64>,
    /// Its size when the latest session began. Packages do not make a run a large one.
    at_start: u64,
    /// The sum of the [`Held`] parts, which do not count against the running session's `memory_mb`.
    held_by_others: u64,
    overrun: Option<Overrun>,
}

/// The part of a shared heap that a session keeps while it waits. It is dropped when that session runs again.
pub struct Held(u64);

impl Held {
    /// Sessions take turns, so all of a heap of that `size` that no other holds belongs to the one that has just run.
    pub fn rest_of(size: u64) -> Self {
        HEAP.with_borrow_mut(|heap| {
            let rest = size.saturating_sub(heap.held_by_others);
            heap.held_by_others += rest;
            Self(rest)
        })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        HEAP.try_with(|heap| heap.borrow_mut().held_by_others -= self.0).ok();
    }
}

struct Overrun {
    error: Error,
    /// The heap's size at that moment.
    size: u64,
}

/// A block that the engine wants.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub bytes: u64,
    /// The size of the block that it replaces. The server needs room for both, as that may have to be copied.
    pub replaces: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Give,
    GiveAndStop,
    RefuseAndStop,
}

impl Heap {
    fn judge(&mut self, size: u64, wanted: Wanted) -> Verdict {
        let stopped_at = match &self.overrun {
            Some(overrun) => overrun.size,
            None => match self.reserve(size, wanted) {
                Ok(()) => return Verdict::Give,
                Err(error) => self.overrun.insert(Overrun { error, size }).size,
            },
        };
        if wanted.bytes <= NEVER_REFUSED || size.saturating_add(wanted.bytes) <= stopped_at + ROOM_TO_UNWIND {
            Verdict::GiveAndStop
        } else {
            Verdict::RefuseAndStop
        }
    }

    fn reserve(&mut self, size: u64, wanted: Wanted) -> Result<()> {
        let Some(memory_mb) = self.memory_mb else { return Ok(()) };
        let peak = size.saturating_add(wanted.bytes);
        if peak.saturating_sub(wanted.replaces + self.held_by_others) >> 20 >= memory_mb {
            return Err(Error::limit(Limit::MemoryMb, format_args!("needed more than {memory_mb} MB of memory")));
        }
        let demand = if peak.saturating_sub(self.at_start) <= SMALL { Demand::Small } else { Demand::Large };
        self.reservation.cover_as(reserved_for(peak), demand)
    }
}

/// What to do about a block that a heap of that `size` wants.
pub fn judge(size: u64, wanted: Wanted) -> Verdict {
    HEAP.try_with(|heap| heap.borrow_mut().judge(size, wanted)).unwrap_or(Verdict::Give)
}

pub fn set_limit(memory_mb: u64) {
    HEAP.with_borrow_mut(|heap| heap.memory_mb = Some(memory_mb));
}

/// Forgets an overrun, and checks nothing until [`set_limit`].
pub fn lift_limits() {
    HEAP.with_borrow_mut(|heap| (heap.memory_mb, heap.overrun) = (None, None));
}

pub fn begin_session(size: u64) {
    HEAP.with_borrow_mut(|heap| heap.at_start = size);
}

/// How much larger it is than when the latest session began.
pub fn growth(size: u64) -> u64 {
    HEAP.with_borrow(|heap| size.saturating_sub(heap.at_start))
}

/// Holds no more than a heap of that size needs.
pub fn settle(size: u64) {
    HEAP.with_borrow_mut(|heap| heap.reservation.set(reserved_for(size)));
}

/// The limit that the heap has met since [`lift_limits`].
pub fn overrun() -> Option<Error> {
    HEAP.with_borrow(|heap| heap.overrun.as_ref().map(|overrun| overrun.error.clone()))
}

fn reserved_for(size: u64) -> u64 {
    size.saturating_add(BESIDES_HEAP + STEP) / STEP * STEP
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: u64 = 1 << 20;

    fn fresh(bytes: u64) -> Wanted {
        Wanted { bytes, replaces: 0 }
    }

    #[test]
    fn past_the_limit_the_script_is_stopped_and_only_large_blocks_are_refused() {
        let mut heap = Heap { memory_mb: Some(10), ..Heap::default() };
        assert_eq!(heap.judge(9 * MB, fresh(MB - 1)), Verdict::Give);
        assert_eq!(heap.judge(9 * MB, Wanted { bytes: 4 * MB, replaces: 3 * MB + 1 }), Verdict::Give);
        assert_eq!(heap.judge(10 * MB, fresh(2 * MB)), Verdict::GiveAndStop);
        assert_eq!(heap.judge(12 * MB, fresh(NEVER_REFUSED + 1)), Verdict::RefuseAndStop);
        assert_eq!(heap.judge(50 * MB, fresh(NEVER_REFUSED)), Verdict::GiveAndStop);
        assert_eq!(heap.judge(MB, fresh(u64::MAX)), Verdict::RefuseAndStop);
        assert_eq!(heap.judge(MB, fresh(1)), Verdict::GiveAndStop);
    }
}
