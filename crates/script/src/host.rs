//! The one way out of an isolate.

use std::sync::Arc;

use futures::future::BoxFuture;
use tokio::sync::oneshot;
use yao_types::{Activity, Error, Result};

use crate::handle::{CallUpdate, SessionId, Ticket, WorkerHandle};

/// Everything that a script can do to the world. Parameters and results are JSON text.
pub trait Host: Send + Sync {
    /// Called on the isolate's thread, so it must not wait: work that takes time is a [`Reply::Later`].
    ///
    /// An error is thrown in the script, except that one whose kind [is fatal](yao_types::ErrorKind::is_fatal)
    /// stops the script instead.
    fn call(self: Arc<Self>, method: &str, params: &str, callback: Callback) -> Result<Reply>;

    /// Hears of a rejected promise that the script never handled.
    fn unhandled(&self, error: Error);
}

pub enum Reply {
    Now(String),
    /// Runs on tokio while the script blocks or awaits, and is dropped if the session ends first.
    Later(BoxFuture<'static, Result<String>>),
}

/// Reaches the function that the script passed along with a call, such as `onChunk`.
#[derive(Clone)]
pub struct Callback {
    pub(crate) worker: Arc<dyn WorkerHandle>,
    pub(crate) session: SessionId,
    pub(crate) ticket: Ticket,
    pub(crate) activity: Option<Arc<Activity>>,
}

impl Callback {
    /// Calls that function with `event`, and gives what it returned or threw.
    pub async fn ask(&self, event: String) -> Result<String> {
        let (answer, answered) = oneshot::channel();
        self.tell(CallUpdate::Ask { event, answer });
        answered.await.unwrap_or_else(|_| Err(Error::cancelled()))
    }

    pub(crate) fn tell(&self, update: CallUpdate) {
        self.worker.update(self.session, self.ticket, update, self.activity.as_ref().map(Activity::busy));
    }
}
