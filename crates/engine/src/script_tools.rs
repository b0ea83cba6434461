//! Runs the tools that an assistant makes with `tool()`. Each call is a session of its own, as a function hook's is.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;
use yao_agent_loop::{Checked, Dispatched, Runner, ToolSource, ToolUse, Toolbox};
use yao_journal::{CallSite, SpanRef};
use yao_types::json::{parse, well_formed};
use yao_types::{Error, ErrorKind, Result, ToolOutput};

use crate::classes::script::{Parsed, ScriptOutput};
use crate::hooks::session::{Scripts, Session, blame, wrong_value};
use crate::hooks::task::Task;
use crate::ignored;
use crate::run::Run;

/// How a tool ended, unless it threw an ordinary error.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Executed {
    Output(ScriptOutput),
    /// The message of a `FatalToolError`.
    Fatal(String),
}

/// Adds those that no class lists.
pub fn offer(toolbox: &mut Toolbox, scripts: &Arc<Scripts>, run: &Run) {
    for tool in run.assistant.exported_tools() {
        let name = &tool.spec.name;
        if toolbox.offers(name) {
            ignored::warn(run, &format!("the exported tool {name} is not offered, as another has its name: rename it"));
            continue;
        }
        toolbox.add_plain(&tool.spec, runner(scripts, run));
        if let Some(need) = &tool.approval {
            toolbox.require_approval(name, need);
        }
    }
}

pub fn runner(scripts: &Arc<Scripts>, run: &Run) -> Runner {
    Runner::Source(Arc::new(ScriptSource { scripts: scripts.clone(), run: run.clone() }))
}

struct ScriptSource {
    scripts: Arc<Scripts>,
    run: Run,
}

impl ScriptSource {
    /// The inner error is the message of what the script threw, which is for the model to read.
    async fn perform<T: DeserializeOwned>(
        &self,
        run: &Run,
        site: &CallSite,
        label: &str,
        task: Task<'_>,
    ) -> Result<Result<T, String>> {
        let hooks = run.assistant.hooks.as_ref().ok_or_else(|| Error::internal("a tool has no script"))?;
        let session = Arc::new(Session::new(run, site, label));
        match self.scripts.perform(&session, &hooks.script, &task, Arc::default()).await {
            Ok(json) => parse(&well_formed(&json)).map(Ok).map_err(wrong_value),
            Err(error) if error.kind == ErrorKind::Hook => {
                let error = run.redaction.tools.error(error);
                site.span.set_stack(error.stack.as_deref());
                let message = error.message.clone();
                run.log().survive(blame(run, label, error)).map(|_| Err(message))
            }
            Err(error) => Err(blame(run, label, error)),
        }
    }

    /// `None` unless the tool has a zod schema.
    async fn ask_zod(&self, span: &SpanRef, name: &str, task: Task<'_>) -> Result<Option<Checked>> {
        let run = &self.run;
        if !run.assistant.script_tools.iter().any(|tool| tool.checks_itself && tool.spec.name == name) {
            return Ok(None);
        }
        let site = CallSite { path: run.site.path.clone(), span: span.clone() };
        let parsed = self.perform(run, &site, &format!("the schema of the tool {name}"), task).await?;
        Ok(Some(parsed.and_then(Parsed::into_checked)))
    }
}

#[async_trait]
impl ToolSource for ScriptSource {
    async fn check(&self, span: &SpanRef, ToolUse { name, args, .. }: ToolUse<'_>) -> Result<Option<Checked>> {
        self.ask_zod(span, name, Task::CheckTool { name, args }).await
    }

    async fn transformed(&self, span: &SpanRef, ToolUse { name, args, .. }: ToolUse<'_>) -> Result<Option<Checked>> {
        self.ask_zod(span, name, Task::ParseToolArguments { name, args }).await
    }

    async fn run(&self, Dispatched { site, call, .. }: Dispatched<'_>) -> Result<ToolOutput> {
        let (ToolUse { name, args, .. }, run) = (call, &self.run);
        let run = &Run { is_in_saved_call: run.is_in_saved_call || run.can_be_saved(), ..run.clone() };
        let label = format!("the tool {name}");
        match self.perform(run, site, &label, Task::RunTool { name, args }).await? {
            Ok(Executed::Output(output)) => Ok(output.into()),
            Ok(Executed::Fatal(message)) => Err(blame(run, &label, Error::hook(message))),
            Err(thrown) => Ok(ToolOutput::failure(thrown)),
        }
    }
}
