//! The time that counts towards `timeout_ms`: all but the waiting for approvals.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub struct WorkClock(Mutex<State>);

struct State {
    /// Before `since`.
    worked: Duration,
    since: Instant,
    waits: u32,
}

/// The clock stands still until this is dropped.
pub struct Stopped<'a>(&'a WorkClock);

impl WorkClock {
    pub fn new(worked: Duration) -> Self {
        Self(Mutex::new(State { worked, since: Instant::now(), waits: 0 }))
    }

    pub fn worked(&self) -> Duration {
        self.0.lock().worked()
    }

    pub fn stop(&self) -> Stopped<'_> {
        let mut state = self.0.lock();
        (state.worked, state.waits) = (state.worked(), state.waits + 1);
        Stopped(self)
    }
}

impl State {
    fn worked(&self) -> Duration {
        if self.waits > 0 { self.worked } else { self.worked + self.since.elapsed() }
    }
}

impl Drop for Stopped<'_> {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        (state.since, state.waits) = (Instant::now(), state.waits - 1);
    }
}
