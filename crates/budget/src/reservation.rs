//! Memory that is set aside for one holder, until that is dropped.

use yao_types::Result;

use crate::MEMORY;
use crate::budget::{Budget, Demand};

/// The most that a holder may need and still count as small.
pub const SMALL: u64 = 4 << 20;

pub struct Reservation {
    budget: &'static Budget,
    bytes: u64,
}

impl Default for Reservation {
    fn default() -> Self {
        Self { budget: &MEMORY, bytes: 0 }
    }
}

impl Reservation {
    /// For memory that is in use already, or that has been allowed under another reservation.
    pub fn of(bytes: u64) -> Self {
        let mut reservation = Self::default();
        reservation.set(bytes);
        reservation
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Makes sure of at least `bytes`. A refusal leaves it as it was.
    #[inline]
    pub fn cover(&mut self, bytes: u64) -> Result<()> {
        self.cover_as(bytes, if bytes <= SMALL { Demand::Small } else { Demand::Large })
    }

    #[inline]
    pub fn cover_as(&mut self, bytes: u64, demand: Demand) -> Result<()> {
        if bytes > self.bytes {
            self.budget.take(bytes - self.bytes, demand)?;
            self.bytes = bytes;
        }
        Ok(())
    }

    /// Makes it exactly `bytes`, with no check.
    pub fn set(&mut self, bytes: u64) {
        if bytes > self.bytes {
            self.budget.take_regardless(bytes - self.bytes);
        } else if bytes < self.bytes {
            self.budget.release(self.bytes - bytes);
        }
        self.bytes = bytes;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.set(0);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const MB: u64 = 1 << 20;

    fn budget_of(total_mb: u64, read_resident: fn() -> Option<u64>, give_back: fn()) -> &'static Budget {
        let budget = Box::leak(Box::new(Budget::new(read_resident, give_back)));
        budget.set_total_mb(Some(total_mb));
        budget
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn holders_stay_within_the_total_and_large_ones_leave_room(
            steps in prop::collection::vec((0..8usize, prop::option::of(0..60 * MB)), 0..60),
        ) {
            let budget = budget_of(160, || Some(10 * MB), || ());
            let mut holders: Vec<_> = (0..8).map(|_| Reservation { budget, bytes: 0 }).collect();
            for (holder, wanted) in steps {
                match wanted {
                    Some(bytes) => drop(holders[holder].cover(bytes)),
                    None => holders[holder].set(0),
                }
                let large = holders.iter().map(Reservation::bytes).filter(|bytes| *bytes > SMALL);
                prop_assert!(large.sum::<u64>() <= 130 * MB);
                prop_assert_eq!(budget.usage().used, 10 * MB + holders.iter().map(Reservation::bytes).sum::<u64>());
                prop_assert!(budget.usage().used <= 160 * MB);
            }
            drop(holders);
            prop_assert_eq!(budget.usage().used, 10 * MB);
        }
    }

    #[test]
    fn what_nobody_reserved_counts_too_unless_it_can_be_given_back() {
        static HELD: AtomicU64 = AtomicU64::new(0);
        static FREED: AtomicU64 = AtomicU64::new(0);
        let resident = || Some(HELD.load(Relaxed) + FREED.load(Relaxed));
        let budget = budget_of(80, resident, || FREED.store(0, Relaxed));
        HELD.store(50 * MB, Relaxed);
        FREED.store(25 * MB, Relaxed);
        while budget.usage().used != 75 * MB {
            std::thread::yield_now();
        }

        let mut holder = Reservation { budget, bytes: 0 };
        assert_eq!(holder.cover(20 * MB), Ok(()));
        let refusal = holder.cover(21 * MB).unwrap_err();
        assert_eq!(refusal.message, "the server has too little of its 80 MB of memory left (limits.total_memory_mb)");
        assert_eq!(holder.bytes(), 20 * MB);
    }
}
