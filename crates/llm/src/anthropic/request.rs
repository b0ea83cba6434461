//! The body of a Messages request.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{ChatRequest, Connector, Message, Object, Result, ToolSpec};

use super::format::{enforceable, is_open, is_recursive};
use super::messages::{WireMessage, cache_mark, mark_last_block, wire_messages};
use crate::mend::{Mend, Mends};
use crate::{params, wire};

/// A call's parameters that have a counterpart here. The others are dropped.
const TRANSLATED: [&str; 8] = [
    "max_tokens",
    "max_completion_tokens",
    "temperature",
    "top_p",
    "stop",
    "tool_choice",
    "response_format",
    "reasoning_effort",
];
/// The protocol requires a limit.
const DEFAULT_MAX_TOKENS: u64 = 4096;
const ASK_FOR_JSON: &str = "Answer with one JSON object and nothing else.";

#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    params: &'a Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Vec<WireMessage<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Tool<'a>>,
}

#[derive(Serialize)]
struct Tool<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    input_schema: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict: Option<bool>,
}

pub fn request_body(
    connector: &Connector,
    request: &ChatRequest<'_>,
    mends: &Mends,
    marks_cache: bool,
) -> Result<Vec<u8>> {
    let mut params = params::of_call(connector, request.sampling);
    params.retain(|name, _| TRANSLATED.contains(&name.as_str()));
    params::merge_defaults(&mut params, connector, !request.tools.is_empty());
    translate(&mut params, connector);
    if !request.may_call_tools && !request.tools.is_empty() {
        params.insert("tool_choice".into(), json!({ "type": "none" }));
    }
    // A connector that sets the key does its own marking, or with null has none.
    let marks_cache = marks_cache && !params.contains_key("cache_control") && !mends.drops("cache_control");
    params.retain(|name, value| name != "cache_control" || !value.is_null());

    let format_line = translate_format(&mut params, mends);
    if let Some(text) = system(request.messages, format_line) {
        let marked = |text| json!([{ "type": "text", "text": text, "cache_control": cache_mark() }]);
        params.insert("system".into(), if marks_cache { marked(text) } else { text.into() });
    }
    params::finish(&mut params, connector);
    mend(&mut params, mends);

    let mut messages =
        wire_messages(request.messages, &connector.capabilities, !mends.has(&Mend::DropSignedReasoning))?;
    // A write to the cache costs extra, so it is made only where a later request will read it.
    if marks_cache && (request.will_be_continued || !request.tools.is_empty()) {
        mark_last_block(&mut messages);
    }
    let body = Body {
        params: &params,
        messages: (!params.contains_key("messages")).then_some(messages),
        tools: if params.contains_key("tools") { Vec::new() } else { request.tools.iter().map(tool).collect() },
    };
    wire::to_body(&body, request.messages)
}

/// From OpenAI's names and forms to Anthropic's.
fn translate(params: &mut Object, connector: &Connector) {
    params::rename_limit(params, "max_tokens");
    if !params.contains_key("max_tokens") {
        let limit = default_limit(params).min(connector.capabilities.max_output_tokens.unwrap_or(u64::MAX));
        params.insert("max_tokens".into(), limit.into());
    }
    if let Some(stop) = params.shift_remove("stop") {
        params.insert("stop_sequences".into(), if stop.is_string() { json!([stop]) } else { stop });
    }
    if let Some(choice) = params.get_mut("tool_choice") {
        *choice = tool_choice(choice);
    }
    if let Some(effort) = params.shift_remove("reasoning_effort") {
        let effort = if effort == "none" || effort == "minimal" { "low".into() } else { effort };
        params::set_within(params, "output_config", "effort", effort);
    }
}

/// Gives a line for `system`, where the format cannot be a parameter.
fn translate_format(params: &mut Object, mends: &Mends) -> Option<String> {
    let format = params.shift_remove("response_format").filter(|format| format["type"] != "text")?;
    let Some(schema) = format["json_schema"].get("schema") else { return Some(ASK_FOR_JSON.into()) };
    // Closed, a record could hold nothing.
    let is_beyond_claude = is_recursive(schema) || (format["json_schema"]["strict"] == false && is_open(schema));
    if is_beyond_claude || mends.drops("output_config") || mends.drops("output_config.format") {
        return Some(format!("{ASK_FOR_JSON} It must fit this JSON Schema: {schema}"));
    }
    params::set_within(
        params,
        "output_config",
        "format",
        json!({ "type": "json_schema", "schema": enforceable(schema) }),
    );
    None
}

fn mend(params: &mut Object, mends: &Mends) {
    let mut retype = |name: &str, from: &[&str], to: &str, without: &str| {
        if let Some(Value::Object(fields)) = params.get_mut(name)
            && fields.get("type").and_then(Value::as_str).is_some_and(|kind| from.contains(&kind))
        {
            fields.insert("type".into(), to.into());
            fields.shift_remove(without);
        }
    };
    if mends.has(&Mend::AdaptiveThinking) {
        retype("thinking", &["enabled"], "adaptive", "budget_tokens");
    }
    if mends.has(&Mend::UnforcedTools) {
        retype("tool_choice", &["any", "tool"], "auto", "name");
    }
    mends.drop_params(params);
}

/// Thinking counts towards the limit, which must leave room for an answer.
fn default_limit(params: &Object) -> u64 {
    let budget = params.get("thinking").and_then(|thinking| thinking["budget_tokens"].as_u64());
    DEFAULT_MAX_TOKENS.saturating_add(budget.filter(|budget| *budget >= DEFAULT_MAX_TOKENS).unwrap_or(0))
}

fn tool_choice(choice: &Value) -> Value {
    match (choice.as_str(), choice["function"].get("name")) {
        (Some("required"), _) => json!({ "type": "any" }),
        (Some(mode), _) => json!({ "type": mode }),
        (None, Some(name)) => json!({ "type": "tool", "name": name }),
        (None, None) => choice.clone(),
    }
}

fn system(messages: &[Message], last_line: Option<String>) -> Option<String> {
    let instructions = messages.iter().filter(|message| message.role.instructs()).map(Message::text);
    let texts: Vec<_> = instructions.filter(|text| !text.trim().is_empty()).chain(last_line.map(Cow::from)).collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}

fn tool(spec: &ToolSpec) -> Tool<'_> {
    let mut schema = spec.parameters.as_ref().and_then(Value::as_object).cloned().unwrap_or_default();
    schema.entry("type").or_insert_with(|| "object".into());
    let (schema, strict) = (Value::Object(schema), spec.strict.filter(|strict| *strict));
    let input_schema = if strict.is_some() { enforceable(&schema) } else { schema };
    Tool { name: &spec.name, description: spec.description.as_deref(), input_schema, strict }
}
