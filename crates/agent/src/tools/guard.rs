//! What stands between a call that a model asks for and its tool: the check of its arguments, `beforeTool`, and
//! whatever asks for an approval.

use serde_json::Value;
use yao_journal::{CallSite, Logger};
use yao_types::{ApprovalNeed, Result, ToolSpec, long_numbers};

use super::schema;
use super::source::{Checked, Runner, Tool};
use crate::hooks::{Hook, HookChain, ToolUse, ToolVerdict};

pub enum Guarded {
    /// The tool may run with `args`, once `need` is met.
    Passed { args: Value, need: Option<ApprovalNeed> },
    /// With the reason.
    Refused(String),
}

pub struct Guard<'a> {
    pub site: &'a CallSite,
    pub log: Logger<'a>,
    pub spec: &'a ToolSpec,
    pub tool: &'a Tool,
    pub hooks: HookChain<'a>,
}

impl Guard<'_> {
    /// `needs` are those that the tool always has. A hook can only add to them.
    pub async fn pass(&self, call: ToolUse<'_>, mut needs: Vec<ApprovalNeed>) -> Result<Guarded> {
        let mut checked = self.check(call).await?;
        if checked.is_err()
            && let Some(corrected) = schema::corrected(self.spec, call.args)
        {
            checked = self.check(ToolUse { args: &corrected, ..call }).await?;
        }
        let mut args = match checked {
            Ok(args) => args,
            Err(problem) => return Ok(Guarded::Refused(problem)),
        };
        for script in self.hooks.with(Hook::BeforeTool) {
            let transformed = match self.transformed(ToolUse { args: &args, ..call }).await?.transpose() {
                Ok(transformed) => transformed,
                Err(problem) => return Ok(Guarded::Refused(problem)),
            };
            let shown = transformed.as_ref().unwrap_or(&args);
            let mut returned = match script.before_tool(self.site, ToolUse { args: shown, ..call }).await? {
                ToolVerdict::Proceed(returned) => returned,
                ToolVerdict::Ask { args: returned, need } => {
                    needs.push(need);
                    returned
                }
                ToolVerdict::Cancel(reason) => return Ok(Guarded::Refused(reason)),
            };
            long_numbers::restore(shown, &mut returned);
            if let Some(shown) = &transformed {
                returned = with_changes(&args, shown, returned);
            }
            if returned != args {
                match self.check(ToolUse { args: &returned, ..call }).await? {
                    Ok(checked) => args = checked,
                    Err(problem) => return Ok(Guarded::Refused(problem)),
                }
            }
        }
        // Nobody need be asked about a call that can only fail.
        let can_run = matches!(self.tool.runner, Runner::Source(_));
        Ok(Guarded::Passed { args, need: ApprovalNeed::all_of(&needs).filter(|_| can_run) })
    }

    async fn transformed(&self, call: ToolUse<'_>) -> Result<Option<Checked>> {
        match &self.tool.runner {
            Runner::Source(source) => source.transformed(&self.site.span, call).await,
            Runner::Client | Runner::Nobody(_) => Ok(None),
        }
    }

    async fn check(&self, call: ToolUse<'_>) -> Result<Checked> {
        let by_source = match &self.tool.runner {
            _ if !call.args.is_object() => Some(Err("they must be a JSON object".to_owned())),
            Runner::Source(source) => source.check(&self.site.span, call).await?,
            Runner::Client | Runner::Nobody(_) => None,
        };
        let by_schema = || schema::check(self.log, self.spec, call.args).map(|()| call.args.clone());
        let checked = by_source.unwrap_or_else(by_schema);
        Ok(checked.map_err(|problem| format!("invalid arguments for {}: {problem}", self.spec.name)))
    }
}

/// `args`, with only the fields that a hook has changed in what it was `shown`, so that no other is transformed twice.
fn with_changes(args: &Value, shown: &Value, returned: Value) -> Value {
    if returned == *shown {
        return args.clone();
    }
    let (Value::Object(args), Value::Object(returned)) = (args, &returned) else { return returned };
    let kept = args.iter().filter(|(key, _)| shown.get(key) == returned.get(*key));
    let changed = returned.iter().filter(|(key, value)| shown.get(key) != Some(value));
    kept.chain(changed).map(|(key, value)| (key.clone(), value.clone())).collect()
}
