//! What a session is asked to do.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;
use yao_agent_loop::ToolUse;
use yao_compile::{Libraries, Script};
use yao_types::{Completion, Error, PricedUsage, RunOptions, RunStatus, Sampling, ToolResult, ToolSpec};

#[derive(Serialize, TS)]
#[serde(tag = "task", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Task<'a> {
    Create { options: &'a RunOptions },
    Next { payload: Payload<'a>, options: &'a RunOptions },
    TurnHook { event: TurnEvent<'a> },
    OnRequest,
    BeforeModel { call: PlannedCall<'a> },
    OnText { sentences: &'a [String] },
    OnFinish { ending: &'a Ending },
    Function { name: &'a str, args: &'a [Value], with_context: bool },
    Test { name: &'a str },
    CheckTool { name: &'a str, args: &'a Value },
    ParseToolArguments { name: &'a str, args: &'a Value },
    RunTool { name: &'a str, args: &'a Value },
    Prepare { modules: Vec<u32>, builtins: Vec<&'a str> },
    ServeClass,
    InspectClass,
    InspectTools,
    InspectHooks { names: Vec<&'a str> },
}

impl<'a> Task<'a> {
    /// Loads the libraries that the script imports, and runs none of the app's own code.
    pub fn prepare(script: &'a Script) -> Self {
        let Libraries { packages, builtins } = script.libraries();
        Self::Prepare { modules: packages.iter().map(|id| id.0).collect(), builtins }
    }
}

/// What `beforeModel` is shown. The script adds `messages`.
#[derive(Clone, Copy, Serialize, TS)]
#[ts(type = "object")]
pub struct PlannedCall<'a> {
    pub connector: &'a str,
    pub model: &'a str,
    pub tools: &'a [ToolSpec],
    #[serde(flatten)]
    pub sampling: &'a Sampling,
}

/// What `onFinish` is shown.
#[derive(Serialize, TS)]
pub struct Ending {
    #[ts(type = "string")]
    pub status: RunStatus,
    pub error: Option<Error>,
    pub code: Option<&'static str>,
    pub text: String,
    pub usage: ScriptUsage,
}

/// A request's usage as scripts read it.
#[derive(Serialize, TS)]
pub struct ScriptUsage {
    prompt_tokens: u64,
    completion_tokens: u64,
    total_tokens: u64,
    cached_tokens: u64,
    reasoning_tokens: u64,
    cost: Option<f64>,
    estimated: bool,
}

impl From<&PricedUsage> for ScriptUsage {
    fn from(usage: &PricedUsage) -> Self {
        Self {
            prompt_tokens: usage.prompt_tokens,
            completion_tokens: usage.completion_tokens,
            total_tokens: usage.total_tokens,
            cached_tokens: usage.cached_tokens(),
            reasoning_tokens: usage.reasoning_tokens(),
            cost: usage.cost,
            estimated: usage.estimated,
        }
    }
}

/// Next's second argument. The script adds `messages`.
#[derive(Clone, Copy, Serialize, TS)]
#[ts(rename = "NextPayload")]
pub struct Payload<'a> {
    pub completion: Option<&'a Completion>,
    pub tools: Option<&'a [ToolResult]>,
    /// Always empty, as a failure ends the run before Next. Hooks written for Yao read it.
    pub error: &'static str,
    pub r#final: bool,
}

/// A call of one of the five turn hooks.
#[derive(Clone, Copy, Serialize, TS)]
#[serde(tag = "on", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TurnEvent<'a> {
    BeforePrompt {
        prompt: &'a str,
    },
    BeforeTool(ToolUse<'a>),
    AfterTool {
        #[serde(flatten)]
        call: ToolUse<'a>,
        output: &'a str,
        is_error: bool,
    },
    AfterResponse {
        text: &'a str,
    },
    OnError {
        error: &'a Error,
        code: &'a str,
    },
}
