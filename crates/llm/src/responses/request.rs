//! The body of a Responses request. Parameters are given under Chat Completions' names, and moved to their places.

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{ChatRequest, Connector, Object, Result, ToolSpec};

use super::input::{Item, items};
use crate::mend::{Mend, Mends};
use crate::{params, wire};

const LACKING: [&str; 7] = ["stop", "seed", "n", "presence_penalty", "frequency_penalty", "logit_bias", "audio"];
const ENCRYPTED_REASONING: &str = "reasoning.encrypted_content";

#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    params: &'a Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Vec<Item<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Tool<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Tool<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    parameters: Option<&'a Value>,
    /// Left out, it would be true, and the model would fill in every optional argument.
    strict: bool,
}

pub fn request_body(connector: &Connector, request: &ChatRequest<'_>, mends: &Mends) -> Result<Vec<u8>> {
    let mut params = chat_params(connector, request);
    params.retain(|name, _| !LACKING.contains(&name.as_str()));
    translate(&mut params);
    // The default would keep users' chats at OpenAI.
    params.entry("store").or_insert(false.into());
    if let Value::Array(included) = params.entry("include").or_insert_with(|| json!([]))
        && !included.iter().any(|name| name == ENCRYPTED_REASONING)
    {
        included.push(ENCRYPTED_REASONING.into());
    }
    mends.drop_params(&mut params);
    let input = items(request.messages, &connector.capabilities, !mends.has(&Mend::DropSignedReasoning))?;
    let body = Body {
        params: &params,
        input: (!params.contains_key("input")).then_some(input),
        tools: if params.contains_key("tools") { Vec::new() } else { request.tools.iter().map(tool).collect() },
    };
    wire::to_body(&body, request.messages)
}

/// Those that someone has set, and that cannot be sent.
pub fn params_it_lacks(connector: &Connector, request: &ChatRequest<'_>) -> Vec<&'static str> {
    let params = chat_params(connector, request);
    LACKING.into_iter().filter(|name| params.contains_key(*name)).collect()
}

fn chat_params(connector: &Connector, request: &ChatRequest<'_>) -> Object {
    let mut params = params::of_call(connector, request.sampling);
    params::merge_defaults(&mut params, connector, !request.tools.is_empty());
    params::finish(&mut params, connector);
    params
}

fn translate(params: &mut Object) {
    params::rename_limit(params, "max_output_tokens");
    if let Some(effort) = params.shift_remove("reasoning_effort") {
        params::set_within(params, "reasoning", "effort", effort);
    }
    if let Some(verbosity) = params.shift_remove("verbosity") {
        params::set_within(params, "text", "verbosity", verbosity);
    }
    if let Some(mut format) = params.shift_remove("response_format") {
        flatten(&mut format);
        params::set_within(params, "text", "format", format);
    }
    if let Some(choice) = params.get_mut("tool_choice") {
        flatten(choice);
        choice.get_mut("tools").and_then(Value::as_array_mut).into_iter().flatten().for_each(flatten);
    }
    params.get_mut("tools").and_then(Value::as_array_mut).into_iter().flatten().for_each(flatten);
    let has_stream_options = params.get_mut("stream_options").and_then(Value::as_object_mut).is_some_and(|options| {
        options.shift_remove("include_usage");
        !options.is_empty()
    });
    if !has_stream_options {
        params.shift_remove("stream_options");
    }
}

/// Chat Completions nests a thing's fields under the name of its type. Here they stand beside the type.
fn flatten(value: &mut Value) {
    let Some(outer) = value.as_object_mut() else { return };
    let kind = outer.get("type").and_then(Value::as_str).unwrap_or_default().to_owned();
    if let Some(Value::Object(fields)) = outer.shift_remove(&kind) {
        outer.extend(fields);
    }
}

fn tool(spec: &ToolSpec) -> Tool<'_> {
    let (parameters, strict) = (spec.parameters.as_ref(), spec.strict.unwrap_or(false));
    Tool { name: &spec.name, description: spec.description.as_deref(), parameters, strict }
}
