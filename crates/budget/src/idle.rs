//! A thread's free memory can be given back only by that thread, and one that waits for work would keep it.

use std::time::Duration;

use crossbeam_channel::Receiver;

const IDLE_AFTER: Duration = Duration::from_secs(2);

/// The next item, or `None` once the queue has closed. During a long wait, the thread's free memory goes back.
pub fn receive_giving_back<T>(queue: &Receiver<T>) -> Option<T> {
    queue.recv_timeout(IDLE_AFTER).ok().or_else(|| {
        mimalloc::collect(true);
        queue.recv().ok()
    })
}
