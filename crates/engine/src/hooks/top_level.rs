//! A hook that is a top-level function, and that the app may have as well as an assistant.

use std::sync::Arc;

use serde_json::{Value, json};
use yao_compile::{EXPORTED_HOOKS, Script};
use yao_journal::{CallSite, OpenSpan};
use yao_types::{Error, Message, Result, Skip, SpanKind};

use super::session::{Scripts, Session, blame};
use super::task::Task;
use crate::run::{ActiveHook, Owner, Run};

#[derive(Clone, Copy)]
pub struct TopLevelHook<'a> {
    pub owner: Owner,
    name: &'static str,
    script: &'a Script,
    run: &'a Run,
}

impl<'a> TopLevelHook<'a> {
    /// `None` too if it is what started this run's work. An assistant has no say in what the app's hooks do.
    pub fn find(run: &'a Run, owner: Owner, name: &'static str) -> Option<Self> {
        let script = match (owner, run.owner) {
            (Owner::Assistant, Owner::App) => return None,
            (Owner::Assistant, Owner::Assistant) => run.assistant.script_with(name)?,
            (Owner::App, _) => &run.request.app.hooks.as_ref().filter(|hooks| hooks.functions.contains(name))?.script,
        };
        let hook = Self { owner, name, script, run };
        let is_it = |active: &ActiveHook| active.name == name && active.assistant_id.as_ref() == hook.assistant_id();
        (!run.active_hooks().any(is_it)).then_some(hook)
    }

    /// The assistant's, and then the app's.
    pub fn both(run: &'a Run, name: &'static str) -> impl DoubleEndedIterator<Item = Self> + Send {
        [Self::find(run, Owner::Assistant, name), Self::find(run, Owner::App, name)].into_iter().flatten()
    }

    pub fn open_span(self, site: &CallSite, input: impl FnOnce() -> Value) -> (CallSite, OpenSpan) {
        let (site, span) = site.within(SpanKind::Hook, self.name, input);
        if self.owner == Owner::App {
            span.describe(|| json!({ "owner": "app" }));
        }
        (site, span)
    }

    pub fn session(self, site: &CallSite) -> Arc<Session> {
        let Self { owner, name, run, .. } = self;
        let is_muted = EXPORTED_HOOKS.contains(&name);
        // An assistant's turn hook may call its own assistant, and is then called again.
        if owner == Owner::Assistant && !is_muted {
            return Arc::new(Session::new(run, site, name));
        }
        let active = ActiveHook { name, assistant_id: self.assistant_id().cloned(), outer: run.under.clone() };
        let writer = run.writer.clone().skipping(Skip { output: is_muted, history: is_muted, ..Skip::default() });
        let inside = Run { owner, under: Some(Arc::new(active)), writer, ..run.clone() };
        let label = if owner == Owner::App { format!("(app {name})") } else { format!("({name})") };
        Arc::new(Session { muted_hook: is_muted.then_some(name), ..Session::new(&inside, site, &label) })
    }

    /// Gives what `read` makes of the JSON that it returned.
    pub async fn call<T>(
        self,
        scripts: &Scripts,
        session: &Arc<Session>,
        task: &Task<'_>,
        messages: Arc<[Message]>,
        read: impl FnOnce(String) -> Result<T>,
    ) -> Result<T> {
        let result = scripts.perform(session, self.script, task, messages).await.and_then(read);
        result.map_err(|error| blame(&session.run, self.name, error))
    }

    /// The failure of an app's hook ends the request, so that no assistant can catch it and go on.
    pub fn fail_closed(self, error: Error) -> Error {
        if self.owner == Owner::App { self.run.request.cancellation.fail(error) } else { error }
    }

    fn assistant_id(self) -> Option<&'a String> {
        (self.owner == Owner::Assistant).then_some(&self.run.assistant.id)
    }
}
