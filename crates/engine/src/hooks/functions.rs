//! The app's top-level functions that are no hooks: processes, and what the test runner calls.

use std::sync::Arc;

use serde_json::{Value, json};
use yao_types::{Result, SpanKind};

use super::session::{Scripts, Session, as_value, wrong_value};
use super::task::Task;
use crate::request::ScriptCall;
use crate::run::Run;
use crate::run_result::RunResult;

/// Calls a function by its process name, such as `scripts.crm.Find`, with `ctx` after its arguments if asked.
pub async fn call_process(
    scripts: &Scripts,
    run: &Run,
    process: &str,
    args: &[Value],
    with_context: bool,
) -> Result<Value> {
    let library = run.request.app.library.clone();
    run.request.recorder.iter().for_each(|recorder| recorder.note_process(process));
    let (script, name) = library.process(process)?;
    let session = Arc::new(Session { library, ..Session::new(run, &run.site, process) });
    let task = Task::Function { name: &name, args, with_context };
    read(&scripts.perform(&session, &script, &task, Arc::default()).await?)
}

pub async fn call_in_place_of_assistant(scripts: &Scripts, run: &Run, call: ScriptCall) -> Result<RunResult> {
    let ScriptCall { script, function: name, arguments: args, test } = &call;
    let task = if *test { Task::Test { name } } else { Task::Function { name, args, with_context: false } };
    let (site, run_span) = run.site.within(SpanKind::Run, &run.assistant.id, || Value::Null);
    let (site, hook_span) = site.within(SpanKind::Hook, name, || json!(args));
    let result = scripts.perform(&Arc::new(Session::new(run, &site, name)), script, &task, Arc::default()).await;
    hook_span.finish(&result, as_value);
    let result = result.and_then(|json| read(&json));
    run_span.finish(&result, Value::clone);
    Ok(RunResult { assistant_id: run.assistant.id.clone(), next: Some(result?), ..RunResult::default() })
}

fn read(json: &str) -> Result<Value> {
    yao_types::json::parse(json).map_err(wrong_value)
}
