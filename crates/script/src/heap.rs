//! The share of `total_memory_mb` that this thread's isolate holds.

use std::cell::RefCell;

use yao_budget::{Demand, Reservation, SMALL};
use yao_types::Error;

/// What an isolate takes besides its heap: its thread's stack, and deno_core's own state.
const BESIDES_HEAP: u64 = 512 << 10;
/// The reservation changes by this much at a time, so most allocations never reach the budget.
const STEP: u64 = 256 << 10;

thread_local! {
    static HEAP: RefCell<Heap> = RefCell::default();
}

#[derive(Default)]
struct Heap {
    reservation: Reservation,
    /// Its size when the latest session began. Packages do not make a run a large one.
    at_start: u64,
    refusal: Option<Error>,
}

/// Whether the heap may grow by `more` from its `size`. If not, the script has to be stopped.
#[cfg_attr(not(feature = "quickjs"), allow(dead_code))]
pub fn may_grow(size: u64, more: u64) -> bool {
    let ask = |heap: &RefCell<Heap>| {
        let (mut heap, wanted) = (heap.borrow_mut(), size.saturating_add(more));
        let demand = if wanted.saturating_sub(heap.at_start) <= SMALL { Demand::Small } else { Demand::Large };
        // A script that has been refused needs a little to unwind.
        if heap.refusal.is_some() && more < STEP {
            return true;
        }
        let refusal = heap.reservation.cover_as(reserved_for(wanted), demand).err();
        refusal.map(|error| heap.refusal = Some(error)).is_none()
    };
    HEAP.try_with(ask).unwrap_or(true)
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

/// Why the heap could not grow, if it could not since [`forget_refusal`].
pub fn refusal() -> Option<Error> {
    HEAP.with_borrow(|heap| heap.refusal.clone())
}

pub fn forget_refusal() {
    HEAP.with_borrow_mut(|heap| heap.refusal = None);
}

fn reserved_for(size: u64) -> u64 {
    size.saturating_add(BESIDES_HEAP + STEP) / STEP * STEP
}
