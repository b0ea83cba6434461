//! Runs the class that an assistant exports.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;
use yao_agent_loop::{LoopResult, Plan};
use yao_compile::Script;
use yao_types::{Completion, Result};

use super::class_run::ClassRun;
use super::ordered_calls::OrderedCalls;
use super::script::read;
use crate::hooks::create_next::{Created, next_alone};
use crate::hooks::session::{Scripts, Session, blame};
use crate::hooks::task::Task;
use crate::run::Run;

/// How a class's session ended.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Served {
    /// The text to answer with. It is never a tool's output.
    answer: Option<String>,
    /// Whether the client has had it already.
    streamed: bool,
}

pub async fn serve_class(
    scripts: &Scripts,
    run: &Run,
    script: &Script,
    plan: Arc<Plan>,
    created: &Created,
) -> Result<LoopResult> {
    let (ordered_calls, runner) = OrderedCalls::new();
    let (result, tool_images, stopped) = Default::default();
    let class = Arc::new(ClassRun { plan, ordered_calls, result, tool_images, stopped });
    let session =
        Arc::new(Session { blocks: false, class: Some(class.clone()), ..Session::new(run, &run.site, "class") });
    let served = scripts.perform(&session, script, &Task::ServeClass, class.plan.conversation.clone());
    let served: Served =
        read(&runner.beside(run.log(), served).await.map_err(|error| blame(run, "the class agent", error))?)?;
    if let Some(result) = class.result.lock().take() {
        return Ok(result);
    }
    match &served.answer {
        Some(answer) if !served.streamed => run.writer.say(answer)?,
        None if !session.has_sent_text() => run.log().warn("the workflow ended without an answer"),
        _ => {}
    }
    let stopped = std::mem::take(&mut *class.stopped.lock());
    let answer = served.answer.as_deref().unwrap_or_default();
    let stopped = stopped.into_iter().rfind(|reply| reply.content == answer);
    let completion = stopped.or(served.answer.map(|content| Completion { content, ..Completion::default() }));
    next_alone(scripts, run, &class.plan.given, created, completion).await
}
