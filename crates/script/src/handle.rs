//! What a session's caller and its host calls can say to the worker that runs it.

use tokio::sync::oneshot;
use yao_types::{Busy, Result};

pub type SessionId = u64;

/// Names one pending host call of a session.
pub type Ticket = u32;

/// What happens to a pending host call.
pub enum CallUpdate {
    Ask { event: String, answer: oneshot::Sender<Result<String>> },
    Done(Result<String>),
}

/// Any thread may call these. They never wait, and do nothing once the session has left the worker.
pub trait WorkerHandle: Send + Sync {
    fn update(&self, session: SessionId, ticket: Ticket, update: CallUpdate, busy: Option<Busy>);

    /// Stops the session's script if it is running, and lets it clean up if it is waiting.
    fn cancel(&self, session: SessionId);
}
