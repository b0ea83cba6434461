//! A call that has passed its guard, and needs a person's approval to run.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_types::{ApprovalNeed, Decided, ToolCall};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    /// The approval's.
    pub id: String,
    /// As the model wrote it.
    pub call: ToolCall,
    pub tool: String,
    pub server: Option<String>,
    /// As `beforeTool` left them.
    pub arguments: Value,
    pub need: ApprovalNeed,
    /// Unix milliseconds. It is set when the call begins to wait, so that slow calls beside it take none of its time.
    pub expires_ms: Option<i64>,
    /// On the tape. The call goes on there, so that a replay finds its answers even if it no longer has to ask.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
}

/// What becomes of an [`Ask`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// With these arguments, which have passed the guard.
    Run(Value),
    /// With this for the model to read.
    Refuse(String),
}

impl From<Decided> for Ruling {
    fn from(decided: Decided) -> Self {
        match decided.reason.filter(|reason| !reason.trim().is_empty()) {
            _ if decided.approved => Self::Run(decided.arguments),
            Some(reason) => Self::Refuse(format!("a person denied this call: {reason}")),
            None => Self::Refuse("a person denied this call".into()),
        }
    }
}

impl Ask {
    /// The call as the conversation keeps it. One that was edited shows what really ran.
    pub fn call_after(&self, ruling: &Ruling) -> ToolCall {
        let mut call = self.call.clone();
        if let Ruling::Run(arguments) = ruling
            && *arguments != self.arguments
        {
            call.function.arguments = arguments.to_string();
        }
        call
    }
}
