//! A class agent's calls to stored memory. They are promises, but take effect as a function hook's do: in the order
//! in which they were made, and before the run ends, whether the script awaits them or not.

use futures::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};
use yao_script::Reply;
use yao_types::{Error, Result};

use crate::run::Run;

struct Errand {
    work: BoxFuture<'static, Result<String>>,
    done: oneshot::Sender<Result<String>>,
}

/// The queue needs no bound of its own: the isolate limits a session's pending calls.
pub struct Errands(mpsc::UnboundedSender<Option<Errand>>);

/// `None` in the queue marks the end of the session.
pub struct Runner {
    queue: mpsc::UnboundedReceiver<Option<Errand>>,
    end: mpsc::UnboundedSender<Option<Errand>>,
}

impl Errands {
    pub fn new() -> (Self, Runner) {
        let (sender, queue) = mpsc::unbounded_channel();
        (Self(sender.clone()), Runner { queue, end: sender })
    }

    pub fn add(&self, reply: Reply) -> Reply {
        let Reply::Later(work) = reply else { return reply };
        let (done, result) = oneshot::channel();
        // If the run has ended, `done` is dropped, which reads as a cancel.
        self.0.send(Some(Errand { work, done })).ok();
        Reply::Later(Box::pin(async { result.await.unwrap_or_else(|_| Err(Error::cancelled())) }))
    }
}

impl Runner {
    /// Runs errands during `session`, and then those that are left, unless it was stopped by a limit or a cancel.
    pub async fn beside(self, run: &Run, session: impl Future<Output = Result<String>>) -> Result<String> {
        let Self { mut queue, end } = self;
        let session = async {
            let result = session.await;
            end.send(None).ok();
            match result {
                Err(error) if error.kind.is_fatal() => Err(error),
                result => Ok(result),
            }
        };
        let errands = async {
            while let Some(Errand { work, done }) = queue.recv().await.flatten() {
                if let Err(Err(unheard)) = done.send(work.await) {
                    run.log_failure(&unheard.within("a memory call that nothing awaited"));
                }
            }
            Ok(())
        };
        tokio::try_join!(session, errands)?.0
    }
}
