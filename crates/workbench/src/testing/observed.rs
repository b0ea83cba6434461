//! What a case's run gave, in the forms that assertions look at.

use serde::Deserialize;
use serde_json::Value;
use yao_types::{Error, Response, ToolResult};

use crate::Finished;

/// An assertion's `on`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    #[default]
    Output,
    /// All that a client would read, from the model and from hooks.
    Text,
    Next,
    Error,
}

pub struct Observed {
    /// Empty if the run failed.
    pub response: Response,
    pub text: String,
    pub error: Option<Error>,
}

/// A call that the model asked for.
pub struct Call<'a> {
    pub name: String,
    pub arguments: &'a str,
    /// `None` for a call that was left to the client.
    pub result: Option<&'a ToolResult>,
}

impl From<Finished> for Observed {
    fn from(Finished { result, recording }: Finished) -> Self {
        Self { error: result.as_ref().err().cloned(), response: result.unwrap_or_default(), text: recording.text }
    }
}

impl Observed {
    pub fn get(&self, subject: Subject) -> Value {
        match subject {
            Subject::Output => self.output(),
            Subject::Text => self.text.as_str().into(),
            Subject::Next => self.response.next.clone().into(),
            Subject::Error => self.error.as_ref().map(|error| error.message.as_str()).into(),
        }
    }

    /// The first of these that is not empty. All but the last are Yao's.
    fn output(&self) -> Value {
        let Response { next, completion, tools, .. } = &self.response;
        let verdict =
            |tool: &ToolResult| format!("{}: {}", tool.tool, if tool.error.is_some() { "error" } else { "success" });
        let summary = || format!("[{}]", tools.iter().map(verdict).collect::<Vec<_>>().join(", "));
        let candidates: [Value; 5] = [
            next.clone().into(),
            completion.as_ref().map(|completion| completion.content.as_str()).into(),
            tools.iter().find_map(|tool| tool.result["message"].as_str().filter(|text| !text.is_empty())).into(),
            (!tools.is_empty()).then(summary).into(),
            self.text.as_str().into(),
        ];
        candidates.into_iter().find(|value| !is_empty(value)).unwrap_or_default()
    }

    /// In order, under the names that the model knows.
    pub fn calls(&self) -> Vec<Call<'_>> {
        let Response { completion, tools, .. } = &self.response;
        let ran = tools.iter().map(|tool| {
            let name = match tool.server.as_str() {
                "" => tool.tool.clone(),
                server => format!("{}__{}", server.replace('.', "_"), tool.tool),
            };
            Call { name, arguments: &tool.arguments, result: Some(tool) }
        });
        let left = (completion.iter().flat_map(|completion| &completion.tool_calls))
            .filter(|call| tools.iter().all(|tool| tool.toolcall_id != call.id))
            .map(|call| Call { name: call.function.name.clone(), arguments: &call.function.arguments, result: None });
        ran.chain(left).collect()
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}
