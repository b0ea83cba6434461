//! The slice that a worker is running, where other threads can time it and stop it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use yao_types::{Error, Limit};

use crate::backend::StopHandle;
use crate::cpu::{CpuClock, Priority};
use crate::handle::SessionId;
use crate::session::Session;

/// A slice that runs this long no longer counts as about to finish, so others get an isolate of their own.
const SLOW: Duration = Duration::from_millis(8);

/// The CPU time that a script may take to notice a stop, before its thread is given up.
const STOP_GRACE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Watch(Mutex<State>);

#[derive(Default)]
struct State {
    controls: Option<Controls>,
    slice: Option<Slice>,
}

struct Controls {
    stop: StopHandle,
    clock: CpuClock,
    priority: Priority,
}

struct Slice {
    session: Arc<Session>,
    since: Instant,
    /// On the thread's CPU clock, which stands still while the script waits.
    deadline: Duration,
    stopped: bool,
}

pub enum SliceStatus {
    Fine,
    Slow,
    IgnoresStop,
}

impl Watch {
    /// Lends the isolate's controls to other threads, or with `None` takes them back.
    pub fn install(&self, stop: Option<StopHandle>) {
        let (clock, priority) = (CpuClock::of_this_thread(), Priority::of_this_thread());
        self.0.lock().controls = stop.map(|stop| Controls { stop, clock, priority });
    }

    /// Leaves a thread that cannot be stopped only the CPU time that nobody else wants.
    pub fn lower_priority(&self) {
        if let Some(controls) = &self.0.lock().controls {
            controls.priority.drop_to_lowest();
        }
    }

    pub fn begin(&self, session: &Arc<Session>, budget: Duration) {
        let mut state = self.0.lock();
        let deadline = state.cpu().saturating_add(budget);
        state.slice = Some(Slice { session: session.clone(), since: Instant::now(), deadline, stopped: false });
    }

    /// Ends the slice, after which no stop can arrive. Gives the CPU time left, or `None` if it was stopped.
    pub fn end(&self) -> Option<Duration> {
        let mut state = self.0.lock();
        let slice = state.slice.take().filter(|slice| !slice.stopped)?;
        Some(slice.deadline.saturating_sub(state.cpu()))
    }

    /// Changes the CPU time that the slice has left.
    pub fn rebudget(&self, change: impl FnOnce(Duration) -> Duration) {
        let mut state = self.0.lock();
        let now = state.cpu();
        if let Some(slice) = state.slice.as_mut().filter(|slice| !slice.stopped) {
            slice.deadline = now.saturating_add(change(slice.deadline.saturating_sub(now)));
        }
    }

    /// Fails the session with `error` and stops its script, if it is the one running.
    pub fn stop(&self, session: SessionId, error: Error) {
        let mut state = self.0.lock();
        if state.slice.as_ref().is_some_and(|slice| slice.session.id == session) {
            state.stop(error);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.0.lock().slice.as_ref().is_some_and(|slice| slice.stopped)
    }

    /// Called by the watchdog. It stops a slice that is past its CPU time.
    pub fn inspect(&self) -> SliceStatus {
        let mut state = self.0.lock();
        let Some(slice) = state.slice.as_ref().filter(|slice| slice.since.elapsed() >= SLOW) else {
            return SliceStatus::Fine;
        };
        if state.cpu() > slice.deadline {
            if slice.stopped {
                return SliceStatus::IgnoresStop;
            }
            let error = out_of_cpu(&slice.session);
            state.stop(error);
        }
        SliceStatus::Slow
    }
}

pub fn out_of_cpu(session: &Session) -> Error {
    Error::limit(Limit::CpuMs, format_args!("used more than {} ms of CPU time", session.call.cpu.as_millis()))
}

impl State {
    fn cpu(&self) -> Duration {
        self.controls.as_ref().map_or(Duration::ZERO, |controls| controls.clock.now())
    }

    fn stop(&mut self, error: Error) {
        let now = self.cpu();
        let (Some(slice), Some(Controls { stop, .. })) = (&mut self.slice, &self.controls) else { return };
        if !std::mem::replace(&mut slice.stopped, true) {
            slice.deadline = now + STOP_GRACE;
            stop.interrupt();
            slice.session.end(Err(error));
        }
    }
}
