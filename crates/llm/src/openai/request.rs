//! The body of a chat request. It borrows the conversation, so that text is copied only onto the wire.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{ChatRequest, Connector, Content, FileInput, Message, Object, Part, Result, Role, ToolCall, ToolSpec};

use super::{REASONING_DETAIL, REASONING_FIELD};
use crate::{params, wire};

/// What a connector may add, unless it has `supported_params`.
const CONNECTOR_PARAMS: &[&str] = &[
    "temperature",
    "max_tokens",
    "max_completion_tokens",
    "top_p",
    "n",
    "stop",
    "presence_penalty",
    "frequency_penalty",
    "logit_bias",
    "user",
    "seed",
    "response_format",
    "tools",
    "tool_choice",
    "reasoning_effort",
    "reasoning",
    "thinking",
    "enable_thinking",
    "thinkingConfig",
    "audio",
    "stream_options",
];

#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    params: &'a Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Vec<WireMessage<'a>>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tools: &'a [ToolSpec],
}

#[derive(Serialize)]
struct WireMessage<'a> {
    role: &'a str,
    content: Option<WireContent<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_call_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<Cow<'a, ToolCall>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_content: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasoning_details: Vec<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WireContent<'a> {
    Text(&'a str),
    Parts(Vec<Cow<'a, Part>>),
}

pub fn request_body(connector: &Connector, request: &ChatRequest<'_>) -> Result<Vec<u8>> {
    let mut params = params::of_call(connector, request.sampling);
    params::merge_defaults(&mut params, connector, CONNECTOR_PARAMS, !request.tools.is_empty());
    // A connector sets it to null for a server that refuses the key.
    if params.entry("stream_options").or_insert_with(|| json!({ "include_usage": true })).is_null() {
        params.shift_remove("stream_options");
    }
    params::finish(&mut params, connector);
    let messages = request.messages.iter().map(|each| message(each, connector)).collect::<Result<_>>()?;
    let body = Body {
        params: &params,
        messages: (!params.contains_key("messages")).then_some(messages),
        tools: if params.contains_key("tools") { &[] } else { request.tools },
    };
    wire::to_body(&body, request.messages)
}

fn message<'a>(message: &'a Message, connector: &Connector) -> Result<WireMessage<'a>> {
    let kind = |block: &'a Value| block["type"].as_str().unwrap_or_default();
    let blocks = || message.reasoning_blocks.iter();
    let short_field = blocks().any(|block| kind(block) == REASONING_FIELD);
    let reasoning = message.reasoning_content.as_deref();
    Ok(WireMessage {
        role: message.role.as_str(),
        content: content(message, connector)?,
        name: message.name.as_deref().filter(|_| !message.is_tool_images()),
        tool_call_id: message.tool_call_id.as_deref(),
        tool_calls: message.tool_calls.iter().map(call).collect(),
        reasoning_content: reasoning.filter(|_| !short_field),
        reasoning: reasoning.filter(|_| short_field),
        reasoning_details: blocks().filter(|block| kind(block).starts_with(REASONING_DETAIL)).collect(),
        refusal: message.refusal.as_deref(),
    })
}

fn content<'a>(message: &'a Message, connector: &Connector) -> Result<Option<WireContent<'a>>> {
    let parts = match &message.content {
        Some(Content::Text(text)) => return Ok(Some(WireContent::Text(text))),
        None if message.role == Role::Assistant && !message.tool_calls.is_empty() => return Ok(None),
        None => &[][..],
        Some(Content::Parts(parts)) => parts,
    };
    let wanted = |part: &&Part| connector.capabilities.audio || !matches!(part, Part::InputAudio { .. });
    let parts: Vec<_> = parts.iter().filter(wanted).map(part).collect::<Result<_>>()?;
    Ok(Some(if parts.is_empty() { WireContent::Text("") } else { WireContent::Parts(parts) }))
}

fn part(part: &Part) -> Result<Cow<'_, Part>> {
    Ok(match part {
        Part::Data { data } => Cow::Owned(Part::Text { text: data.to_string() }),
        Part::File { file: file @ FileInput { url: Some(url), .. } } => {
            let file_data = file.file_data.as_ref().or(url.starts_with("data:").then_some(url)).cloned();
            if file_data.is_none() && file.file_id.is_none() {
                return Err(wire::unsupported_file(file, "a data: URL, file_data or a file_id"));
            }
            let (file_id, filename) = (file.file_id.clone(), file.filename.clone());
            Cow::Owned(Part::File { file: FileInput { url: None, file_data, file_id, filename } })
        }
        _ => Cow::Borrowed(part),
    })
}

/// Ollama and vLLM parse the arguments of earlier calls, and refuse the request if the model had garbled them.
fn call(call: &ToolCall) -> Cow<'_, ToolCall> {
    let mut call = Cow::Borrowed(call);
    if !wire::is_json_object(&call.function.arguments) {
        call.to_mut().function.arguments = "{}".into();
    }
    call
}
