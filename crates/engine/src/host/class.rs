//! What only class agents ask for: their prompt files, their steps, and their providers' own calls.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use yao_agent_loop::{Called, HookChain, LoopState, ModelCalls, Origin};
use yao_models::{Filters, Model, ModelCall, Reply};
use yao_output::{ReplyOptions, ReplyWriter};
use yao_script::Callback;
use yao_types::{ChatRequest, Connector, Error, Message, Result, Sampling, Skip, SpanKind, ToolCall, ToolSpec, Usage};

use crate::approvals::waiter::Waiter;
use crate::classes::model::ClassUsage;
use crate::classes::prompt_files::PromptFiles;
use crate::classes::provider::{ClassSampling, Provider};
use crate::classes::script::{ClassScript, Members, ScriptOutput};
use crate::classes::step::{ClassStep, Part, StepRequest};
use crate::hooks::session::{Scripts, Session};
use crate::hooks::turn::hooks_of;
use crate::rules::model_hooks::ModelHooks;
use crate::run::Run;
use crate::tool_loop::ToolLoop;
use crate::{connectors, script_tools, toolbox};

#[derive(Deserialize, TS)]
pub struct PromptFile {
    from: String,
    path: String,
}

#[derive(Deserialize, TS)]
pub struct Chat {
    provider: Provider,
    sampling: ClassSampling,
    tools: Vec<ToolSpec>,
    messages: Vec<Message>,
}

#[derive(Serialize, TS)]
pub struct Chatted {
    message: Message,
    usage: Option<ClassUsage>,
}

/// A call that the model of a `provider.chat` asked for, with the tools that it was offered.
#[derive(Deserialize, TS)]
pub struct RequestedTool {
    call: ToolCall,
    tools: Vec<ToolSpec>,
    members: Members,
}

/// As a `chat` reports them, which an author may have overridden.
#[derive(Deserialize, TS)]
pub struct Tokens {
    provider: Provider,
    prompt: f64,
    completion: f64,
}

#[derive(Deserialize, TS)]
pub struct Embed {
    provider: Provider,
    text: String,
}

fn outside_its_assistant() -> Error {
    Error::hook("an @Agent class runs only in the assistant that exports it")
}

pub fn prompt(files: &PromptFiles, run: &Run, PromptFile { from, path }: PromptFile) -> Result<Arc<str>> {
    let graph = &run.assistant.hooks.as_ref().ok_or_else(outside_its_assistant)?.script.graph;
    files.read(&run.request.app, graph, &from, &path)
}

/// The future gives whether the client has had the step's answer.
pub fn step(
    tool_loop: Arc<ToolLoop>,
    session: &Session,
    mut step: StepRequest,
    callback: Callback,
) -> Result<impl Future<Output = Result<bool>> + use<>> {
    let class = session.class.clone().ok_or_else(outside_its_assistant)?;
    // With tools at hand, the turn may end in a call and not in the answer.
    let has_tools = !class.plan.servers.is_empty() || session.run.assistant.exported_tools().next().is_some();
    if step.part == Part::Last && has_tools {
        step.part = Part::Aside;
    }
    let (part, forked) = (step.part, session.run.site.forked(&format!("{}{}", step.name, step.lane)));
    let (site, span) = forked.within(SpanKind::Step, &step.name, || Value::Null);
    let mut run = session.run.at(site);
    if part == Part::Aside {
        run.writer = run.writer.aside();
    }
    run.site.path.begin_work();
    Ok(async move {
        let state = Box::new(LoopState::new(class.plan.clone()));
        let result = tool_loop.run(&run, state, Some(&ClassStep::new(step, callback, class.clone(), &run))).await;
        run.site.path.end_work();
        span.finish(&result, |_| Value::Null);
        let result = result?;
        if part == Part::Whole {
            *class.result.lock() = Some(result);
        } else {
            class.stopped.lock().extend(result.completion.filter(|reply| reply.finish_reason.is_stopped()));
        }
        Ok(part != Part::Aside)
    })
}

/// The model call of `provider.chat`, which no client hears.
pub fn chat(
    scripts: Arc<Scripts>,
    session: &Session,
    Chat { provider, sampling, tools, messages }: Chat,
    callback: &Callback,
) -> Result<impl Future<Output = Result<Chatted>> + use<>> {
    let run = session.run.forked("chat");
    let (connector, model) = (connector_of(session, &provider)?, provider.model(callback, &run.site.path));
    Ok(async move {
        let sampling = Sampling::from(&sampling).or(&run.assistant.sampling);
        let hooks = ModelHooks { scripts: &scripts, run: &run, is_turn: false };
        let call = ModelCall {
            rules: hooks.rules(),
            connector: &connector,
            model: model.as_ref().map(|model| model as &dyn Model),
            request: ChatRequest::new(&messages, &tools, &sampling),
            thoughts: &[],
            filters: Filters {
                reads_think_tags: true,
                rescues_calls: provider.rescue_tool_calls,
                ..Filters::default()
            },
        };
        let muted = run.writer.clone().skipping(Skip { output: true, history: true, ..Skip::default() });
        let mut listener = ReplyWriter::new(&muted, ReplyOptions { connector: &connector.id, bare: false });
        let Reply { mut completion, withheld_tools, .. } =
            run.request.models.chat(&run.site, &call, &mut listener).await?;
        completion.tool_calls.retain(|call| !withheld_tools.contains(&call.function.name));
        Ok(Chatted { message: completion.to_message(), usage: completion.usage.as_ref().map(ClassUsage::from) })
    })
}

/// The tool call of `provider.chat`, which passes the same hooks as any other that a model asks for.
pub async fn tool(
    scripts: Arc<Scripts>,
    run: Run,
    requested: RequestedTool,
    callback: Callback,
) -> Result<ScriptOutput> {
    let script = ClassScript::new(callback, requested.members, &run);
    let mut toolbox = script.toolbox(&requested.tools, || script_tools::runner(&scripts, &run));
    let hooks = hooks_of(&scripts, &run, Some(&script));
    toolbox::require_approvals(&mut toolbox, &run);
    let of = ModelCalls { origin: Origin::ProviderChat, toolbox: &toolbox, hooks: HookChain(&hooks) };
    let dispatcher = run.dispatcher();
    let starting = || async { if let Some(saved) = run.before_acting() { saved.await } else { Ok(()) } };
    let finished = match dispatcher.call(of, &requested.call, starting()).await? {
        Called::Finished(finished) => *finished,
        Called::Asks(mut ask) => {
            // The history has no such call, and so must not say that one waits.
            let unstored = Run { writer: run.writer.aside(), ..run.clone() };
            let mut waiter = Waiter::new(&unstored);
            let (_, ruling) = waiter.rulings(of, vec![&mut ask]).await?.pop().ok_or_else(Error::cancelled)?;
            let finished = dispatcher.call_as_ruled(of, &ask, ruling, starting()).await?;
            waiter.finish().await?;
            finished
        }
    };
    Ok(ScriptOutput { content: finished.text, is_error: finished.result.error.is_some() })
}

pub fn cost(session: &Session, Tokens { provider, prompt, completion }: Tokens) -> Option<f64> {
    let usage = Usage::new(prompt as u64, completion as u64);
    session.run.request.models.cost(&*connector_of(session, &provider).ok()?, &usage)
}

fn connector_of(Session { run, class, .. }: &Session, provider: &Provider) -> Result<Arc<Connector>> {
    let own = class.as_ref().map_or(run.assistant.connector.as_deref(), |class| connectors::chosen(run, &class.plan));
    provider.connector(run, own)
}

pub async fn embed(run: Run, Embed { provider, text }: Embed) -> Result<Option<Vec<f32>>> {
    Ok(run.request.models.embed(&run.site, || provider.embedding_connector(&run), &[text]).await?.pop())
}
