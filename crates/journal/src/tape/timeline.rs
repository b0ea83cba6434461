//! Puts on the tape when things happened, and which work never ended.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::time::Instant;

use super::format::{Dropped, Times};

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
        let times = Times { stop: None, busy_until_us: None, ..earlier };
        Self { earlier_us: times.last_us, times, began: Instant::now(), open: BTreeSet::new() }
    }

    /// The time of something that happens now. A replay gives the time that it has `played` to.
    pub fn stamp(&mut self, played: Option<u64>) -> u64 {
        let now = played.unwrap_or_else(|| self.now_us());
        self.times.last_us = now.max(self.times.last_us + 1);
        self.times.last_us
    }

    /// `waiting` has the paths of the effects that got no answer.
    pub fn finish(&mut self, waiting: &[String]) -> Times {
        let mut times = std::mem::take(&mut self.times);
        let unended: BTreeSet<&String> = self.open.iter().chain(waiting).chain(times.unfired.keys()).collect();
        let waiting: BTreeSet<&String> = waiting.iter().collect();
        for path in &self.open {
            let below = format!("{path}{}", if path.is_empty() { "" } else { "/" });
            let first_after = unended.range::<&String, _>((Bound::Excluded(&below), Bound::Unbounded)).next();
            let is_waiting = waiting.contains(path) || first_after.is_some_and(|other| other.starts_with(&below));
            times.dropped.entry(path.clone()).or_insert(if is_waiting { Dropped::Waiting } else { Dropped::Busy });
        }
        let has_busy_script = times.dropped.iter().any(|(path, dropped)| *dropped == Dropped::Busy && !path.is_empty());
        Times { busy_until_us: has_busy_script.then(|| self.now_us()), ..times }
    }

    fn now_us(&self) -> u64 {
        self.earlier_us + self.began.elapsed().as_micros() as u64
    }
}
