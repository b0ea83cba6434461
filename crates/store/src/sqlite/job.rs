//! Work on its way to a store thread, and its result on the way back.

use crossbeam_channel::Sender;
use futures::FutureExt;
use tokio::sync::oneshot;
use yao_types::Result;

use crate::fault::fault;
use crate::sql::{Connection, Work};

/// Running and answering are two steps, because the caller must not hear of a write before it is committed.
pub trait Job: Send {
    /// Does the work, and keeps its value.
    fn run(&mut self, sql: &mut Connection) -> Result<()>;

    /// Gives the caller that value, or else the error.
    fn answer(self: Box<Self>, outcome: Result<()>);
}

struct Submitted<T, W> {
    work: Option<W>,
    value: Option<T>,
    caller: oneshot::Sender<Result<T>>,
}

impl<T: Send, W: Work<T>> Job for Submitted<T, W> {
    fn run(&mut self, sql: &mut Connection) -> Result<()> {
        self.value = self.work.take().map(|work| finish(work(sql))).transpose()?;
        Ok(())
    }

    fn answer(self: Box<Self>, outcome: Result<()>) {
        let Self { value, caller, .. } = *self;
        if let Some(result) = outcome.map(|()| value).transpose() {
            // The caller may have stopped waiting.
            caller.send(result).ok();
        }
    }
}

pub async fn submit<T: Send + 'static>(queue: &Sender<Box<dyn Job>>, work: impl Work<T>) -> Result<T> {
    let stopped = || fault("the store's thread has stopped");
    let (caller, result) = oneshot::channel();
    queue.send(Box::new(Submitted { work: Some(work), value: None, caller })).map_err(|_| stopped())?;
    result.await.map_err(|_| stopped())?
}

/// A SQLite connection blocks and never yields, so work on it is done after one poll.
pub fn finish<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    match std::panic::AssertUnwindSafe(work).catch_unwind().now_or_never() {
        Some(Ok(outcome)) => outcome,
        Some(Err(_)) => Err(fault("the store's work panicked")),
        None => Err(fault("the store's work waited for something other than its connection")),
    }
}
