//! Puts on the tape when things happened, and which work never ended.

use std::collections::BTreeSet;
use std::time::Instant;

use super::format::{Dropped, Times, is_within};

pub struct Timeline {
    pub times: Times,
    /// When the tape's time was `earlier_us`.
    began: Instant,
    earlier_us: u64,
    /// The paths of the work that has begun and not ended.
    pub open: BTreeSet<String>,
}

impl Timeline {
    /// `earlier` is for a run that goes on from a checkpoint.
    pub fn after(earlier: Times) -> Self {
        let times = Times { stop: None, ..earlier };
        Self { earlier_us: times.last_us, times, began: Instant::now(), open: BTreeSet::new() }
    }

    /// The time of something that happens now. A replay gives the time that it has `played` to.
    pub fn stamp(&mut self, played: Option<u64>) -> u64 {
        let now = played.unwrap_or_else(|| self.earlier_us + self.began.elapsed().as_micros() as u64);
        self.times.last_us = now.max(self.times.last_us + 1);
        self.times.last_us
    }

    /// `waiting` has the paths of the effects that got no answer.
    pub fn finish(&mut self, waiting: &[String]) -> Times {
        let mut times = std::mem::take(&mut self.times);
        for path in &self.open {
            let inner = self.open.iter().filter(|other| *other != path);
            let is_waiting = inner.chain(waiting).chain(times.unfired.keys()).any(|other| is_within(other, path));
            times.dropped.insert(path.clone(), if is_waiting { Dropped::Waiting } else { Dropped::Busy });
        }
        times
    }
}
