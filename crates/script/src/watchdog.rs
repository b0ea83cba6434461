//! The supervisor: a thread outside every isolate that enforces `cpu_ms` and gives up on threads that ignore it.

use std::sync::Weak;
use std::time::Duration;

use crate::pool::Shared;
use crate::watch::SliceStatus;

const TICK: Duration = Duration::from_millis(5);

/// Quiet ticks before the thread parks. Waking it for every call would cost more than ticking on.
const TICKS_BEFORE_PARKING: u32 = 200;

pub fn run(pool: &Weak<Shared>) {
    let mut quiet = 0;
    loop {
        std::thread::sleep(TICK);
        let Some(shared) = pool.upgrade() else { return };
        let busy = shared.scheduler.lock().busy_workers();
        quiet = if busy.is_empty() { quiet + 1 } else { 0 };
        for worker in busy {
            match worker.watch.inspect() {
                SliceStatus::Fine => {}
                SliceStatus::Slow => shared.schedule(|scheduler| scheduler.note_long_slice(&worker)),
                SliceStatus::IgnoresStop => {
                    tracing::error!("a script ignored a stop, so its thread is abandoned and its isolate replaced");
                    shared.schedule(|scheduler| scheduler.abandon(&worker));
                    worker.watch.lower_priority();
                }
            }
        }
        if quiet > TICKS_BEFORE_PARKING && shared.scheduler.lock().park_watchdog() {
            drop(shared);
            std::thread::park();
            quiet = 0;
        }
    }
}
