//! The order of one run: Create, then the tool loop or a class or nothing, with Next, and then any delegate.

use std::collections::HashSet;
use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde_json::json;
use yao_agent_loop::{LoopResult, LoopState};
use yao_journal::OpenSpan;
use yao_types::{CreateResult, Delegate, LogLevel, Message, NextResult, Refuser, Result, SpanKind};

use crate::classes::serve::serve_class;
use crate::helpers::RunAssistant;
use crate::hooks::create_next::{self, Created};
use crate::hooks::session::Scripts;
use crate::kept::checkpoint;
use crate::kept::demand::When;
use crate::rules::incoming;
use crate::run::{Purpose, Run, replace_unless_empty};
use crate::run_result::RunResult;
use crate::search::web::Search;
use crate::tool_loop::ToolLoop;
use crate::{ignored, nested, plan};

pub struct Assistants {
    scripts: Arc<Scripts>,
    pub search: Arc<Search>,
    pub tool_loop: Arc<ToolLoop>,
    /// Those whose skipping of the model has been logged.
    skip_notices: Mutex<HashSet<String>>,
}

/// Where an assistant's run begins.
pub enum Entry {
    /// With the history and then the input.
    Create(Arc<[Message]>),
    /// From a checkpoint.
    Loop(Box<LoopState>),
}

enum AfterPass {
    Finish(Box<RunResult>),
    Delegate(Box<Delegate>),
}

impl Assistants {
    pub fn new(scripts: Arc<Scripts>, search: Arc<Search>, tool_loop: Arc<ToolLoop>) -> Self {
        Self { scripts, search, tool_loop, skip_notices: Mutex::default() }
    }

    /// Runs the assistant, then each delegate in turn.
    pub fn execute(&self, run: Run, entry: Entry) -> impl Future<Output = Result<RunResult>> {
        self.execute_in(None, run, entry)
    }

    /// `opened` is the assistant's span, if it has one already.
    pub async fn execute_in(&self, mut opened: Option<OpenSpan>, mut run: Run, mut entry: Entry) -> Result<RunResult> {
        let (mut spans, path) = (Vec::new(), run.site.path.clone());
        path.begin_work();
        let result = loop {
            let given = match &entry {
                Entry::Create(given) if run.parent.is_some() && incoming::has_rules(&run.assistant.redaction) => {
                    let mut messages = given.to_vec();
                    incoming::messages(&run.assistant.redaction, &mut messages);
                    messages.into()
                }
                Entry::Create(given) => given.clone(),
                Entry::Loop(state) => state.plan.given.clone(),
            };
            let input = || json!({ "messages": given });
            let span = opened.take().inspect(|span| span.set_input(input));
            let span = span.unwrap_or_else(|| run.site.span.open(SpanKind::Run, &run.assistant.id, input));
            run.site.span = span.reference();
            spans.push(span);
            let passed = match entry {
                Entry::Create(_) => self.pass(&run, &given).await,
                Entry::Loop(state) => {
                    Box::pin(self.tool_loop.run(&run, state, None)).await.map(|result| after(&run, None, result))
                }
            };
            match passed {
                Ok(AfterPass::Delegate(delegate)) => match nested::delegate(&run, *delegate, given.len()) {
                    Ok((target, messages)) => (run, entry) = (target, Entry::Create(messages.into())),
                    Err(error) => break Err(error),
                },
                Ok(AfterPass::Finish(result)) => break Ok(*result),
                Err(error) => break Err(error),
            }
            if run.purpose == Purpose::Answer {
                run.request.appended.reopen();
            }
        };
        // What fails in a replay is to show, even where the original run was stopped.
        if result.is_ok() {
            path.stay_if_dropped().await;
        }
        path.end_work();
        for span in spans {
            span.finish(&result, |result| json!({ "completion": result.completion, "next": result.next }));
        }
        result
    }

    // An open stream holds this future while the model writes, so what comes before that is boxed.
    async fn pass(&self, run: &Run, given: &Arc<[Message]>) -> Result<AfterPass> {
        if let Some(keeper) = run.saved_by() {
            checkpoint::before_create(run, keeper, given).await?;
            if matches!(keeper.when, When::FromStart) {
                // A request for the background has been accepted now.
                run.request.journal.take_client();
            }
            checkpoint::leave_if_stopping(run, keeper)?;
        }
        if run.options.skip.is_some_and(|skip| skip.trace) {
            ignored::warn(run, "`skip.trace` has no effect: `record.enabled` in agent.yml decides what is traced");
        }
        let mut created = Box::pin(self.create(run, given)).await?;
        if let Some(delegate) = created.result.as_mut().and_then(|result| result.delegate.take()) {
            return Ok(AfterPass::Delegate(delegate));
        }

        let calls_before = run.request.models.calls();
        let wants_model = self.wants_model(run, &created, given);
        let result = if wants_model {
            let plan = Box::pin(plan::make(&self.search, run, given, &created)).await?;
            match run.assistant.class() {
                Some(script) => Box::pin(serve_class(&self.scripts, run, script, plan, &created)).await,
                None => self.tool_loop.run(run, Box::new(LoopState::new(plan)), None).await,
            }
        } else {
            Box::pin(create_next::next_alone(&self.scripts, run, given, &created, None)).await
        };
        let result = result.inspect_err(|error| {
            // A class's `run`, or a Next with no model before it, guards the input as Create does.
            let is_unanswered =
                if wants_model { run.request.models.calls() == calls_before } else { !created.sent_text };
            if let Some(refuser) = Refuser::of(error, is_unanswered) {
                run.note_refusal(refuser);
            }
        })?;
        Ok(after(run, created.result, result))
    }

    /// Calls Create, and applies what it returned that outlasts this assistant.
    async fn create(&self, run: &Run, given: &Arc<[Message]>) -> Result<Created> {
        let input = (run.purpose == Purpose::Answer && run.request.chat.is_stored()).then_some(&run.request.input);
        if let Some(input) = input {
            // It may mean to keep something out of the history, and may not get that far.
            if run.assistant.may_replace_input() {
                input.withhold()
            } else {
                input.keep()
            }
            // However it fails to return, it has not let the input pass.
            input.refuse(Refuser::Hook);
        }
        let created = create_next::create(&self.scripts, run, given).await?;
        if let Some(input) = input {
            let replacement = created.result.as_ref().and_then(|result| result.store_input.clone());
            if let Some(replacement) = replacement.filter(|_| !run.request.is_retry()) {
                input.set(replacement);
            }
            input.keep();
        }
        if let Some(result) = &created.result {
            if let Some(replacement) = &result.store_input {
                run.site.path.note_call(|| ("the input that the chat stores".into(), json!(replacement)));
            }
            adopt_context(run, result);
        }
        Ok(created)
    }

    fn wants_model(&self, run: &Run, created: &Created, given: &[Message]) -> bool {
        let assistant = &run.assistant;
        if let Some(wanted) = created.result.as_ref().and_then(|result| result.llm) {
            return wanted;
        }
        let has_tools = assistant.mcp.is_some()
            || assistant.exported_tools().next().is_some()
            || (assistant.answers_from_knowledge() && !created.sent_text);
        if assistant.prompts.is_none() && !has_tools && assistant.class().is_none() {
            created.result.iter().for_each(|result| ignored::without_model(run, result));
            return false;
        }
        let has_answered = assistant.mixed_mode && created.sent_text && changes_nothing(created, given);
        if has_answered && self.skip_notices.lock().insert(assistant.id.clone()) {
            let notice =
                "Create sent text and changed nothing, so the model is skipped; return `llm: true` to call it too";
            run.log().write(LogLevel::Info, notice);
        }
        !has_answered
    }
}

#[async_trait]
impl RunAssistant for Assistants {
    async fn run_assistant(&self, run: Run, messages: Vec<Message>) -> Result<RunResult> {
        self.execute(run, Entry::Create(messages.into())).await
    }
}

fn after(run: &Run, create: Option<Box<CreateResult>>, result: LoopResult) -> AfterPass {
    let LoopResult { completion, tools, client_calls, verdict, waiting } = result;
    let next = match verdict {
        Some(NextResult { delegate: Some(delegate), .. }) => return AfterPass::Delegate(delegate),
        Some(NextResult { data: Some(data), .. }) => Some(data),
        Some(other) => Some(json!(other)),
        None => None,
    };
    let assistant_id = run.assistant.id.clone();
    AfterPass::Finish(Box::new(RunResult { assistant_id, create, next, completion, tools, client_calls, waiting }))
}

fn adopt_context(run: &Run, created: &CreateResult) {
    let mut context = run.context.lock();
    replace_unless_empty(&mut context.locale, &created.locale);
    replace_unless_empty(&mut context.theme, &created.theme);
    replace_unless_empty(&mut context.route, &created.route);
    context.metadata.extend(created.metadata.clone().unwrap_or_default());
}

/// Whether Create returned nothing that concerns the model.
fn changes_nothing(created: &Created, given: &[Message]) -> bool {
    let Some(result) = created.result.as_deref() else { return true };
    let rest = CreateResult { messages: None, metadata: None, store_input: None, ..result.clone() };
    rest == CreateResult::default() && result.messages.as_deref().is_none_or(|list| list.is_empty() || list == given)
}
