//! `beforeModel` and `onText`, as the gateway asks for them.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::json;
use yao_journal::CallSite;
use yao_models::{BeforeModel, Changes, OnText, Rules};
use yao_types::{ChatRequest, Connector, Error, ErrorKind, Object, Refuser, Result, Sampling, ToolSpec};

use crate::connectors;
use crate::hooks::packed::{Packed, unpack};
use crate::hooks::session::{Scripts, wrong_value};
use crate::hooks::task::{PlannedCall, Task};
use crate::hooks::top_level::TopLevelHook;
use crate::run::Run;

const BEFORE_MODEL: &str = "beforeModel";
const ON_TEXT: &str = "onText";

pub struct ModelHooks<'a> {
    pub scripts: &'a Scripts,
    pub run: &'a Run,
    /// Whether the call is a turn of the conversation, as opposed to a script's own.
    pub is_turn: bool,
}

/// The call as `beforeModel` left it.
#[derive(Deserialize)]
struct Returned {
    connector: String,
    model: String,
    messages: Vec<Packed>,
    tools: Vec<ToolSpec>,
    /// Read apart, so that a key that is not known can be refused.
    sampling: Object,
}

impl ModelHooks<'_> {
    pub fn rules(&self) -> Rules<'_> {
        let has = |name| TopLevelHook::both(self.run, name).next().is_some();
        Rules {
            redaction: &self.run.redaction,
            before_model: has(BEFORE_MODEL).then_some(self),
            on_text: has(ON_TEXT).then_some(self),
        }
    }

    fn read(&self, json: &str, connector: &Connector, given: ChatRequest<'_>, changes: &mut Changes) -> Result<()> {
        let returned: Returned = yao_types::json::parse(json).map_err(wrong_value)?;
        let sampling = json!(returned.sampling).to_string();
        let (mut sampling, unknown): (Sampling, _) =
            yao_types::json::parse_noting_unknown(&sampling).map_err(wrong_value)?;
        if let Some(key) = unknown.first() {
            return Err(wrong_value(format!("{key:?} is no part of a model call")));
        }
        // The token limit has two names, and the hook may have used the other.
        if sampling.max_tokens.is_some_and(|limit| Some(limit) != given.sampling.max_tokens)
            && sampling.max_completion_tokens == given.sampling.max_completion_tokens
        {
            sampling.max_completion_tokens = None;
        }
        if returned.connector != connector.id {
            let found = connectors::find(self.run, Some(&returned.connector));
            changes.connector = Some(found.map_err(|error| wrong_value(error.message))?);
        } else if returned.model != connector.model {
            return Err(wrong_value("`model` cannot be changed; return the `connector` of that model".into()));
        }
        changes.messages = Some(unpack(returned.messages, given.messages));
        (changes.tools, changes.sampling) = (Some(returned.tools), Some(sampling));
        Ok(())
    }

    /// Adds to `passed`, up to the sentence at which the hook fails.
    async fn pass(
        &self,
        hook: TopLevelHook<'_>,
        site: &CallSite,
        sentences: &[String],
        passed: &mut Vec<String>,
    ) -> Result<()> {
        let (site, span) = hook.open_span(site, || json!(sentences.concat()));
        let (session, task) = (hook.session(&site), Task::OnText { sentences });
        let redacted = |mut texts: Vec<String>| {
            for (text, _) in texts.iter_mut().zip(sentences).filter(|(text, sentence)| text != sentence) {
                self.run.redaction.output.string(text);
            }
            texts
        };
        let read = |json: String| {
            yao_types::json::parse(&yao_types::json::well_formed(&json)).map(redacted).map_err(wrong_value)
        };
        let result = hook.call(self.scripts, &session, &task, Arc::default(), read).await;
        span.finish(&result, |texts| json!(texts.concat()));
        passed.extend(session.passed_text.get().cloned().map(redacted).unwrap_or_default());
        result.map(|texts| passed.extend(texts))
    }
}

#[async_trait]
impl BeforeModel for ModelHooks<'_> {
    async fn changes(&self, site: &CallSite, connector: &Connector, request: ChatRequest<'_>) -> Result<Changes> {
        let mut changes = Changes::default();
        for hook in TopLevelHook::both(self.run, BEFORE_MODEL) {
            let chosen = changes.connector.clone();
            let (connector, request) = (chosen.as_deref().unwrap_or(connector), changes.applied_to(request));
            let ChatRequest { messages, tools, sampling, .. } = request;
            let call = PlannedCall { connector: &connector.id, model: &connector.model, tools, sampling };
            // The span of the model call shows what came of it.
            let (site, span) = hook.open_span(site, || json!({ "connector": connector.id }));
            let mut next = Changes { connector: chosen.clone(), ..Changes::default() };
            let read = |json: String| self.read(&json, connector, request, &mut next);
            let result =
                hook.call(self.scripts, &hook.session(&site), &Task::BeforeModel { call }, messages.into(), read).await;
            span.finish(&result, |()| json!(null));
            if self.is_turn && result.as_ref().is_err_and(|error| error.kind == ErrorKind::Hook) {
                // Or the chat would bring the same messages to it in every later request.
                self.run.note_refusal(Refuser::Hook);
            }
            result.map_err(|error| hook.fail_closed(error))?;
            changes = next;
        }
        Ok(changes)
    }
}

#[async_trait]
impl OnText for ModelHooks<'_> {
    async fn replace(&self, site: &CallSite, mut sentences: Vec<String>) -> (Vec<String>, Option<Error>) {
        // How many come together depends on the network, and a tape's paths must not.
        let at_once = if site.path.is_recorded() { 1 } else { usize::MAX };
        let mut failure = None;
        for hook in TopLevelHook::both(self.run, ON_TEXT) {
            for batch in std::mem::take(&mut sentences).chunks(at_once) {
                if let Err(error) = self.pass(hook, site, batch, &mut sentences).await {
                    failure = Some(error);
                    break;
                }
            }
        }
        (sentences, failure)
    }
}
