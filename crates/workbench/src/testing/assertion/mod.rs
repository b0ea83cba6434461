//! An assertion, checked for sense when its file is read: a wrong one must not pass under `negate`.

mod evaluate;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use yao_types::{Object, RunOptions, json, unknown_name};

use super::observed::Subject;
use super::slips;
use crate::as_text;

const KINDS: [&str; 10] = [
    "equals",
    "contains",
    "not_contains",
    "regex",
    "json_path",
    "type",
    "tool_called",
    "tool_result",
    "script",
    "agent",
];
const TYPES: [&str; 6] = ["string", "number", "boolean", "array", "object", "null"];

pub struct Assertion {
    pub on: Subject,
    check: Check,
    negate: bool,
    message: Option<String>,
}

enum Check {
    Equals(Value),
    Contains(String),
    Matches(Regex),
    JsonPath { path: String, value: Value },
    Type(String),
    ToolCalled { names: Vec<String>, arguments: Option<Value> },
    ToolResult { tool: String, result: Option<Value> },
    Script { process: String, value: Value },
    Agent { assistant: String, criteria: Value, options: Box<RunOptions> },
}

#[derive(Deserialize)]
#[serde(expecting = "an assertion, as {\"type\": …, \"value\": …}")]
struct Written {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(default)]
    value: Value,
    path: Option<String>,
    script: Option<String>,
    #[serde(rename = "use")]
    judge: Option<String>,
    options: Option<Box<RunOptions>>,
    on: Option<Subject>,
    negate: Option<bool>,
    message: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a tool's name, a list of names, or {name, arguments}")]
enum CalledTool {
    Name(String),
    AnyOf(Vec<String>),
    With { name: String, arguments: Option<Object> },
}

#[derive(Deserialize)]
#[serde(expecting = "{tool, result}")]
struct WantedResult {
    tool: String,
    result: Option<Value>,
}

impl Assertion {
    pub fn equals(value: Value) -> Self {
        Self { on: Subject::Output, check: Check::Equals(value), negate: false, message: None }
    }

    pub fn parse(source: &Value) -> Result<Self, String> {
        let mut written: Written = json::convert(source)?;
        let kind = written.kind.take().filter(|kind| !kind.is_empty()).unwrap_or_else(|| "equals".into());
        slips::refuse_in_assertion(&kind, source)?;
        let (on, message) = (written.on.unwrap_or_default(), written.message.take());
        let negate = written.negate.unwrap_or(false) != (kind == "not_contains");
        let needs_value = KINDS.contains(&kind.as_str()) && !matches!(kind.as_str(), "json_path" | "script" | "agent");
        if needs_value && source.get("value").is_none() {
            return Err(format!("an assertion of type {kind} needs a `value`"));
        }
        Ok(Self { on, check: Check::parse(&kind, written)?, negate, message })
    }
}

impl Check {
    fn parse(kind: &str, written: Written) -> Result<Self, String> {
        let Written { value, path, script, judge, options, .. } = written;
        let needs = |field: &str| format!("an assertion of type {kind} needs a `{field}`");
        let in_value = |cause| format!("field `value`: {cause}");
        let text = as_text(&value).into_owned();
        Ok(match kind {
            "equals" => Self::Equals(value),
            "contains" | "not_contains" => Self::Contains(text),
            "regex" => Self::Matches(Regex::new(&text).map_err(|error| in_value(error.to_string()))?),
            "json_path" => Self::JsonPath { path: path.ok_or_else(|| needs("path"))?, value },
            "type" if TYPES.contains(&text.as_str()) => Self::Type(text),
            "type" => return Err(in_value(unknown_name("type", &text, TYPES))),
            "tool_called" => match json::convert(&value).map_err(in_value)? {
                CalledTool::Name(name) => Self::ToolCalled { names: vec![name], arguments: None },
                CalledTool::AnyOf(names) => Self::ToolCalled { names, arguments: None },
                CalledTool::With { name, arguments } => {
                    Self::ToolCalled { names: vec![name], arguments: arguments.map(Value::Object) }
                }
            },
            "tool_result" => {
                let WantedResult { tool, result } = json::convert(&value).map_err(in_value)?;
                Self::ToolResult { tool, result }
            }
            "script" => Self::Script { process: script.ok_or_else(|| needs("script"))?, value },
            "agent" => {
                let assistant = judge.ok_or_else(|| needs("use"))?.trim_start_matches("agents:").into();
                Self::Agent { assistant, criteria: value, options: options.unwrap_or_default() }
            }
            unknown => return Err(unknown_name("assertion type", unknown, KINDS)),
        })
    }
}
