//! What an isolate's thread tells the pool.

use std::time::Duration;

use yao_types::Error;

use crate::handle::SessionId;
use crate::worker::Worker;

/// Each of these may start other sessions, so the worker's watch must not be locked meanwhile.
pub trait Reporter {
    /// The worker has its isolate.
    fn ready(&self, worker: &Worker);

    /// Its exclusive session waits for the host.
    fn blocked(&self, worker: &Worker);

    /// A slice of one of its shared sessions has ended, and the session goes on.
    fn suspended(&self, worker: &Worker);

    /// It is about to clean up after a stop. Returns false if the pool has abandoned it.
    fn recovering(&self, worker: &Worker) -> bool;

    /// The session has left. `cpu_used` is given for an exclusive one that was not stopped.
    fn released(&self, worker: &Worker, session: SessionId, cpu_used: Option<Duration>);

    /// Its thread is ending, or could not start.
    fn retired(&self, worker: &Worker, error: &Error);
}
