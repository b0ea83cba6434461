//! Calls into an assistant's scripts. The calls that come back out of them are in `host`.

mod class;
mod functions;
mod inspect;
mod packed;
mod prompt_files;
mod provider;
mod scripted;
mod turn;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use yao_compile::Script;
use yao_script::{Admission, Call, Lease};
use yao_types::{Error, ErrorKind, Message, Result, RunOptions};

pub use self::class::{ClassAgent, Part, Stage, StepRequest};
pub use self::functions::{Created, NextPayload};
pub use self::inspect::inspect_classes;
pub use self::prompt_files::PromptFiles;
pub use self::provider::{ClassSampling, ClassUsage, Provider};
pub use self::scripted::ScriptedModel;
pub use self::turn::{Guard, ToolEvent, TurnHooks};
use crate::host::ScriptHost;
use crate::run::Run;

/// Mirrors `Task` in `runtime-js/src/tasks.ts`.
#[derive(Serialize)]
#[serde(tag = "task", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Task<'a> {
    Create { options: &'a RunOptions },
    Next { payload: functions::Payload<'a>, options: &'a RunOptions },
    TurnHook { event: &'a turn::Event<'a> },
    Function { name: &'a str, args: &'a [Value], with_context: bool },
    Test { name: &'a str },
    ServeClass,
    InspectClass,
}

impl Run {
    /// The assistant's script, if it has the top-level hook of that name.
    fn script_with(&self, hook: &str) -> Option<&Script> {
        self.assistant.hooks.as_ref().filter(|hooks| hooks.functions.contains(hook)).map(|hooks| &hooks.script)
    }

    /// Says whose code failed.
    fn blame(&self, code: &str, error: Error) -> Error {
        match error.kind {
            ErrorKind::Hook | ErrorKind::Limit(_) => error.within(format_args!("{code} of {}", self.assistant.id)),
            _ => error,
        }
    }
}

/// Runs one session, and gives the JSON of its result.
async fn perform(host: Arc<ScriptHost>, script: &Script, task: &Task<'_>, messages: Arc<[Message]>) -> Result<String> {
    let run = &host.run;
    let exchange = run.exchange.clone();
    let is_first = !exchange.acted.swap(true, Ordering::Relaxed);
    let call = Call {
        script: script.clone(),
        task: serde_json::to_string(task).map_err(|error| Error::internal(error.to_string()))?,
        messages,
        lease: if host.blocks { Lease::Exclusive } else { Lease::Shared },
        request: exchange.id.clone(),
        admission: match run.scripts_above - 1 {
            0 if is_first => Admission::New,
            0 => Admission::Admitted,
            others => Admission::Nested(others),
        },
        taped: exchange.deck.is_some(),
        cpu: Duration::from_millis(run.assistant.limits.cpu_ms),
        memory_mb: run.assistant.limits.memory_mb,
        host,
    };
    let result = exchange.engine.pool.run(call).await;
    if is_first && result.as_ref().is_err_and(|error| error.kind == ErrorKind::Overloaded) {
        exchange.acted.store(false, Ordering::Relaxed);
    }
    result
}

/// A session's result, as the trace shows it.
fn as_value(json: &impl AsRef<str>) -> Value {
    serde_json::from_str(json.as_ref()).unwrap_or_default()
}
