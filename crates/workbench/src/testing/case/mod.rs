//! One line of a case file.

mod file;
mod input;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use yao_engine::AnswerSource;
use yao_journal::ReplayMode;
use yao_types::json::{self, null_as_default};
use yao_types::{Completion, Decision, FinishReason, Message, RunOptions, ToolCall};

use super::assertion::Assertion;
use super::slips;
use crate::as_text;
use crate::replay::Recorded;
pub use file::{read_cases, rewrite_case};

pub struct Case {
    /// The line as its author wrote it, less any recording. Fixtures and reports get this.
    pub written: Value,
    pub messages: Vec<Message>,
    pub assertions: Vec<Assertion>,
    pub timeout: Option<Duration>,
    pub fields: Fields,
    /// Its file and its line, unless it came from the command line.
    pub source: Option<(PathBuf, u32)>,
}

/// The fields that need no more than their types to be right.
#[derive(Deserialize)]
pub struct Fields {
    pub id: String,
    #[serde(default, deserialize_with = "null_as_default")]
    pub options: RunOptions,
    #[serde(default, deserialize_with = "null_as_default")]
    pub skip: bool,
    pub user: Option<String>,
    pub team: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
    timeout: Option<String>,
    replies: Option<Vec<Reply>>,
    approvals: Option<Vec<ScriptedDecision>>,
    /// What `replay --save` adds. Its request's messages are the case's `input`.
    pub recording: Option<Box<Recorded>>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a string, or an object with content, reasoning or tool_calls: [{name, arguments}]")]
enum Reply {
    Text(String),
    Full {
        #[serde(default, deserialize_with = "null_as_default")]
        content: String,
        reasoning: Option<String>,
        #[serde(default)]
        tool_calls: Vec<ScriptedCall>,
    },
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false, or an object with approved and any of reason and arguments")]
enum ScriptedDecision {
    Approved(bool),
    Full(Decision),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptedCall {
    name: String,
    arguments: Option<Value>,
}

impl Case {
    /// `folder` is where `file://` sources are looked for.
    pub fn parse(mut written: Value, folder: &Path) -> Result<Self, String> {
        let object = written.as_object().ok_or("a case must be a JSON object, on a line of its own")?;
        slips::refuse_in_case(object)?;
        let fields: Fields = json::convert(&written)?;
        if fields.id.trim().is_empty() {
            return Err("field `id`: it is empty".into());
        }
        if fields.replies.is_some() && fields.recording.is_some() {
            return Err("a case takes `replies` or a `recording`, not both".into());
        }
        if fields.approvals.is_some() && fields.recording.is_some() {
            return Err("a `recording` has its own decisions, so the case takes no `approvals`".into());
        }
        let timeout = fields.timeout.as_deref().filter(|text| !text.is_empty()).map(humantime::parse_duration);
        let timeout = timeout.transpose().map_err(|error| format!("field `timeout`: {error}"))?;
        let messages = input::messages(&written["input"], folder)?;
        let assertions = assertions(&written)?;
        written.as_object_mut().map(|object| object.shift_remove("recording"));
        Ok(Self { written, messages, assertions, timeout, fields, source: None })
    }

    pub fn answers(&self) -> Option<AnswerSource> {
        if let Some(recorded) = &self.fields.recording {
            return Some(recorded.answers(ReplayMode::Offline));
        }
        let replies = self.fields.replies.as_ref()?;
        Some(AnswerSource::Scripted((1..).zip(replies).map(|(number, reply)| reply.completion(number)).collect()))
    }

    pub fn decisions(&self) -> Vec<Decision> {
        let decision = |scripted: &ScriptedDecision| match scripted {
            &ScriptedDecision::Approved(approved) => Decision { approved, ..Decision::default() },
            ScriptedDecision::Full(decision) => decision.clone(),
        };
        self.fields.approvals.iter().flatten().map(decision).collect()
    }

    /// Whether it is one of Yao's conversations with a simulated user.
    pub fn is_simulated(&self) -> bool {
        !self.written["simulator"].is_null() && self.written["checkpoints"].get(0).is_some()
    }
}

pub fn assertions(case: &Value) -> Result<Vec<Assertion>, String> {
    let parse = |place: String, written| Assertion::parse(written).map_err(|cause| format!("in `{place}`: {cause}"));
    match (&case["assert"], &case["expected"]) {
        (Value::Null, Value::Null) => Ok(Vec::new()),
        (Value::Null, expected) => Ok(vec![Assertion::equals(expected.clone())]),
        (Value::Array(list), _) => (0..).zip(list).map(|(at, each)| parse(format!("assert[{at}]"), each)).collect(),
        (one, _) => Ok(vec![parse("assert".into(), one)?]),
    }
}

impl Reply {
    fn completion(&self, number: usize) -> Completion {
        let (content, reasoning, calls) = match self {
            Self::Text(content) => (content, &None, &[][..]),
            Self::Full { content, reasoning, tool_calls } => (content, reasoning, &tool_calls[..]),
        };
        let call = |(index, call): (usize, &ScriptedCall)| {
            ToolCall::new(
                format!("call_{number}_{index}"),
                &call.name,
                call.arguments.as_ref().map_or("{}".into(), as_text),
            )
        };
        Completion {
            id: format!("scripted-{number}"),
            model: "scripted".into(),
            content: content.clone(),
            reasoning_content: reasoning.clone(),
            tool_calls: (1..).zip(calls).map(call).collect(),
            finish_reason: if calls.is_empty() { FinishReason::Stop } else { FinishReason::ToolCalls },
            ..Completion::default()
        }
    }
}
