//! The five turn hooks, whether they are a class's methods or top-level functions.

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use yao_agent_loop::{Hook, Hooks, ToolUse, ToolVerdict};
use yao_journal::CallSite;
use yao_types::json::{convert, parse, well_formed};
use yao_types::{Error, Result, SpanKind, ToolOutput};

use super::session::Scripts;
use super::task::{Task, TurnEvent};
use super::top_level::TopLevelHook;
use crate::classes::script::{ClassScript, ScriptOutput};
use crate::run::{Owner, Run};

/// A class's methods, then the assistant's top-level functions, and then the app's, which so have the last word.
pub fn hooks_of<'a>(scripts: &'a Scripts, run: &'a Run, class: Option<&'a ClassScript>) -> Vec<Box<dyn Hooks + 'a>> {
    let sources = [
        class.map(Source::Methods),
        run.assistant.hooks.as_ref().map(|_| Source::Functions(Owner::Assistant)),
        run.request.app.hooks.as_ref().map(|_| Source::Functions(Owner::App)),
    ];
    sources.into_iter().flatten().map(|source| Box::new(TurnHooks { scripts, run, source }) as Box<dyn Hooks>).collect()
}

struct TurnHooks<'a> {
    scripts: &'a Scripts,
    run: &'a Run,
    source: Source<'a>,
}

enum Source<'a> {
    Methods(&'a ClassScript),
    Functions(Owner),
}

#[async_trait]
impl Hooks for TurnHooks<'_> {
    fn has(&self, hook: Hook) -> bool {
        match self.source {
            // A class applies its own `beforePrompt` when it prepares a model call.
            Source::Methods(class) => hook != Hook::BeforePrompt && class.has_method(hook),
            Source::Functions(owner) => TopLevelHook::find(self.run, owner, hook.name()).is_some(),
        }
    }

    fn reviews_recoveries(&self) -> bool {
        matches!(self.source, Source::Functions(Owner::App))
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
        let (name, rules) = (hook.name(), &self.run.redaction);
        let wrong = |cause| Error::hook(format!("{name} returned a wrong value: {cause}"));
        let read = |json: String| {
            let mut value = parse(&well_formed(&json)).map_err(wrong)?;
            match (hook, &mut value) {
                (Hook::AfterTool, value) => rules.tools.value(value),
                (Hook::AfterResponse | Hook::OnError, value) => rules.output.value(value),
                (Hook::BeforeTool, verdict) => verdict.get_mut("cancel").is_some_and(|why| rules.output.value(why)),
                (Hook::BeforePrompt, _) => false,
            };
            Ok((convert(&value).map_err(wrong)?, value))
        };
        let shown = |(_, value): &(T, Value)| value.clone();
        let result = match self.source {
            Source::Methods(class) => {
                let span = site.span.open(SpanKind::Hook, name, || json!(event));
                let result = class.call_hook(&span.reference(), event).await.and_then(read);
                span.finish(&result, shown);
                result
            }
            Source::Functions(owner) => {
                let hook = TopLevelHook::find(self.run, owner, name).ok_or_else(|| Error::internal("no such hook"))?;
                let (site, span) = hook.open_span(site, || json!(event));
                let (session, task) = (hook.session(&site), Task::TurnHook { event });
                let result = hook.call(self.scripts, &session, &task, Arc::default(), Ok).await.and_then(read);
                span.finish(&result, shown);
                result.map_err(|error| hook.fail_closed(error))
            }
        };
        result.map(|(returned, _)| returned)
    }
}
