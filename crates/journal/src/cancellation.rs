//! The one way in which a request ends early.

use std::sync::OnceLock;

use tokio::sync::Notify;
use yao_types::{Error, Result};

/// Ends a request from anywhere inside it. The request's task then drops all its work, so nothing can catch this.
#[derive(Default)]
pub struct Cancellation {
    reason: OnceLock<Error>,
    notify: Notify,
}

impl Cancellation {
    /// Gives `error` back, for the caller to return. The first reason stands.
    pub fn fail(&self, error: Error) -> Error {
        self.reason.get_or_init(|| error.clone());
        self.notify.notify_one();
        error
    }

    pub fn cancel(&self) {
        if self.reason.get().is_none() {
            self.fail(Error::cancelled());
        }
    }

    pub fn check(&self) -> Result<()> {
        self.reason.get().map_or(Ok(()), |reason| Err(reason.clone()))
    }

    /// Only the request's own task waits for this.
    pub async fn reached(&self) -> Error {
        self.notify.notified().await;
        self.reason.get().cloned().unwrap_or_else(Error::cancelled)
    }
}
