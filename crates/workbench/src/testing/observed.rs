//! What a case's run gave, in the forms that assertions look at.

use serde::Deserialize;
use serde_json::Value;
use yao_types::{Error, Response, Span, SpanKind, ToolResult};

use crate::{Finished, as_text};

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
    /// The calls that were run, even if the run then failed.
    tools: Vec<ToolResult>,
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
        let (tools, error) = match &result {
            Ok(response) => (response.tools.clone(), None),
            Err(error) => (recording.spans.iter().filter_map(traced_call).collect(), Some(error.clone())),
        };
        Self { response: result.unwrap_or_default(), text: recording.text, error, tools }
    }
}

/// A failed run has no response, so only its trace knows what was called. A hook's own calls have no `call_id`.
fn traced_call(span: &Span) -> Option<ToolResult> {
    let attribute = |name| span.attributes.get(name).and_then(Value::as_str);
    Some(ToolResult {
        toolcall_id: attribute("call_id").filter(|_| span.kind == SpanKind::Tool)?.into(),
        server: attribute("server").unwrap_or_default().into(),
        tool: span.name.clone(),
        arguments: as_text(&span.input).into(),
        result: span.output.clone(),
        error: span.error.clone(),
    })
}

impl Observed {
    /// For a saved case, which expects what a recording held, and so has `[redacted]` in place of each key.
    pub fn redacted(Finished { result, recording }: Finished) -> Self {
        let result = match result {
            Ok(response) => Ok(Response { next: recording.next.clone(), ..response }),
            Err(error) => Err(Error { message: recording.error.clone().unwrap_or_default(), ..error }),
        };
        Finished { result, recording }.into()
    }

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

    /// In order, as `<server>__<tool>`. The model knows the same names, but for those that had to be cut or hashed.
    pub fn calls(&self) -> Vec<Call<'_>> {
        let (completion, tools) = (&self.response.completion, &self.tools);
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
