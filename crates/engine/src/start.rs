//! Lets a request in, and gives it the task that takes it to its `onFinish`.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::sync::oneshot;
use yao_types::{Body, Error, ErrorKind, Id, Reader, Result, RunEvent};

use crate::engine::Engine;
use crate::kept::demand::{Demand, When};
use crate::kept::head::{Tally, to_json};
use crate::kept::keeper::Keeper;
use crate::kept::on_demand;
use crate::lifecycle::{self, Work};
use crate::open_chats::Writing;
use crate::outcome::{Outcome, Running};
use crate::request::Request;
use crate::request_state::{Chat, RequestState};
use crate::rules::on_finish::Finished;
use crate::run::Run;
use crate::run_result::{RunResult, has_begun};
use crate::setup::{Readers, Setup};

impl Engine {
    /// Starts a request on a task of its own. Unless this fails, `client` is sure to read a `StreamEnd`.
    pub fn start(self: &Arc<Self>, mut request: Request, client: Box<dyn Reader>) -> Result<Running> {
        let (run, readers) = self.open(&mut request, client, false)?;
        self.spawn(run, readers, Work::Foreground(Box::new(request)))
    }

    /// Starts a request that has no client, and ends once its first checkpoint is on disk. See [`Engine::follow`].
    pub async fn start_in_background(self: &Arc<Self>, mut request: Request) -> Result<Running> {
        let (refusal, refused) = oneshot::channel();
        let (run, readers) = self.open(&mut request, Box::new(UntilAccepted(Some(refusal))), true)?;
        let running = self.spawn(run, readers, Work::Background(Box::new(request)))?;
        refused.await.map_or(Ok(running), Err)
    }

    pub(crate) fn spawn(self: &Arc<Self>, run: Run, readers: Readers, work: Work) -> Result<Running> {
        let RequestState { id, identity, chat_id, chat, open_chat, .. } = &*run.request;
        let writing = (*chat != Chat::Stateless)
            .then(|| open_chat.get_or_init(|| self.open_chats.open(&identity.user_id, chat_id)).begin_writing());
        self.admit(&run, &work)?;
        if let Some(demand) = run.request.keeper.as_deref().and_then(Keeper::demand) {
            self.kept.unkept.add(id, &identity.user_id, chat_id, demand.clone());
        }
        Ok(Running {
            request_id: run.request.id.clone(),
            chat_id: run.request.chat_id.clone(),
            cancellation: run.request.cancellation.clone(),
            keeper: run.request.keeper.clone(),
            task: match run.request.keeper.clone() {
                Some(keeper) => {
                    self.tasks.spawn(Box::pin(self.clone().serve_and_keep(run, readers, work, writing, keeper)))
                }
                None => self.tasks.spawn(Box::pin(self.clone().serve(run, readers, work, writing))),
            },
        })
    }

    pub(crate) fn call_on_finish(&self, user: Id, finished: impl Future<Output = Finished> + Send + 'static) {
        let (services, running) = (self.services.clone(), self.running.clone());
        running.lock().begin_on_finish(&user);
        self.tasks.spawn(async move {
            finished.await.call_hooks(&services).await;
            running.lock().end_on_finish(&user);
        });
    }

    fn open(&self, request: &mut Request, client: Box<dyn Reader>, in_background: bool) -> Result<(Run, Readers)> {
        let app = self.app();
        let assistant = app.assistant(&request.assistant)?.clone();
        app.check_hooks()?;
        // Any hook or tool may hand the work to an assistant that asks.
        let has_code = assistant.hooks.is_some() || assistant.mcp.is_some() || app.hooks.is_some();
        let may_ask = assistant.may_ask() || (has_code && self.may_ask.load(Ordering::Relaxed));
        let outlives_client = request.outlives_client;
        let when = match request.response.as_ref() {
            _ if in_background => Some(When::FromStart),
            response if outlives_client || response.is_some_and(|response| response.is_stored) => {
                Some(When::Demanded(Arc::new(Demand { outlives_client, ..Demand::default() })))
            }
            _ => may_ask.then_some(When::Paused),
        };
        let keeper = when.map(|when| Keeper::new(self.kept.clone(), when, Duration::ZERO));
        let (providers, usage) = (&self.services.providers, Some(&self.services.usage));
        Ok(Setup { options: self.options(), providers, usage, app, assistant, keeper, earlier: None }
            .open(request, client))
    }

    fn admit(&self, run: &Run, work: &Work) -> Result<()> {
        let mut running = self.running.lock();
        if self.tasks.is_closed() {
            return Err(Error::new(ErrorKind::Overloaded, "the server is shutting down"));
        }
        running.admit(run, !matches!(work, Work::Resumed(_)))
    }

    async fn serve_and_keep(
        self: Arc<Self>,
        run: Run,
        readers: Readers,
        work: Work,
        to_chat: Option<Writing>,
        keeper: Arc<Keeper>,
    ) -> Box<Outcome> {
        let (request, writer) = (run.request.clone(), run.writer.clone());
        let tally = || {
            let worked_ms = request.worked().as_millis() as u64;
            to_json(&Tally { worked_ms, spent: request.models.spent(), output: writer.counts() })
        };
        let writing = async {
            keeper.until_kept().await;
            Box::pin(keeper.keep_writing(&request.root.id, &request.cancellation, tally)).await
        };
        let outcome = tokio::select! {
            biased;
            outcome = self.serve(run, readers, work, to_chat) => outcome,
            never = writing => match never {},
        };
        keeper.shared.unkept.remove(&request.id);
        outcome
    }

    // An open stream holds this future and the room for its output, so the ending and the outcome are boxed.
    async fn serve(self: Arc<Self>, run: Run, readers: Readers, work: Work, to_chat: Option<Writing>) -> Box<Outcome> {
        let (answer, keeper) = (|| lifecycle::answer(&self.services, &run, work), run.request.keeper.as_deref());
        let result = match keeper.zip(keeper.and_then(Keeper::demand)) {
            Some((keeper, demand)) => Box::pin(on_demand::during(&run, keeper, demand, answer())).await,
            None => answer().await,
        };
        Box::pin(self.end(run, readers, result, to_chat)).await
    }

    /// From here on the request cannot be interrupted, and does not count against `requests`.
    async fn end(
        &self,
        run: Run,
        mut readers: Readers,
        result: Result<RunResult>,
        to_chat: Option<Writing>,
    ) -> Box<Outcome> {
        self.running.lock().remove(&run);
        let (answer, later_answers) = (readers.answer.take(), readers.later_answers.take());
        let mut outcome = Box::new(lifecycle::conclude(self.store(), &run, readers, result).await);
        drop(to_chat);
        if let Some(observer) = &self.options().observer {
            observer(&outcome);
        }
        let error = outcome.result.as_ref().err();
        if let Some(answer) = answer.filter(|_| outcome.has_ended && has_begun(error)) {
            let user = Id::new(&run.request.identity.user_id);
            let finished = Finished::of(run, error.cloned(), answer.lock().text(), outcome.recording.clone());
            match later_answers {
                // A replay is over only when these hooks are.
                Some(answers) => {
                    let recorded = async { finished.await.recorded_calls(&self.services, Some(*answers)).await };
                    outcome.recording = Box::pin(recorded).await;
                }
                None => self.call_on_finish(user, finished),
            }
        }
        outcome
    }
}

/// Stands in for the client of a background request. It is dropped when the run is accepted.
struct UntilAccepted(Option<oneshot::Sender<Error>>);

impl Reader for UntilAccepted {
    fn read(&mut self, event: &RunEvent<'_>) {
        if let Body::StreamEnd(end) = &event.body
            && let Some((refusal, error)) = self.0.take().zip(end.error.clone())
        {
            refusal.send(error).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use yao_store::Store;
    use yao_types::Message;

    use super::*;
    use crate::setup::Options;

    struct PanicsAt(fn(&Body<'_>) -> bool);

    impl Reader for PanicsAt {
        fn read(&mut self, event: &RunEvent<'_>) {
            assert!(!self.0(&event.body), "a bug");
        }
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_request_and_no_other() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("assistants/a");
        std::fs::create_dir_all(folder.join("src")).unwrap();
        std::fs::write(folder.join("package.yao"), r#"{ "name": "a" }"#).unwrap();
        std::fs::write(folder.join("src/index.ts"), "function Create(ctx) { ctx.Send('hello'); }").unwrap();
        let app = yao_app::load(root.path()).unwrap();
        let engine = Engine::new(app, Store::lazy(":memory:"), Options::default()).await.unwrap();
        let ask = async |client: PanicsAt| {
            let running = engine.start(Request::new("a", vec![Message::user("hi")]), Box::new(client)).unwrap();
            running.outcome().await.result
        };

        let on_its_task = PanicsAt(|body| matches!(body, Body::StreamStart(_)));
        let inside_an_op = PanicsAt(|body| matches!(body, Body::Chunk(_)));
        for client in [on_its_task, inside_an_op] {
            assert!(ask(client).await.unwrap_err().message.contains("panicked"));
            assert!(ask(PanicsAt(|_| false)).await.is_ok());
        }
        let stats = engine.stats();
        assert_eq!((stats.requests, stats.healthy), (0, true));
    }
}
