//! Waking a sleeping thread takes longer than most hooks do, and a hook call wakes two. So for a request that has
//! the server to itself, each side looks out for the other for a moment before it sleeps. Under load neither does:
//! the threads are awake anyway, and have better things to do.

use std::time::{Duration, Instant};

/// How long a caller looks out for its hook's result.
pub const FOR_RESULT: Duration = Duration::from_micros(150);

/// How long a worker looks out for its next event, if the last one came that soon too.
pub const FOR_EVENT: Duration = Duration::from_millis(1);

/// Returns once `has_come`, or after `patience`. Any other thread that is ready runs first.
pub fn look_out(patience: Duration, has_come: impl Fn() -> bool) {
    let since = Instant::now();
    while !has_come() && since.elapsed() < patience {
        std::thread::yield_now();
    }
}
