//! The conversation as Anthropic takes it: messages of blocks that alternate between user and assistant.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::Value;
use yao_types::{Capabilities, Content, DataUrl, Error, FileInput, Message, Object, Part, Result, Role, ToolCall};

use crate::wire;

const PDF: &str = "application/pdf";

#[derive(Serialize)]
pub struct WireMessage<'a> {
    role: &'static str,
    #[serde(serialize_with = "text_or_blocks")]
    content: Vec<Block<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Block<'a> {
    Text {
        text: Cow<'a, str>,
    },
    Image {
        source: Source<'a>,
    },
    Document {
        source: Source<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<&'a str>,
    },
    ToolUse {
        id: String,
        name: &'a str,
        input: Object,
    },
    ToolResult {
        tool_use_id: String,
        #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "text_or_blocks")]
        content: Vec<Block<'a>>,
    },
    /// Signed thinking, exactly as it came.
    #[serde(untagged)]
    Thinking(&'a Value),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Source<'a> {
    Base64 { media_type: &'a str, data: &'a str },
    Url { url: &'a str },
    File { file_id: &'a str },
}

pub fn wire_messages<'a>(messages: &'a [Message], capabilities: &Capabilities) -> Result<Vec<WireMessage<'a>>> {
    let mut merged: Vec<WireMessage> = Vec::new();
    for message in messages.iter().filter(|message| !message.role.instructs()) {
        let role = if message.role == Role::Assistant { "assistant" } else { "user" };
        let content = blocks(message, capabilities)?;
        match merged.last_mut() {
            Some(last) if last.role == role => last.content.extend(content),
            _ if content.is_empty() => {}
            _ => merged.push(WireMessage { role, content }),
        }
    }
    // Results must open a user's message, and thinking an assistant's.
    for message in &mut merged {
        message.content.sort_by_key(|block| !matches!(block, Block::ToolResult { .. } | Block::Thinking(_)));
    }
    Ok(merged)
}

fn blocks<'a>(message: &'a Message, capabilities: &Capabilities) -> Result<Vec<Block<'a>>> {
    let mut blocks = match &message.content {
        None => Vec::new(),
        Some(Content::Text(text)) => vec![Block::Text { text: Cow::Borrowed(text) }],
        Some(Content::Parts(parts)) => {
            let wanted = |part: &&Part| capabilities.audio || !matches!(part, Part::InputAudio { .. });
            parts.iter().filter(wanted).map(part).collect::<Result<_>>()?
        }
    };
    blocks.retain(|block| !matches!(block, Block::Text { text } if text.trim().is_empty()));
    match (&message.role, &message.tool_call_id) {
        (Role::Tool, Some(id)) => blocks = vec![Block::ToolResult { tool_use_id: safe_id(id), content: blocks }],
        (Role::Assistant, _) => {
            let is_ours = |block: &&Value| matches!(block["type"].as_str(), Some("thinking" | "redacted_thinking"));
            blocks.extend(message.reasoning_blocks.iter().filter(is_ours).map(Block::Thinking));
            blocks.extend(message.tool_calls.iter().map(tool_use));
        }
        _ => {}
    }
    Ok(blocks)
}

fn part(part: &Part) -> Result<Block<'_>> {
    Ok(match part {
        Part::Text { text } | Part::Refusal { refusal: text } => Block::Text { text: text.into() },
        Part::Data { data } => Block::Text { text: data.to_string().into() },
        Part::ImageUrl { image_url } => {
            let problem = || Error::bad_request("an image's url must be an http(s) URL or a base64 data: URL");
            Block::Image { source: source(&image_url.url).ok_or_else(problem)? }
        }
        Part::File { file } => file_block(file)?,
        Part::InputAudio { .. } => return Err(Error::bad_request("this model takes no audio")),
    })
}

fn file_block(file: &FileInput) -> Result<Block<'_>> {
    let source = match (&file.file_id, &file.file_data, &file.url) {
        (Some(file_id), _, _) => Some(Source::File { file_id }),
        (None, Some(data), _) => source(data).or(Some(Source::Base64 { media_type: PDF, data })),
        (None, None, url) => url.as_deref().and_then(source),
    };
    match source {
        Some(source @ Source::Base64 { media_type, .. }) if media_type.starts_with("image/") => {
            Ok(Block::Image { source })
        }
        Some(source @ (Source::Base64 { media_type: PDF, .. } | Source::Url { .. } | Source::File { .. })) => {
            Ok(Block::Document { source, title: file.filename.as_deref() })
        }
        _ => Err(wire::unsupported_file(file, "PDFs and images, by URL, as base64 data or by file_id")),
    }
}

fn source(url: &str) -> Option<Source<'_>> {
    if url.starts_with("https://") || url.starts_with("http://") {
        return Some(Source::Url { url });
    }
    let DataUrl { media_type, data, .. } = DataUrl::parse(url).filter(|url| url.is_base64)?;
    Some(Source::Base64 { media_type, data })
}

fn tool_use(call: &ToolCall) -> Block<'_> {
    // The input must be an object, even where the model had written something else.
    let input = serde_json::from_str(&call.function.arguments).unwrap_or_default();
    Block::ToolUse { id: safe_id(&call.id), name: &call.function.name, input }
}

/// A chat may hold another provider's ids, such as `functions.find:0`, which Anthropic refuses.
fn safe_id(id: &str) -> String {
    id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

fn text_or_blocks<S: Serializer>(blocks: &[Block<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    match blocks {
        [Block::Text { text }] => text.serialize(serializer),
        _ => blocks.serialize(serializer),
    }
}
