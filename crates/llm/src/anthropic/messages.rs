//! The conversation as Anthropic takes it: messages of blocks that alternate between user and assistant.

use std::borrow::Cow;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use yao_types::json::well_formed;
use yao_types::{Capabilities, Content, DataUrl, Error, FileInput, Message, Object, Part, Result, Role, ToolCall};

use crate::call_ids::CallIds;
use crate::wire;

const PDF: &str = "application/pdf";

pub struct WireMessage<'a> {
    role: &'static str,
    content: Vec<Block<'a>>,
    /// Whether the last block has a cache mark.
    is_marked: bool,
}

impl Serialize for WireMessage<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Marked<'a> {
            #[serde(flatten)]
            block: &'a Block<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cache_control: Option<Value>,
        }

        let mut fields = serializer.serialize_map(Some(2))?;
        fields.serialize_entry("role", self.role)?;
        match &self.content[..] {
            blocks if self.is_marked => {
                let mark = |(count, block)| Marked { block, cache_control: (count == blocks.len()).then(cache_mark) };
                fields.serialize_entry("content", &Vec::from_iter((1..).zip(blocks).map(mark)))?;
            }
            [Block::Text { text }] => fields.serialize_entry("content", text)?,
            blocks => fields.serialize_entry("content", blocks)?,
        }
        fields.end()
    }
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

pub fn wire_messages<'a>(
    messages: &'a [Message],
    capabilities: &Capabilities,
    with_thinking: bool,
) -> Result<Vec<WireMessage<'a>>> {
    let (mut merged, mut ids) = (Vec::<WireMessage>::new(), CallIds::default());
    for message in messages.iter().filter(|message| !message.role.instructs()) {
        let role = if message.role == Role::Assistant { "assistant" } else { "user" };
        let mut content = content(message, capabilities)?;
        match (&message.role, &message.tool_call_id) {
            (Role::Tool, Some(id)) => content = vec![Block::ToolResult { tool_use_id: ids.of_result(id), content }],
            (Role::Assistant, _) => {
                let calls = message.tool_calls.iter().zip(ids.of_calls(&message.tool_calls)).map(tool_use);
                content = in_order(message, content, calls);
                content.retain(|block| with_thinking || !matches!(block, Block::Thinking(_)));
            }
            _ => {}
        }
        match merged.last_mut() {
            Some(last) if last.role == role => last.content.extend(content),
            _ if content.is_empty() => {}
            _ => merged.push(WireMessage { role, content, is_marked: false }),
        }
    }
    // Results must open a user's message.
    for message in &mut merged {
        message.content.sort_by_key(|block| !matches!(block, Block::ToolResult { .. }));
    }
    Ok(merged)
}

/// Claude caches a prompt up to such a mark.
pub fn cache_mark() -> Value {
    json!({ "type": "ephemeral" })
}

pub fn mark_last_block(messages: &mut [WireMessage<'_>]) {
    if let Some(last) = messages.last_mut() {
        last.is_marked = !matches!(last.content.last(), Some(Block::Thinking(_)));
    }
}

fn content<'a>(message: &'a Message, capabilities: &Capabilities) -> Result<Vec<Block<'a>>> {
    let mut blocks = match &message.content {
        None => Vec::new(),
        Some(Content::Text(text)) => vec![Block::Text { text: Cow::Borrowed(text) }],
        Some(Content::Parts(parts)) => {
            let wanted = |part: &&Part| capabilities.audio || !matches!(part, Part::InputAudio { .. });
            parts.iter().filter(wanted).map(part).collect::<Result<_>>()?
        }
    };
    blocks.retain(|block| !matches!(block, Block::Text { text } if text.trim().is_empty()));
    Ok(blocks)
}

/// A reply's blocks as they came, since each thinking block is signed together with all that is before it.
/// Text that a hook has changed stands where the first text stood.
fn in_order<'a>(
    message: &'a Message,
    mut content: Vec<Block<'a>>,
    mut calls: impl Iterator<Item = Block<'a>>,
) -> Vec<Block<'a>> {
    let text_of = |block: &'a Value| block["text"].as_str().filter(|_| block["type"] == "text");
    let original: String = message.reasoning_blocks.iter().filter_map(text_of).collect();
    let is_unchanged = !original.is_empty() && original.trim() == message.text().trim();
    if is_unchanged {
        content.clear();
    }
    let mut blocks = Vec::new();
    for block in &message.reasoning_blocks {
        match block["type"].as_str() {
            Some("thinking" | "redacted_thinking") => blocks.push(Block::Thinking(block)),
            Some("text") if is_unchanged => {
                let text = text_of(block).filter(|text| !text.trim().is_empty());
                blocks.extend(text.map(|text| Block::Text { text: text.into() }));
            }
            Some("text") => blocks.append(&mut content),
            Some("tool_use") => blocks.extend(content.drain(..).chain(calls.next())),
            _ => {}
        }
    }
    blocks.extend(content.into_iter().chain(calls));
    blocks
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

fn tool_use((call, id): (&ToolCall, String)) -> Block<'_> {
    // The input must be an object, even where the model had written something else.
    let input = serde_json::from_str(&well_formed(&call.function.arguments)).unwrap_or_default();
    Block::ToolUse { id, name: &call.function.name, input }
}

fn text_or_blocks<S: Serializer>(blocks: &[Block<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    match blocks {
        [Block::Text { text }] => text.serialize(serializer),
        _ => blocks.serialize(serializer),
    }
}
