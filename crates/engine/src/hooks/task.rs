//! What a session is asked to do.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;
use yao_agent_loop::ToolUse;
use yao_types::{Completion, Error, RunOptions, ToolResult};

#[derive(Serialize, TS)]
#[serde(tag = "task", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Task<'a> {
    Create { options: &'a RunOptions },
    Next { payload: Payload<'a>, options: &'a RunOptions },
    TurnHook { event: TurnEvent<'a> },
    Function { name: &'a str, args: &'a [Value], with_context: bool },
    Test { name: &'a str },
    ServeClass,
    InspectClass,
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
