//! A class agent's calls to stored memory. They are promises, but take effect as a function hook's do: in the order
//! in which they were made, and before the run ends, whether the script awaits them or not.

use futures::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};
use yao_journal::Logger;
use yao_script::Reply;
use yao_types::{Error, Result};

struct QueuedCall {
    work: BoxFuture<'static, Result<String>>,
    done: oneshot::Sender<Result<String>>,
}

/// The queue needs no bound of its own: the isolate limits a session's pending calls.
pub struct OrderedCalls(mpsc::UnboundedSender<Option<QueuedCall>>);

/// `None` in the queue marks the end of the session.
pub struct Runner {
    queue: mpsc::UnboundedReceiver<Option<QueuedCall>>,
    end: mpsc::UnboundedSender<Option<QueuedCall>>,
}

impl OrderedCalls {
    pub fn new() -> (Self, Runner) {
        let (sender, queue) = mpsc::unbounded_channel();
        (Self(sender.clone()), Runner { queue, end: sender })
    }

    pub fn add(&self, reply: Reply) -> Reply {
        let Reply::Later(work) = reply else { return reply };
        let (done, result) = oneshot::channel();
        // If the run has ended, `done` is dropped, which reads as a cancel.
        self.0.send(Some(QueuedCall { work, done })).ok();
        Reply::Later(Box::pin(async { result.await.unwrap_or_else(|_| Err(Error::cancelled())) }))
    }
}

impl Runner {
    /// Runs the calls during `session`, and then those that are left, unless it was stopped by a limit or a cancel.
    pub async fn beside(self, log: Logger<'_>, session: impl Future<Output = Result<String>>) -> Result<String> {
        let Self { mut queue, end } = self;
        let session = async {
            let result = session.await;
            end.send(None).ok();
            match result {
                Err(error) if error.kind.is_fatal() => Err(error),
                result => Ok(result),
            }
        };
        let calls = async {
            while let Some(QueuedCall { work, done }) = queue.recv().await.flatten() {
                if let Err(Err(unheard)) = done.send(work.await) {
                    log.failure(&unheard.within("a memory call that nothing awaited"));
                }
            }
            Ok(())
        };
        tokio::try_join!(session, calls)?.0
    }
}
