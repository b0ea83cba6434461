//! The five turn hooks, whether they are a class's methods or top-level functions.

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::DeserializeOwned;
use serde_json::json;
use yao_agent_loop::{Hook, Hooks, ToolUse, ToolVerdict};
use yao_compile::Script;
use yao_journal::CallSite;
use yao_types::{Error, Result, SpanKind, ToolOutput};

use super::session::{Scripts, Session, as_value, blame};
use super::task::{Task, TurnEvent};
use crate::classes::script::{ClassScript, ScriptOutput};
use crate::run::Run;

/// A class's methods, and then the top-level functions, which so have the last word.
pub fn hooks_of<'a>(scripts: &'a Scripts, run: &'a Run, class: Option<&'a ClassScript>) -> Vec<Box<dyn Hooks + 'a>> {
    let functions =
        run.assistant.hooks.as_ref().map(|hooks| TurnHooks::Functions { scripts, run, script: &hooks.script });
    class.map(TurnHooks::Methods).into_iter().chain(functions).map(|hooks| Box::new(hooks) as Box<dyn Hooks>).collect()
}

enum TurnHooks<'a> {
    Methods(&'a ClassScript),
    Functions { scripts: &'a Scripts, run: &'a Run, script: &'a Script },
}

#[async_trait]
impl Hooks for TurnHooks<'_> {
    fn has(&self, hook: Hook) -> bool {
        match self {
            // A class applies its own `beforePrompt` when it prepares a model call.
            Self::Methods(class) => hook != Hook::BeforePrompt && class.has_method(hook),
            Self::Functions { run, .. } => run.assistant.script_with(hook.name()).is_some(),
        }
    }

    async fn before_prompt(&self, site: &CallSite, prompt: &str) -> Result<Option<String>> {
        self.call(site, Hook::BeforePrompt, TurnEvent::BeforePrompt { prompt }).await
    }

    async fn before_tool(&self, site: &CallSite, call: ToolUse<'_>) -> Result<ToolVerdict> {
        self.call(site, Hook::BeforeTool, TurnEvent::BeforeTool(call)).await
    }

    async fn after_tool(&self, site: &CallSite, call: ToolUse<'_>, output: &ToolOutput) -> Result<Option<ToolOutput>> {
        let event = TurnEvent::AfterTool { call, output: &output.text, is_error: output.is_error };
        Ok(self.call::<Option<ScriptOutput>>(site, Hook::AfterTool, event).await?.map(ToolOutput::from))
    }

    async fn after_response(&self, site: &CallSite, text: &str) -> Result<Option<String>> {
        self.call(site, Hook::AfterResponse, TurnEvent::AfterResponse { text }).await
    }

    async fn on_error(&self, site: &CallSite, error: &Error) -> Result<Option<String>> {
        self.call(site, Hook::OnError, TurnEvent::OnError { error, code: error.kind.code() }).await
    }
}

impl TurnHooks<'_> {
    async fn call<T: DeserializeOwned>(&self, site: &CallSite, hook: Hook, event: TurnEvent<'_>) -> Result<T> {
        let name = hook.name();
        let (site, span) = site.within(SpanKind::Hook, name, || json!(event));
        let result = match self {
            Self::Methods(class) => class.call_hook(event).await,
            Self::Functions { scripts, run, script } => {
                let session = Arc::new(Session::new(run, &site, name));
                let result = scripts.perform(&session, script, &Task::TurnHook { event }, Arc::default()).await;
                result.map_err(|error| blame(run, name, error))
            }
        };
        span.finish(&result, as_value);
        yao_types::json::parse(&result?).map_err(|cause| Error::hook(format!("{name} returned a wrong value: {cause}")))
    }
}
