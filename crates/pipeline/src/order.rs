//! The order of one run.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};
use yao_types::{
    Completion, CreateResult, Delegate, LogLevel, Message, NextResult, Response, Result, SpanKind, ToolCall, ToolResult,
};

use crate::exchange::Exchange;
use crate::hooks::{Created, NextPayload};
use crate::plan::Plan;
use crate::request::ScriptCall;
use crate::run::{Purpose, Run, replace_unless_empty};
use crate::turn::Agent;

/// How an assistant's own work ended.
#[derive(Default)]
pub struct Ending {
    pub completion: Option<Completion>,
    pub tools: Vec<ToolResult>,
    pub client_calls: Vec<ToolCall>,
    /// What Next returned, unless that was nothing.
    pub verdict: Option<NextResult>,
}

/// How a run ended, after all its delegates.
#[derive(Default)]
pub struct Finished {
    pub assistant_id: String,
    pub create: Option<Box<CreateResult>>,
    pub next: Option<Value>,
    pub completion: Option<Completion>,
    pub tools: Vec<ToolResult>,
    pub client_calls: Vec<ToolCall>,
}

enum Step {
    Finish(Box<Finished>),
    Delegate(Box<Delegate>),
}

/// The assistants whose skipping of the model has been logged.
#[derive(Default)]
pub struct SkipNotices(Mutex<HashSet<String>>);

impl Run {
    /// Runs the assistant, then each delegate in turn. `messages` is the history and then the input.
    pub async fn execute(mut self, mut messages: Vec<Message>) -> Result<Finished> {
        let mut spans = Vec::new();
        let result = loop {
            let given: Arc<[Message]> = messages.into();
            let span = self.span.open(SpanKind::Run, &self.assistant.id, || json!({ "messages": given }));
            self.span = span.reference();
            spans.push(span);
            match self.pass(&given).await {
                Ok(Step::Delegate(delegate)) => match self.delegate(*delegate, given.len()) {
                    Ok(target) => (self, messages) = target,
                    Err(error) => break Err(error),
                },
                Ok(Step::Finish(finished)) => break Ok(*finished),
                Err(error) => break Err(error),
            }
        };
        for span in spans {
            span.finish(&result, |finished| json!({ "completion": finished.completion, "next": finished.next }));
        }
        result
    }

    async fn pass(&self, given: &Arc<[Message]>) -> Result<Step> {
        let mut created = Box::pin(self.create(given)).await?;
        if let Some(result) = &mut created.result {
            self.adopt(result);
            if let Some(delegate) = result.delegate.take() {
                return Ok(Step::Delegate(delegate));
            }
        }

        let ending = if !self.wants_model(&created, given) {
            Box::pin(self.next_alone(given, &created, None)).await?
        } else if self.is_class() {
            Box::pin(async { self.serve_class(Plan::new(self, given, &created).await?, &created).await }).await?
        } else {
            let plan = Box::pin(Plan::new(self, given, &created)).await?;
            let mut agent = Box::pin(Agent::new(self, &plan, None)).await?;
            agent.converse().await?
        };

        let next = match ending.verdict {
            Some(NextResult { delegate: Some(delegate), .. }) => return Ok(Step::Delegate(delegate)),
            Some(NextResult { data: Some(data), .. }) => Some(data),
            Some(other) => Some(json!(other)),
            None => None,
        };
        let Ending { completion, tools, client_calls, .. } = ending;
        let assistant_id = self.assistant.id.clone();
        Ok(Step::Finish(Box::new(Finished {
            assistant_id,
            create: created.result,
            next,
            completion,
            tools,
            client_calls,
        })))
    }

    /// Applies the fields of Create's that outlast this assistant.
    fn adopt(&self, created: &CreateResult) {
        let mut setting = self.setting.lock();
        replace_unless_empty(&mut setting.locale, &created.locale);
        replace_unless_empty(&mut setting.theme, &created.theme);
        replace_unless_empty(&mut setting.route, &created.route);
        setting.metadata.extend(created.metadata.clone().unwrap_or_default());
        if let Some(input) = created.store_input.as_ref().filter(|_| self.purpose == Purpose::Answer) {
            self.exchange.input.lock().clone_from(input);
        }
    }

    fn wants_model(&self, created: &Created, given: &[Message]) -> bool {
        let assistant = &self.assistant;
        if let Some(wanted) = created.result.as_ref().and_then(|result| result.llm) {
            return wanted;
        }
        if assistant.prompts.is_none() && assistant.mcp.is_none() && !self.is_class() {
            return false;
        }
        let has_answered = assistant.mixed_mode && created.spoke && created.changes_nothing(given);
        if has_answered && self.exchange.engine.skip_notices.0.lock().insert(assistant.id.clone()) {
            let notice =
                "Create sent text and changed nothing, so the model is skipped; return `llm: true` to call it too";
            self.log(LogLevel::Info, notice);
        }
        !has_answered
    }

    /// The one call of Next for a run that has no tool loop of its own.
    pub async fn next_alone(
        &self,
        given: &Arc<[Message]>,
        created: &Created,
        completion: Option<Completion>,
    ) -> Result<Ending> {
        let payload = NextPayload { completion: completion.as_ref(), tools: &[], is_final: true };
        let verdict = self.next(given, created.connector(), payload).await?.result;
        Ok(Ending { completion, verdict, ..Ending::default() })
    }

    pub async fn call_script(&self, call: ScriptCall) -> Result<Finished> {
        let (run, span) = self.within(SpanKind::Run, &self.assistant.id, || Value::Null);
        let result = run.call_function(&call).await;
        span.finish(&result, Value::clone);
        Ok(Finished { assistant_id: self.assistant.id.clone(), next: Some(result?), ..Finished::default() })
    }
}

impl Finished {
    pub fn into_response(self, exchange: &Exchange) -> Response {
        Response {
            request_id: exchange.id_in_scripts.clone(),
            context_id: exchange.id_in_scripts.clone(),
            trace_id: exchange.trace_id.clone(),
            chat_id: exchange.chat_id.clone(),
            assistant_id: self.assistant_id,
            create: self.create,
            next: self.next,
            completion: self.completion,
            tools: self.tools,
        }
    }
}
