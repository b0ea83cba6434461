//! The body of a Messages request.

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{ChatRequest, Connector, Message, Object, Result, Sampling, ToolSpec};

use super::messages::{WireMessage, wire_messages};
use crate::{params, wire};

/// What a connector may add, unless it has `supported_params`.
const CONNECTOR_PARAMS: &[&str] =
    &["temperature", "max_tokens", "top_p", "top_k", "stop_sequences", "tools", "tool_choice", "thinking"];
/// The protocol requires a limit.
const DEFAULT_MAX_TOKENS: u64 = 4096;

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
    input_schema: Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict: Option<bool>,
}

pub fn request_body(connector: &Connector, request: &ChatRequest<'_>) -> Result<Vec<u8>> {
    let mut params = params_of_call(request.sampling);
    params::merge_defaults(&mut params, connector, CONNECTOR_PARAMS, !request.tools.is_empty());
    if !params.contains_key("max_tokens") {
        let limit = default_limit(&params).min(connector.capabilities.max_output_tokens.unwrap_or(u64::MAX));
        params.insert("max_tokens".into(), limit.into());
    }
    params.extend(system(request.messages).map(|system| ("system".into(), system.into())));
    params::finish(&mut params, connector);
    let body = Body {
        params: &params,
        messages: (!params.contains_key("messages"))
            .then_some(wire_messages(request.messages, &connector.capabilities)?),
        tools: if params.contains_key("tools") { Vec::new() } else { request.tools.iter().map(tool).collect() },
    };
    wire::to_body(&body, request.messages)
}

/// The parameters that have no counterpart are dropped.
fn params_of_call(sampling: &Sampling) -> Object {
    let stop_sequences = |stop: &Value| if stop.is_string() { json!([stop]) } else { stop.clone() };
    let params = [
        ("max_tokens", sampling.max_tokens.or(sampling.max_completion_tokens).map(Value::from)),
        ("temperature", sampling.temperature.map(Value::from)),
        ("top_p", sampling.top_p.map(Value::from)),
        ("stop_sequences", sampling.stop.as_ref().map(stop_sequences)),
        ("tool_choice", sampling.tool_choice.as_ref().map(tool_choice)),
    ];
    params.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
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

fn system(messages: &[Message]) -> Option<String> {
    let instructions = messages.iter().filter(|message| message.role.instructs()).map(Message::text);
    let texts: Vec<_> = instructions.filter(|text| !text.trim().is_empty()).collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}

fn tool(spec: &ToolSpec) -> Tool<'_> {
    let mut input_schema = spec.parameters.as_ref().and_then(Value::as_object).cloned().unwrap_or_default();
    input_schema.entry("type").or_insert_with(|| "object".into());
    let strict = spec.strict.filter(|strict| *strict);
    Tool { name: &spec.name, description: spec.description.as_deref(), input_schema, strict }
}
