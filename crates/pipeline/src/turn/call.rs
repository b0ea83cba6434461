//! One tool call: check, `beforeTool`, run, `afterTool`. Whatever goes wrong with the call is its result.

use std::sync::atomic::Ordering;

use futures::future::try_join_all;
use serde_json::{Value, json};
use yao_types::{Result, SpanKind, ToolCall, ToolOutput, ToolResult, ToolSpec, unknown_name};

use super::Agent;
use super::toolbox::Owner;
use crate::hooks::{Guard, ToolEvent, TurnHooks};
use crate::record::Key;
use crate::run::Run;

/// Problems with one call's arguments that are listed for the model.
const PROBLEMS_SHOWN: usize = 5;

pub struct Called {
    pub result: ToolResult,
    /// What the model reads.
    pub text: String,
}

/// A tool's output, and whether a hook wrote it.
struct Outcome(ToolOutput, bool);

impl Outcome {
    fn refused(reason: String) -> Result<Self> {
        Ok(Self(ToolOutput::failure(reason), false))
    }
}

impl Agent<'_> {
    /// The calls run side by side, and their results keep the order of the reply.
    pub(super) async fn call_tools(&self, calls: &[ToolCall]) -> Result<Vec<Called>> {
        self.run.exchange.acted.store(true, Ordering::Relaxed);
        let running: Vec<_> =
            calls.iter().map(|call| self.call_tool(self.run.forked(&call.function.name), call)).collect();
        try_join_all(running).await
    }

    async fn call_tool(&self, run: Run, call: &ToolCall) -> Result<Called> {
        let (offered, arguments) = (&call.function.name, &call.function.arguments);
        let tool = self.toolbox.find(offered);
        let (server, name) = match tool {
            Some((_, Owner::Server { server, name })) => (Some(server.id.as_str()), name),
            _ => (None, offered),
        };
        let args = if arguments.trim().is_empty() { Ok(json!({})) } else { serde_json::from_str(arguments) };
        let (run, span) =
            run.within(SpanKind::Tool, name, || args.as_ref().map_or_else(|_| json!(arguments), Value::clone));
        span.note(|| json!({ "server": server, "call_id": call.id }));

        let outcome = match (tool, args) {
            (None, _) => Outcome::refused(unknown_name(
                "tool",
                offered,
                self.toolbox.specs().iter().map(|spec| spec.name.as_str()),
            )),
            (_, Err(error)) => Outcome::refused(format!("the arguments of {offered} are not JSON: {error}")),
            (Some(tool), Ok(args)) => {
                self.guard_and_run(&run, tool, ToolEvent { id: &call.id, name, server, args: &args }).await
            }
        };
        if let Ok(Outcome(output @ ToolOutput { is_error: true, .. }, _)) = &outcome {
            span.set_error(&output.text);
        }
        span.finish(&outcome, |outcome| outcome.0.value.clone());

        let Outcome(ToolOutput { text, value, is_error }, by_hook) = outcome?;
        let result = ToolResult {
            toolcall_id: call.id.clone(),
            server: server.unwrap_or_default().to_owned(),
            tool: name.clone(),
            arguments: arguments.clone(),
            result: if is_error { Value::Null } else { value },
            error: is_error.then(|| text.clone()),
        };
        // Yao marks a failure in the text. ThenaJS sends the text alone, and so does a hook that wrote it.
        let is_marked = is_error && !by_hook && self.class.is_none();
        Ok(Called { result, text: if is_marked { format!("Error: {text}") } else { text } })
    }

    async fn guard_and_run(&self, run: &Run, tool: (&ToolSpec, &Owner), call: ToolEvent<'_>) -> Result<Outcome> {
        let hooks = TurnHooks { run, class: self.class };
        let mut args = match self.check(run, tool, call).await? {
            Ok(args) => args,
            Err(problem) => return Outcome::refused(problem),
        };
        for hook in hooks.named("beforeTool") {
            match hooks.before_tool(hook, ToolEvent { args: &args, ..call }).await? {
                Guard::Cancel(reason) => return Outcome::refused(reason),
                Guard::Proceed(same) if same == args => {}
                Guard::Proceed(replaced) => match self.check(run, tool, ToolEvent { args: &replaced, ..call }).await? {
                    Ok(checked) => args = checked,
                    Err(problem) => return Outcome::refused(problem),
                },
            }
        }
        let call = ToolEvent { args: &args, ..call };
        let output = match (tool.1, self.class) {
            (Owner::Server { server, name }, _) => run.mcp_call(server, name, &args).await?,
            (Owner::Class { .. }, Some(class)) => {
                run.effect(|| Key::arguments(&format!("the tool {}", call.name), args.clone()), class.execute(call))
                    .await?
            }
            _ => ToolOutput::failure(format!("{} is only declared, and nothing here can run it", call.name)),
        };
        Ok(hooks.after_tool(call, &output).await?.map_or(Outcome(output, false), |replaced| Outcome(replaced, true)))
    }

    /// The arguments as the tool gets them, or what the model should be told is wrong with them.
    async fn check(
        &self,
        run: &Run,
        (spec, owner): (&ToolSpec, &Owner),
        call: ToolEvent<'_>,
    ) -> Result<Result<Value, String>> {
        let checked = match (owner, self.class) {
            _ if !call.args.is_object() => Err("they must be a JSON object".to_owned()),
            (Owner::Class { checks_itself: true }, Some(class)) => class.parse(call).await?,
            _ => check_against_schema(run, spec, call.args).map(|()| call.args.clone()),
        };
        Ok(checked.map_err(|problem| format!("invalid arguments for {}: {problem}", spec.name)))
    }
}

fn check_against_schema(run: &Run, spec: &ToolSpec, args: &Value) -> Result<(), String> {
    let Some(schema) = &spec.parameters else { return Ok(()) };
    let validator = match jsonschema::validator_for(schema) {
        Ok(validator) => validator,
        Err(error) => {
            run.warn(format!("the arguments of {} go unchecked, as its schema is not valid: {error}", spec.name));
            return Ok(());
        }
    };
    let describe = |error: jsonschema::ValidationError| match error.instance_path().as_str() {
        "" => error.to_string(),
        path => format!("{path}: {error}"),
    };
    let problems: Vec<_> = validator.iter_errors(args).take(PROBLEMS_SHOWN).map(describe).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
}
