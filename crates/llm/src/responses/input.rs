//! The conversation as Responses takes it: a list of items, in which calls and results stand beside messages.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;
use yao_types::{Capabilities, Content, Error, FileInput, Message, Object, Part, Result, Role};

use super::REPLY_ITEM;
use crate::call_ids::CallIds;
use crate::wire;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Item<'a> {
    Message {
        role: &'a str,
        content: WireContent<'a>,
    },
    FunctionCall {
        call_id: String,
        name: &'a str,
        arguments: &'a str,
    },
    FunctionCallOutput {
        call_id: String,
        output: WireContent<'a>,
    },
    /// One of an earlier reply's.
    #[serde(untagged)]
    Returned(Object),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum WireContent<'a> {
    Text(&'a str),
    Parts(Vec<WirePart<'a>>),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WirePart<'a> {
    InputText { text: Cow<'a, str> },
    OutputText { text: Cow<'a, str> },
    InputImage { image_url: &'a str, detail: &'a str },
    InputFile(File<'a>),
}

#[derive(Default, Serialize)]
pub struct File<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_url: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_data: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<&'a str>,
}

pub fn items<'a>(messages: &'a [Message], capabilities: &Capabilities, with_reasoning: bool) -> Result<Vec<Item<'a>>> {
    let (mut items, mut ids, mut has_reasoned) = (Vec::new(), CallIds::default(), false);
    for message in messages {
        let content = content(message, capabilities)?;
        if let (Role::Tool, Some(id)) = (&message.role, &message.tool_call_id) {
            items.push(Item::FunctionCallOutput { call_id: ids.of_result(id), output: content });
            continue;
        }
        let call_ids = ids.of_calls(&message.tool_calls);
        if let Some(reply) = reply_items(message).filter(|_| with_reasoning) {
            items.extend(returned(&reply, message, call_ids, &mut has_reasoned));
            continue;
        }
        if message.tool_calls.is_empty() || !matches!(content, WireContent::Text("")) {
            items.push(Item::Message { role: message.role.as_str(), content });
        }
        items.extend(message.tool_calls.iter().zip(call_ids).map(|(call, call_id)| Item::FunctionCall {
            call_id,
            name: &call.function.name,
            arguments: wire::arguments(call),
        }));
    }
    Ok(items)
}

/// The items that the message was made from, unless a hook has changed its text or taken a call away.
fn reply_items(message: &Message) -> Option<Vec<&Value>> {
    let ours = message.reasoning_blocks.iter().filter(|block| block["type"] == REPLY_ITEM);
    let items: Vec<&Value> = ours.map(|block| &block["item"]).collect();
    let of_kind = |kind: &'static str| items.iter().filter(move |item| item["type"] == kind);
    let parts = of_kind("message").filter_map(|item| item["content"].as_array()).flatten();
    let text: String = parts.filter_map(|part| part["text"].as_str().or(part["refusal"].as_str())).collect();
    let is_unchanged = !items.is_empty()
        && of_kind("function_call").count() == message.tool_calls.len()
        && text.trim() == message.text().trim();
    is_unchanged.then_some(items)
}

/// Nothing is stored at the provider, so reasoning counts only with its encrypted content, and an item's `id` only
/// after the reasoning that led to it.
fn returned<'a>(reply: &[&Value], message: &Message, call_ids: Vec<String>, has_reasoned: &mut bool) -> Vec<Item<'a>> {
    let is_lost =
        |item: &Value| item["type"] == "reasoning" && item["encrypted_content"].as_str().is_none_or(str::is_empty);
    let keeps_ids = !reply.iter().any(|item| is_lost(item));
    let mut calls = message.tool_calls.iter().zip(call_ids);
    let mut items = Vec::new();
    for item in reply.iter().filter(|item| keeps_ids || item["type"] != "reasoning") {
        let Some(mut fields) = item.as_object().cloned() else { continue };
        *has_reasoned |= item["type"] == "reasoning";
        let is_call = item["type"] == "function_call";
        if is_call && let Some((call, call_id)) = calls.next() {
            fields.insert("call_id".into(), call_id.into());
            fields.insert("name".into(), call.function.name.as_str().into());
            fields.insert("arguments".into(), wire::arguments(call).into());
        }
        if (is_call || item["type"] == "message") && !(keeps_ids && *has_reasoned) {
            fields.retain(|key, _| key != "id" && key != "status");
        }
        items.push(Item::Returned(fields));
    }
    items
}

fn content<'a>(message: &'a Message, capabilities: &Capabilities) -> Result<WireContent<'a>> {
    let parts = match &message.content {
        None => return Ok(WireContent::Text(message.refusal.as_deref().unwrap_or_default())),
        Some(Content::Text(text)) => return Ok(WireContent::Text(text)),
        Some(Content::Parts(parts)) => parts,
    };
    let wanted = |part: &&Part| capabilities.audio || !matches!(part, Part::InputAudio { .. });
    let parts: Vec<_> = parts.iter().filter(wanted).map(|each| part(each, &message.role)).collect::<Result<_>>()?;
    Ok(if parts.is_empty() { WireContent::Text("") } else { WireContent::Parts(parts) })
}

fn part<'a>(part: &'a Part, role: &Role) -> Result<WirePart<'a>> {
    let text = match part {
        Part::Text { text } | Part::Refusal { refusal: text } => Cow::from(text),
        Part::Data { data } => data.to_string().into(),
        Part::ImageUrl { image_url } => {
            let detail = image_url.detail.as_deref().unwrap_or("auto");
            return Ok(WirePart::InputImage { image_url: &image_url.url, detail });
        }
        Part::File { file: given } => return file(given).map(WirePart::InputFile),
        Part::InputAudio { .. } => return Err(Error::bad_request("the Responses API takes no audio")),
    };
    Ok(if *role == Role::Assistant { WirePart::OutputText { text } } else { WirePart::InputText { text } })
}

fn file(file: &FileInput) -> Result<File<'_>> {
    let url = |scheme: &str| file.url.as_deref().filter(|url| url.starts_with(scheme));
    if let Some(id) = &file.file_id {
        Ok(File { file_id: Some(id), ..File::default() })
    } else if let Some(data) = file.file_data.as_deref().or(url("data:")) {
        Ok(File { file_data: Some(data), filename: file.filename.as_deref(), ..File::default() })
    } else if let Some(url) = url("https://").or(url("http://")) {
        Ok(File { file_url: Some(url), ..File::default() })
    } else {
        Err(wire::unsupported_file(file, "an http(s) or data: URL, file_data or a file_id"))
    }
}
