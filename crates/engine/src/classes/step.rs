//! One step of a class agent, as the tool loop sees it.

use std::borrow::Cow;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;
use yao_agent_loop::{ClassState, Hook};
use yao_journal::{CallSite, OpenSpan};
use yao_models::{Model, Reply};
use yao_script::Callback;
use yao_types::{FinishedCall, Message, Result, SpanKind, ToolSpec};

use super::class_run::ClassRun;
use super::model::ScriptedModel;
use super::provider::{ClassSampling, Provider};
use super::script::{ClassEvent, ClassScript, FinishedTool, Members, Spent};
use crate::hooks::packed::{Packed, unpack};
use crate::run::Run;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StepRequest {
    pub name: String,
    pub part: Part,
    /// Whether its answer may turn out to be the workflow's, as that of a step in the last loop may.
    pub may_answer: bool,
    /// Names the parallel branch that the step is on.
    pub lane: String,
    pub provider: Provider,
    pub sampling: ClassSampling,
    pub tools: Vec<ToolSpec>,
    members: Members,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    /// The assistant itself, which takes turns until the model answers.
    Whole,
    /// One turn, whose answer is the workflow's.
    Last,
    /// One turn, which is not.
    Aside,
}

/// The prompt after `beforePrompt`, and the messages of `ctx.state`.
#[derive(Deserialize, TS)]
pub struct Prepared {
    prompt: String,
    #[ts(type = "Array<number | Message>")]
    messages: Vec<Packed>,
}

pub struct ClassStep {
    pub request: StepRequest,
    pub script: Arc<ClassScript>,
    model: Option<ScriptedModel>,
    run: Arc<ClassRun>,
}

impl ClassStep {
    pub fn new(request: StepRequest, callback: Callback, class: Arc<ClassRun>, run: &Run) -> Self {
        let model = request.provider.model(&callback, &run.site.path);
        Self { script: ClassScript::new(callback, request.members.clone(), run), model, request, run: class }
    }
}

#[async_trait]
impl ClassState for ClassStep {
    fn model(&self) -> Option<&dyn Model> {
        self.model.as_ref().map(|model| model as &dyn Model)
    }

    fn rescues_calls(&self) -> bool {
        self.request.provider.rescue_tool_calls
    }

    async fn prepare(&self, site: &CallSite, given: &[Message]) -> Result<(String, Vec<Message>)> {
        let hook = Hook::BeforePrompt;
        let span = self.script.has_method(hook).then(|| site.span.open(SpanKind::Hook, hook.name(), || Value::Null));
        let within = span.as_ref().map(OpenSpan::reference).unwrap_or_default();
        let prepared = self.script.ask_within::<Prepared>(&within, ClassEvent::Prepare).await;
        if let Some(span) = span {
            span.finish(&prepared, |prepared| json!(prepared.prompt));
        }
        let images = self.run.tool_images.lock();
        let known = if images.is_empty() { Cow::Borrowed(given) } else { [given, &images].concat().into() };
        prepared.map(|Prepared { prompt, messages }| (prompt, unpack(messages, &known)))
    }

    fn note_reply(&self, Reply { completion, cost, .. }: &Reply) {
        let tokens =
            completion.usage.as_ref().map_or(0, |usage| usage.prompt_tokens.saturating_add(usage.completion_tokens));
        self.script.note_spent(Spent { tokens, cost_usd: cost.unwrap_or_default() });
    }

    async fn add(&self, messages: &[Message]) -> Result<()> {
        self.script.ask(ClassEvent::Added { messages }).await
    }

    async fn end_turn(&self, messages: &[Message], calls: &[&FinishedCall]) -> Result<bool> {
        let tools =
            calls.iter().map(|call| FinishedTool { name: &call.result.tool, is_error: call.result.error.is_some() });
        let (messages, images) = match messages {
            [rest @ .., last] if last.is_tool_images() => {
                let mut kept = self.run.tool_images.lock();
                kept.push(last.clone());
                (rest, Some(self.run.plan.conversation.len() + kept.len() - 1))
            }
            _ => (messages, None),
        };
        self.script.ask(ClassEvent::Finished { messages, tools: tools.collect(), images }).await
    }
}
