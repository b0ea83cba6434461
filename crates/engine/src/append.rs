//! A client stops its run, or adds messages to it. Those pass the same rules as its first.

use tokio::task::JoinHandle;
use yao_journal::CallSite;
use yao_types::{Error, Message, Result};

use crate::engine::Engine;
use crate::lifecycle::within_limits;
use crate::rules::{incoming, on_request};
use crate::run::Run;

pub enum Appended {
    /// False if there is no such run here, or if it is too near its end to answer.
    Taken(bool),
    /// `onRequest` has yet to answer. Dropping this does not stop it.
    Screening(JoinHandle<Result<bool>>),
}

impl Appended {
    pub async fn is_taken(self) -> Result<bool> {
        match self {
            Self::Taken(is_taken) => Ok(is_taken),
            Self::Screening(task) => {
                task.await.map_err(|error| Error::internal(format!("onRequest was lost: {error}")))?
            }
        }
    }
}

impl Engine {
    /// False if `owner` has no such run here.
    pub fn cancel(&self, owner: &str, request_id: &str) -> bool {
        self.running_for(owner, request_id).inspect(|run| run.request.cancellation.cancel()).is_some()
    }

    /// With `force`, the run is then cancelled.
    pub fn append(&self, owner: &str, request_id: &str, force: bool, mut messages: Vec<Message>) -> Appended {
        let Some(run) = self.running_for(owner, request_id) else { return Appended::Taken(false) };
        incoming::messages(&run.redaction, &mut messages);
        if messages.is_empty() || !on_request::exists(&run) {
            return Appended::Taken(add(&run, messages, force));
        }
        let scripts = self.services.scripts.clone();
        Appended::Screening(self.tasks.spawn(async move {
            let screened =
                within_limits(&run, on_request::screen(&scripts, &run, &CallSite::default(), &messages)).await;
            screened.map(|messages| add(&run, messages, force)).inspect_err(|error| run.log().failure(error))
        }))
    }

    /// Applies the app's rules to messages that pass through the store, on their way to another server.
    pub fn redact(&self, messages: &mut [Message]) {
        incoming::messages(&self.app().settings.redaction, messages);
    }
}

fn add(run: &Run, messages: Vec<Message>, force: bool) -> bool {
    let is_taken = run.request.appended.add(messages, force);
    if force {
        run.request.cancellation.cancel();
    }
    is_taken
}
