//! Every call to a tool goes through here, and is traced and taped.

use serde_json::{Value, json};
use yao_journal::{CallPath, CallSite, EffectKey, Logger, OpenSpan};
use yao_redact::Redactor;
use yao_types::json::well_formed;
use yao_types::{
    ActionKind, Error, FinishedCall, Result, SpanKind, StartedCall, ToolCall, ToolOutput, ToolResult, new_uuid,
    unknown_name,
};

use super::ask::{Ask, Ruling};
use super::guard::{Guard, Guarded};
use super::source::{Dispatched, Runner, Tool};
use super::toolbox::Toolbox;
use crate::hooks::{HookChain, ToolUse};

/// Where a model asked for a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Loop,
    ClassLoop,
    ProviderChat,
}

/// What the calls that one model asks for have in common.
#[derive(Clone, Copy)]
pub struct ModelCalls<'a> {
    pub origin: Origin,
    pub toolbox: &'a Toolbox,
    pub hooks: HookChain<'a>,
}

pub enum Called {
    Finished(Box<FinishedCall>),
    /// The tool has not run.
    Asks(Box<Ask>),
}

#[derive(Clone, Copy)]
pub struct ToolDispatcher<'a> {
    site: &'a CallSite,
    log: Logger<'a>,
    redactor: &'a Redactor,
}

enum Outcome {
    /// From the tool, or from whatever kept it from running.
    Plain(ToolOutput),
    /// From `afterTool`.
    Replaced(ToolOutput),
}

impl<'a> ToolDispatcher<'a> {
    /// Calls that run side by side each need a `site` of their own.
    pub fn new(site: &'a CallSite, log: Logger<'a>, redactor: &'a Redactor) -> Self {
        Self { site, log, redactor }
    }

    /// A call that a model asked for: its guard, `starting`, the tool, `afterTool`. Whatever is wrong with the call is
    /// its result. If `starting` fails, the tool does not run.
    pub async fn call(
        self,
        of: ModelCalls<'_>,
        call: &ToolCall,
        starting: impl Future<Output = Result<()>>,
    ) -> Result<Called> {
        let (offered, text) = (&call.function.name, &call.function.arguments);
        let args = if text.trim().is_empty() { Ok(json!({})) } else { serde_json::from_str(&well_formed(text)) };
        let (site, span) = self.open_span(of, call, || args.as_ref().map_or_else(|_| json!(text), Value::clone));
        let inside = ToolDispatcher { site: &site, log: Logger { span: &site.span, ..self.log }, ..self };

        let guarded = match args {
            Err(error) if of.toolbox.find(offered).is_some() => {
                Ok(Guarded::Refused(format!("the arguments of {offered} are not JSON: {error}")))
            }
            args => inside.guard(of, call, &args.unwrap_or_default()).await,
        };
        let outcome = match guarded {
            Ok(Guarded::Passed { args, need: Some(need) }) => {
                span.describe(|| json!({ "approval": need }));
                let (tool, server) = names(of.toolbox, call);
                let asked = ToolUse { id: &call.id, name: tool, server, args: &args };
                let approval =
                    || (format!("an approval for {}", title(asked)), json!({ "arguments": args, "need": need }));
                site.path.note_call(approval);
                let (id, call, tool, server) = (new_uuid(), call.clone(), tool.into(), server.map(String::from));
                let ask = Ask {
                    id,
                    call,
                    tool,
                    server,
                    arguments: args,
                    need,
                    expires_ms: None,
                    path: site.path.as_str().into(),
                };
                span.finish(&Ok(()), |()| Value::Null);
                return Ok(Called::Asks(Box::new(ask)));
            }
            Ok(Guarded::Passed { args, need: None }) => inside.run_guarded(of, call, &args, starting).await,
            Ok(Guarded::Refused(reason)) => refused(reason),
            Err(error) => Err(error),
        };
        self.finish(of, call, span, outcome).map(|finished| Called::Finished(Box::new(finished)))
    }

    /// The rest of a call that had to ask.
    pub async fn call_as_ruled(
        self,
        of: ModelCalls<'_>,
        ask: &Ask,
        ruling: Ruling,
        starting: impl Future<Output = Result<()>>,
    ) -> Result<FinishedCall> {
        let call = &ask.call_after(&ruling);
        let shown = || if let Ruling::Run(args) = &ruling { args } else { &ask.arguments }.clone();
        let (site, span) = self.open_span(of, call, shown);
        let outcome = match ruling {
            Ruling::Refuse(reason) => refused(reason),
            // The app has been edited, and the name now stands for another tool, or for none.
            Ruling::Run(_) if names(of.toolbox, call) != (&ask.tool, ask.server.as_deref()) => {
                refused(format!("the call did not run: the tool {} is no longer offered", ask.tool))
            }
            Ruling::Run(args) => {
                let inside = ToolDispatcher { site: &site, log: Logger { span: &site.span, ..self.log }, ..self };
                let edited = (args != ask.arguments).then(|| as_edited(call));
                inside.run_guarded(of, edited.as_ref().unwrap_or(call), &args, starting).await
            }
        };
        self.finish(of, call, span, outcome)
    }

    /// Passes a person's edit through the guard of the call's tool, and runs nothing.
    pub async fn guard_edit(self, of: ModelCalls<'_>, ask: &Ask, edited: &Value) -> Result<Guarded> {
        self.guard(of, &as_edited(&ask.call), edited).await
    }

    async fn guard(self, of: ModelCalls<'_>, call: &ToolCall, args: &Value) -> Result<Guarded> {
        let Some((spec, tool)) = of.toolbox.find(&call.function.name) else {
            return Ok(Guarded::Refused(unknown_tool(of.toolbox, call)));
        };
        let guard = Guard { site: self.site, log: self.log, spec, tool, hooks: of.hooks };
        guard.pass(use_of(tool, call, args), of.toolbox.needs_of(&spec.name)).await
    }

    /// A call that a hook or the host makes on its own account. It passes no hooks, or a guard that calls a tool
    /// would call itself.
    pub async fn call_directly(self, tool: &Tool, args: &Value) -> Result<ToolOutput> {
        let (site, span) = self.site.within(SpanKind::Tool, &tool.name, || args.clone());
        span.describe(|| json!({ "server": tool.server }));
        let call = ToolUse { id: "", name: &tool.name, server: tool.server.as_deref(), args };
        let result = ToolDispatcher { site: &site, ..self }.run(None, tool, call, "").await;
        match &result {
            Ok(failure) if failure.is_error => span.finish(&Err::<(), _>(Error::tool(&failure.text)), |()| Value::Null),
            _ => span.finish(&result, |output| output.value.clone()),
        }
        result
    }

    pub(crate) fn as_started(toolbox: &Toolbox, call: &ToolCall) -> StartedCall {
        let ((tool, server), arguments) = (names(toolbox, call), call.function.arguments.clone());
        StartedCall { call_id: call.id.clone(), tool: tool.into(), server: server.map(String::from), arguments }
    }

    /// The result of a call that may not be run.
    pub(crate) fn not_run(of: ModelCalls<'_>, call: &ToolCall, reason: &str) -> FinishedCall {
        finished(of, call, Outcome::Plain(ToolOutput::failure(reason)))
    }

    fn finish(
        self,
        of: ModelCalls<'_>,
        call: &ToolCall,
        span: OpenSpan,
        outcome: Result<Outcome>,
    ) -> Result<FinishedCall> {
        if let Some(failure) = outcome.as_ref().ok().map(Outcome::output).filter(|output| output.is_error) {
            span.set_error(&failure.text);
        }
        span.finish(&outcome, |outcome| outcome.output().value.clone());
        let finished = finished(of, call, outcome?);
        self.site.path.note_call(|| (format!("the result of {}", finished.result.tool), finished.text.as_str().into()));
        Ok(finished)
    }

    fn open_span(self, of: ModelCalls<'_>, call: &ToolCall, args: impl FnOnce() -> Value) -> (CallSite, OpenSpan) {
        let (name, server) = names(of.toolbox, call);
        let (site, span) = self.site.within(SpanKind::Tool, name, args);
        span.describe(|| json!({ "server": server, "call_id": call.id }));
        (site, span)
    }

    async fn run_guarded(
        self,
        of: ModelCalls<'_>,
        call: &ToolCall,
        args: &Value,
        starting: impl Future<Output = Result<()>>,
    ) -> Result<Outcome> {
        let Some((_, tool)) = of.toolbox.find(&call.function.name) else {
            return refused(unknown_tool(of.toolbox, call));
        };
        starting.await?;
        let used = use_of(tool, call, args);
        let output = self.run(Some(of.origin), tool, used, &call.function.arguments).await?;
        Ok(of.hooks.after_tool(self.site, used, &output).await?.map_or(Outcome::Plain(output), Outcome::Replaced))
    }

    async fn run(self, origin: Option<Origin>, tool: &Tool, call: ToolUse<'_>, written: &str) -> Result<ToolOutput> {
        let source = match &tool.runner {
            Runner::Source(source) => source,
            Runner::Client => return Ok(ToolOutput::failure(format!("only the client can run {}", tool.name))),
            Runner::Nobody(reason) => return Ok(ToolOutput::failure(reason)),
        };
        let CallSite { path, span } = self.site;
        let live = async |path: CallPath| {
            let site = CallSite { path, span: span.clone() };
            let output = source.run(Dispatched { site: &site, call, written }).await;
            output.map(|output| self.redactor.tool_output(output)).map_err(|error| self.redactor.error(error))
        };
        let result = match path.recorder().filter(|_| source.runs_in_replay()) {
            Some(recorder) => {
                path.note_call(|| (title(call), call.args.clone()));
                let redacted_before = recorder.redacted_answers();
                let result = Box::pin(live(path.clone())).await;
                if self.redactor.has_rules() && !result.as_ref().is_err_and(|error| error.kind.is_fatal()) {
                    // A replay could not work the result out from answers that the tape has only redacted.
                    let kept = || (recorder.redacted_answers() > redacted_before).then(|| result.clone());
                    let kept = path.fact(|| key(origin, call), kept);
                    if kept.is_some() && recorder.replay_mode().is_some() {
                        let text = result.as_ref().map_or_else(|error| &error.message, |output| &output.text);
                        let title = || format!("what {} makes of redacted answers", title(call));
                        path.note_action(ActionKind::UnusedResult, || (title(), text.as_str().into()));
                    }
                    kept.unwrap_or(result)
                } else {
                    result
                }
            }
            // What the tool reads is not redacted yet, and a replay needs only its result.
            None if self.redactor.has_rules() => path.effect(|| key(origin, call), live(CallPath::default())).await,
            None => path.effect(|| key(origin, call), live(path.clone())).await,
        };
        result.or_else(|error| source.recover(error))
    }
}

impl Outcome {
    fn output(&self) -> &ToolOutput {
        let (Self::Plain(output) | Self::Replaced(output)) = self;
        output
    }
}

fn refused(reason: String) -> Result<Outcome> {
    Ok(Outcome::Plain(ToolOutput::failure(reason)))
}

fn title(ToolUse { name, server, .. }: ToolUse<'_>) -> String {
    server.map_or_else(|| format!("the tool {name}"), |server| format!("the tool {server}.{name}"))
}

fn key(origin: Option<Origin>, call: ToolUse<'_>) -> EffectKey {
    let key = EffectKey::arguments(&title(call), call.args.clone());
    if origin == Some(Origin::ProviderChat) { key.recorded_since(2) } else { key }
}

/// The tool's own name, and its server's.
fn names<'a>(toolbox: &'a Toolbox, call: &'a ToolCall) -> (&'a str, Option<&'a str>) {
    let offered = &call.function.name;
    toolbox.find(offered).map_or((offered, None), |(_, tool)| (&tool.name, tool.server.as_deref()))
}

/// A class keeps the arguments that it has parsed by the call's id. Those of an edit that is then refused must not
/// take the place of the ones that were asked about.
fn as_edited(call: &ToolCall) -> ToolCall {
    ToolCall { id: format!("{} as edited", call.id), ..call.clone() }
}

fn use_of<'a>(tool: &'a Tool, call: &'a ToolCall, args: &'a Value) -> ToolUse<'a> {
    ToolUse { id: &call.id, name: &tool.name, server: tool.server.as_deref(), args }
}

fn unknown_tool(toolbox: &Toolbox, call: &ToolCall) -> String {
    unknown_name("tool", &call.function.name, toolbox.specs().iter().map(|spec| spec.name.as_str()))
}

fn finished(ModelCalls { origin, toolbox, .. }: ModelCalls<'_>, call: &ToolCall, outcome: Outcome) -> FinishedCall {
    // Yao marks a failure in the text. ThenaJS sends the text alone, and so does a hook that wrote it.
    let marks_failure = origin == Origin::Loop && matches!(outcome, Outcome::Plain(_));
    let (Outcome::Plain(output) | Outcome::Replaced(output)) = outcome;
    let (ToolOutput { text, value, is_error, images }, (name, server)) = (output, names(toolbox, call));
    let result = ToolResult {
        toolcall_id: call.id.clone(),
        server: server.unwrap_or_default().to_owned(),
        tool: name.to_owned(),
        arguments: call.function.arguments.clone(),
        result: if is_error { Value::Null } else { value },
        error: is_error.then(|| text.clone()),
    };
    FinishedCall { result, text: if is_error && marks_failure { format!("Error: {text}") } else { text }, images }
}
