//! The body of a chat request. It borrows the conversation, so that text is copied only onto the wire.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{ChatRequest, Connector, Content, FileInput, Message, Object, Part, Result, Role, ToolCall, ToolSpec};

use super::{REASONING_DETAIL, REASONING_FIELD, template};
use crate::mend::{Mend, Mends};
use crate::{params, wire};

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

pub fn request_body(connector: &Connector, request: &ChatRequest<'_>, mends: &Mends) -> Result<Vec<u8>> {
    let mut params = params::of_call(connector, request.sampling);
    params::merge_defaults(&mut params, connector, !request.tools.is_empty());
    // A connector sets it to null for a server that refuses the key.
    if params.entry("stream_options").or_insert_with(|| json!({ "include_usage": true })).is_null() {
        params.shift_remove("stream_options");
    }
    params::finish(&mut params, connector);
    mend(&mut params, mends, !request.tools.is_empty());
    let user_first = mends.has(&Mend::UserFirst);
    let joined =
        (user_first || mends.has(&Mend::OneSystemMessage)).then(|| template::alternating(request.messages, user_first));
    let messages = joined.as_deref().unwrap_or(request.messages);
    let messages = messages.iter().map(|each| message(each, connector, mends)).collect::<Result<_>>()?;
    let body = Body {
        params: &params,
        messages: (!params.contains_key("messages")).then_some(messages),
        tools: if params.contains_key("tools") { &[] } else { request.tools },
    };
    wire::to_body(&body, request.messages)
}

fn mend(params: &mut Object, mends: &Mends, offers_tools: bool) {
    for mend in &mends.list {
        match mend {
            Mend::LimitName(name) => params::rename_limit(params, name),
            Mend::NoEffortWithTools if offers_tools || params.contains_key("tools") => {
                params.insert("reasoning_effort".into(), "none".into());
            }
            _ => {}
        }
    }
    mends.drop_params(params);
}

fn message<'a>(message: &'a Message, connector: &Connector, mends: &Mends) -> Result<WireMessage<'a>> {
    let takes = |field| !mends.has(&Mend::DropField(field));
    let kind = |block: &'a Value| block["type"].as_str().unwrap_or_default();
    let blocks = || message.reasoning_blocks.iter();
    let is_required = message.role == Role::Assistant && mends.has(&Mend::EmptyReasoning);
    let short_field =
        !is_required && (mends.short_reasoning_field || blocks().any(|block| kind(block) == REASONING_FIELD));
    let reasoning = message.reasoning_content.as_deref().or(is_required.then_some(""));
    let is_detail = |block: &&'a Value| kind(block).starts_with(REASONING_DETAIL) && takes("reasoning_details");
    Ok(WireMessage {
        role: message.role.as_str(),
        content: content(message, connector)?,
        name: message.name.as_deref().filter(|_| !message.is_tool_images()),
        tool_call_id: message.tool_call_id.as_deref(),
        tool_calls: message.tool_calls.iter().map(|each| call(each, takes("extra_content"))).collect(),
        reasoning_content: reasoning.filter(|_| !short_field && takes("reasoning_content")),
        reasoning: reasoning.filter(|_| short_field && takes("reasoning")),
        reasoning_details: blocks().filter(is_detail).collect(),
        refusal: message.refusal.as_deref().filter(|_| takes("refusal")),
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

/// `extra_content` is where Gemini signs its calls.
fn call(call: &ToolCall, takes_extra_content: bool) -> Cow<'_, ToolCall> {
    let (arguments, mut sent) = (wire::arguments(call), Cow::Borrowed(call));
    if arguments != call.function.arguments {
        sent.to_mut().function.arguments = arguments.into();
    }
    if !takes_extra_content {
        sent.to_mut().extra.shift_remove("extra_content");
    }
    sent
}
