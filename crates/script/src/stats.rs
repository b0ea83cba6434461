//! The pool's size and health.

/// More threads than this that ignore a stop, and the process should be restarted.
const ABANDONED_THREADS_TOLERATED: usize = 3;

#[derive(Debug, Clone, Copy)]
pub struct Stats {
    pub isolates: usize,
    pub queued: usize,
    /// Threads that ignored a stop and are still running.
    pub abandoned_threads: usize,
}

impl Stats {
    pub fn is_healthy(&self) -> bool {
        self.abandoned_threads <= ABANDONED_THREADS_TOLERATED
    }
}
