//! The supervisor: a thread outside every isolate that enforces `cpu_ms`, gives up on threads that ignore it, and
//! has idle isolates closed.

use std::sync::Weak;
use std::time::{Duration, Instant};

use crate::dispatcher::Dispatcher;
use crate::watch::SliceStatus;

const TICK: Duration = Duration::from_millis(5);

/// Quiet ticks before the thread parks. Waking it for every call would cost more than ticking on.
const TICKS_BEFORE_PARKING: u32 = 200;

const TICKS_BETWEEN_CLOSINGS: u64 = 100;

pub fn run(pool: &Weak<Dispatcher>) {
    let mut quiet = 0;
    for tick in 1_u64.. {
        std::thread::sleep(TICK);
        let Some(dispatcher) = pool.upgrade() else { return };
        let busy = dispatcher.scheduler.lock().busy_workers();
        quiet = if busy.is_empty() { quiet + 1 } else { 0 };
        for worker in busy {
            match worker.watch.inspect() {
                SliceStatus::Fine => {}
                SliceStatus::Slow => dispatcher.schedule(|scheduler| scheduler.note_long_slice(&worker)),
                SliceStatus::IgnoresStop => {
                    tracing::error!("a script ignored a stop, so its thread is abandoned and its isolate replaced");
                    dispatcher.schedule(|scheduler| scheduler.abandon(&worker));
                    worker.watch.lower_priority();
                }
            }
        }
        if tick % TICKS_BETWEEN_CLOSINGS == 0 {
            dispatcher.schedule(|scheduler| scheduler.close_idle(Instant::now()));
        }
        if quiet > TICKS_BEFORE_PARKING && dispatcher.scheduler.lock().park_watchdog() {
            drop(dispatcher);
            std::thread::park();
            quiet = 0;
        }
    }
}
