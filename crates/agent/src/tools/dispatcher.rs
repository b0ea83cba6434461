//! Every call to a tool goes through here, and is traced and taped.

use serde_json::{Value, json};
use yao_journal::{CallSite, EffectKey, Logger};
use yao_types::json::well_formed;
use yao_types::{
    Error, FinishedCall, Result, SpanKind, ToolCall, ToolOutput, ToolResult, ToolSpec, long_numbers, unknown_name,
};

use super::schema;
use super::source::{Checked, Dispatched, Runner, Tool};
use super::toolbox::Toolbox;
use crate::hooks::{Hook, HookChain, ToolUse, ToolVerdict};

const OUTCOME_UNKNOWN: &str = "the outcome is unknown: the run was interrupted after this call had started";

/// Where a model asked for a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Loop,
    ClassLoop,
    ProviderChat,
}

#[derive(Clone, Copy)]
pub struct ToolDispatcher<'a> {
    site: &'a CallSite,
    log: Logger<'a>,
}

enum Outcome {
    /// From the tool, or from whatever kept it from running.
    Plain(ToolOutput),
    /// From `afterTool`.
    Replaced(ToolOutput),
}

impl<'a> ToolDispatcher<'a> {
    /// Calls that run side by side each need a `site` of their own.
    pub fn new(site: &'a CallSite, log: Logger<'a>) -> Self {
        Self { site, log }
    }

    /// A call that a model asked for: the check of its arguments, `beforeTool`, the tool, `afterTool`.
    /// Whatever is wrong with the call is its result.
    pub async fn call(
        self,
        origin: Origin,
        toolbox: &Toolbox,
        hooks: HookChain<'_>,
        call: &ToolCall,
    ) -> Result<FinishedCall> {
        let (offered, text) = (&call.function.name, &call.function.arguments);
        let (name, server) = names(toolbox, call);
        let args = if text.trim().is_empty() { Ok(json!({})) } else { serde_json::from_str(&well_formed(text)) };
        let (site, span) =
            self.site.within(SpanKind::Tool, name, || args.as_ref().map_or_else(|_| json!(text), Value::clone));
        span.describe(|| json!({ "server": server, "call_id": call.id }));

        let outcome = match (toolbox.find(offered), args) {
            (None, _) => refused(unknown_name("tool", offered, toolbox.specs().iter().map(|spec| spec.name.as_str()))),
            (_, Err(error)) => refused(format!("the arguments of {offered} are not JSON: {error}")),
            (Some(tool), Ok(args)) => {
                let inside = ToolDispatcher::new(&site, Logger { span: &site.span, ..self.log });
                let call = ToolUse { id: &call.id, name, server, args: &args };
                inside.guard_and_run(origin, tool, hooks, call, text).await
            }
        };
        if let Some(failure) = outcome.as_ref().ok().map(Outcome::output).filter(|output| output.is_error) {
            span.set_error(&failure.text);
        }
        span.finish(&outcome, |outcome| outcome.output().value.clone());
        Ok(finished(origin, toolbox, call, outcome?))
    }

    /// A call that a hook or the host makes on its own account. It passes no hooks, or a guard that calls a tool
    /// would call itself.
    pub async fn call_directly(self, tool: &Tool, args: &Value) -> Result<ToolOutput> {
        let (site, span) = self.site.within(SpanKind::Tool, &tool.name, || args.clone());
        span.describe(|| json!({ "server": tool.server }));
        let call = ToolUse { id: "", name: &tool.name, server: tool.server.as_deref(), args };
        let result = ToolDispatcher::new(&site, self.log).run(None, tool, call, "").await;
        match &result {
            Ok(failure) if failure.is_error => span.finish(&Err::<(), _>(Error::tool(&failure.text)), |()| Value::Null),
            _ => span.finish(&result, |output| output.value.clone()),
        }
        result
    }

    /// The result of a call that had started when its loop was interrupted.
    pub(crate) fn interrupted(origin: Origin, toolbox: &Toolbox, call: &ToolCall) -> FinishedCall {
        finished(origin, toolbox, call, Outcome::Plain(ToolOutput::failure(OUTCOME_UNKNOWN)))
    }

    async fn guard_and_run(
        self,
        origin: Origin,
        (spec, tool): (&ToolSpec, &Tool),
        hooks: HookChain<'_>,
        call: ToolUse<'_>,
        written: &str,
    ) -> Result<Outcome> {
        let mut checked = self.check(spec, tool, call).await?;
        if checked.is_err()
            && let Some(corrected) = schema::corrected(spec, call.args)
        {
            checked = self.check(spec, tool, ToolUse { args: &corrected, ..call }).await?;
        }
        let mut args = match checked {
            Ok(args) => args,
            Err(problem) => return refused(problem),
        };
        for script in hooks.with(Hook::BeforeTool) {
            let mut returned = match script.before_tool(self.site, ToolUse { args: &args, ..call }).await? {
                ToolVerdict::Proceed(returned) => returned,
                ToolVerdict::Cancel(reason) => return refused(reason),
            };
            long_numbers::restore(&args, &mut returned);
            if returned != args {
                match self.check(spec, tool, ToolUse { args: &returned, ..call }).await? {
                    Ok(checked) => args = checked,
                    Err(problem) => return refused(problem),
                }
            }
        }
        let call = ToolUse { args: &args, ..call };
        let output = self.run(Some(origin), tool, call, written).await?;
        Ok(hooks.after_tool(self.site, call, &output).await?.map_or(Outcome::Plain(output), Outcome::Replaced))
    }

    async fn check(self, spec: &ToolSpec, tool: &Tool, call: ToolUse<'_>) -> Result<Checked> {
        let by_source = match &tool.runner {
            _ if !call.args.is_object() => Some(Err("they must be a JSON object".to_owned())),
            Runner::Source(source) => source.check(call).await?,
            Runner::Client | Runner::Nobody(_) => None,
        };
        let checked = by_source.unwrap_or_else(|| schema::check(self.log, spec, call.args).map(|()| call.args.clone()));
        Ok(checked.map_err(|problem| format!("invalid arguments for {}: {problem}", spec.name)))
    }

    async fn run(self, origin: Option<Origin>, tool: &Tool, call: ToolUse<'_>, written: &str) -> Result<ToolOutput> {
        let source = match &tool.runner {
            Runner::Source(source) => source,
            Runner::Client => return Ok(ToolOutput::failure(format!("only the client can run {}", tool.name))),
            Runner::Nobody(reason) => return Ok(ToolOutput::failure(reason)),
        };
        let live = source.run(Dispatched { site: self.site, call, written });
        self.site.path.effect(|| key(origin, call), live).await.or_else(|error| source.recover(error))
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

fn key(origin: Option<Origin>, ToolUse { name, server, args, .. }: ToolUse<'_>) -> EffectKey {
    let kind = server.map_or_else(|| format!("the tool {name}"), |server| format!("the tool {server}.{name}"));
    let key = EffectKey::arguments(&kind, args.clone());
    if origin == Some(Origin::ProviderChat) { key.recorded_since(2) } else { key }
}

/// The tool's own name, and its server's.
fn names<'a>(toolbox: &'a Toolbox, call: &'a ToolCall) -> (&'a str, Option<&'a str>) {
    let offered = &call.function.name;
    toolbox.find(offered).map_or((offered, None), |(_, tool)| (&tool.name, tool.server.as_deref()))
}

fn finished(origin: Origin, toolbox: &Toolbox, call: &ToolCall, outcome: Outcome) -> FinishedCall {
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
