//! The five turn hooks, whether they are a class's methods or top-level functions. If both exist, both are called,
//! and the top-level function has the last word.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_compile::Script;
use yao_types::{Error, Message, Result, SpanKind, ToolOutput};

use super::{ClassAgent, Task, as_value, perform};
use crate::host::ScriptHost;
use crate::run::Run;

/// Mirrors `TurnEvent` in `runtime-js/src/turn-hooks.ts`.
#[derive(Serialize)]
#[serde(tag = "on", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event<'a> {
    BeforePrompt {
        prompt: &'a str,
    },
    BeforeTool(ToolEvent<'a>),
    AfterTool {
        #[serde(flatten)]
        call: ToolEvent<'a>,
        output: &'a str,
        is_error: bool,
    },
    AfterResponse {
        text: &'a str,
    },
    OnError {
        error: &'a Error,
        code: &'a str,
    },
}

#[derive(Clone, Copy, Serialize)]
pub struct ToolEvent<'a> {
    pub id: &'a str,
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<&'a str>,
    pub args: &'a Value,
}

/// What `beforeTool` decided.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Guard {
    Proceed(Value),
    Cancel(String),
}

/// A tool's result as scripts write it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptOutput {
    content: String,
    is_error: bool,
}

impl From<ScriptOutput> for ToolOutput {
    fn from(output: ScriptOutput) -> Self {
        Self::from_text(output.content, output.is_error)
    }
}

#[derive(Clone, Copy)]
pub struct TurnHooks<'a> {
    pub run: &'a Run,
    pub class: Option<&'a ClassAgent>,
}

#[derive(Clone, Copy)]
pub enum Hook<'a> {
    Method(&'a ClassAgent, &'static str),
    Function(&'a Script, &'static str),
}

impl<'a> TurnHooks<'a> {
    pub fn named(self, name: &'static str) -> impl Iterator<Item = Hook<'a>> {
        let method = self.class.filter(|class| class.has_hook(name)).map(|class| Hook::Method(class, name));
        method.into_iter().chain(self.run.script_with(name).map(|script| Hook::Function(script, name)))
    }

    /// The top-level `beforePrompt`; a class has applied its own already. It sees the system prompts as one text.
    pub async fn before_prompt(self, prompts: &mut Vec<Message>) -> Result<()> {
        let Some(script) = self.run.script_with("beforePrompt") else { return Ok(()) };
        let texts: Vec<_> = prompts.iter().filter(|prompt| prompt.role.instructs()).map(Message::text).collect();
        let event = Event::BeforePrompt { prompt: &texts.join("\n\n") };
        if let Some(replacement) = self.call::<Option<String>>(Hook::Function(script, "beforePrompt"), event).await? {
            prompts.retain(|prompt| !prompt.role.instructs());
            prompts.insert(0, Message::system(replacement));
        }
        Ok(())
    }

    pub async fn before_tool(self, hook: Hook<'_>, call: ToolEvent<'_>) -> Result<Guard> {
        self.call(hook, Event::BeforeTool(call)).await
    }

    /// The replacement, if there is one.
    pub async fn after_tool(self, call: ToolEvent<'_>, output: &ToolOutput) -> Result<Option<ToolOutput>> {
        let mut replaced = None;
        for hook in self.named("afterTool") {
            let ToolOutput { text, is_error, .. } = replaced.as_ref().unwrap_or(output);
            let event = Event::AfterTool { call, output: text, is_error: *is_error };
            let returned: Option<ScriptOutput> = self.call(hook, event).await?;
            replaced = returned.map(ToolOutput::from).or(replaced);
        }
        Ok(replaced)
    }

    pub async fn after_response(self, answer: &mut String) -> Result<()> {
        for hook in self.named("afterResponse") {
            if let Some(replacement) = self.call(hook, Event::AfterResponse { text: answer }).await? {
                *answer = replacement;
            }
        }
        Ok(())
    }

    /// The answer to give in place of the failure, or else the failure.
    pub async fn on_error(self, error: Error) -> Result<String> {
        for hook in self.named("onError").filter(|_| !error.kind.is_fatal()) {
            if let Some(answer) = self.call(hook, Event::OnError { error: &error, code: error.kind.code() }).await? {
                self.run.survive(error.within("onError recovered from a failure"))?;
                return Ok(answer);
            }
        }
        Err(error)
    }

    async fn call<T: DeserializeOwned>(self, hook: Hook<'_>, event: Event<'_>) -> Result<T> {
        let (Hook::Method(_, name) | Hook::Function(_, name)) = hook;
        let span = self.run.span.open(SpanKind::Hook, name, || json!(event));
        let result = match hook {
            Hook::Method(class, _) => class.ask_raw(&event).await,
            Hook::Function(script, _) => {
                let host = ScriptHost::for_function(self.run, name, span.reference());
                let task = Task::TurnHook { event: &event };
                Box::pin(perform(host, script, &task, Arc::default()))
                    .await
                    .map_err(|error| self.run.blame(name, error))
            }
        };
        span.finish(&result, as_value);
        yao_types::json::parse(&result?).map_err(|cause| Error::hook(format!("{name} returned a wrong value: {cause}")))
    }
}
