//! What a token or a chunk means for plain text.

use std::borrow::Cow;

use crate::{Chunk, DeltaAction, Id, Token, TokenKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Content,
    Reasoning,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Begin,
    Append,
    Replace,
}

#[derive(Debug, Clone)]
pub struct Edit<'a> {
    pub message_id: Id,
    pub action: Action,
    pub channel: Channel,
    /// A bare string is a delta of type `text` whatever it is sent to, so it may continue a `thinking` message.
    pub follows_thinking: bool,
    pub kind_is_thinking: bool,
    pub is_models: bool,
    pub text: Cow<'a, str>,
}

impl<'a> Edit<'a> {
    pub fn of_token(token: &'a Token<'_>) -> Self {
        let thinking = token.kind == TokenKind::Thinking;
        Self {
            message_id: Id::new(&token.message_id),
            action: Action::Append,
            channel: if thinking { Channel::Reasoning } else { Channel::Content },
            follows_thinking: false,
            kind_is_thinking: thinking,
            is_models: true,
            text: token.text.as_ref().into(),
        }
    }

    pub fn of_chunk(chunk: &'a Chunk) -> Option<Self> {
        let (action, text) = if chunk.delta { change(chunk)? } else { (Action::Begin, whole_text(chunk)?) };
        let kind = chunk.kind.as_str();
        Some(Self {
            message_id: chunk.message_id.clone().unwrap_or_default(),
            action,
            channel: if matches!(kind, "thinking" | "loading") { Channel::Reasoning } else { Channel::Content },
            follows_thinking: kind == "text" && !chunk.type_change,
            kind_is_thinking: kind == "thinking",
            is_models: false,
            text,
        })
    }

    pub fn into_owned(self) -> Edit<'static> {
        Edit { text: self.text.into_owned().into(), ..self }
    }
}

fn change(chunk: &Chunk) -> Option<(Action, Cow<'_, str>)> {
    let path = chunk.delta_path.as_deref().unwrap_or_default();
    let changes_another_prop = !matches!(path, "" | "props" | "content" | "props.content");
    let dismisses = chunk.kind == "loading" && chunk.props.get("done").is_some_and(|done| done == true);
    if changes_another_prop || dismisses {
        return None;
    }
    Some(match chunk.delta_action.unwrap_or_default() {
        DeltaAction::Append if matches!(chunk.kind.as_str(), "text" | "thinking") => (Action::Append, text(chunk)?),
        // An image in the middle of a text stream is a paragraph of its own.
        DeltaAction::Append => (Action::Begin, text(chunk)?),
        DeltaAction::Replace => (Action::Replace, text(chunk).unwrap_or_default()),
        DeltaAction::Merge | DeltaAction::Set => (Action::Replace, text(chunk)?),
    })
}

/// The text of a new message, where a missing prop has a default.
fn whole_text(chunk: &Chunk) -> Option<Cow<'_, str>> {
    text(chunk).or_else(|| match chunk.kind.as_str() {
        "text" | "thinking" => Some("".into()),
        "loading" => Some("Processing...".into()),
        "error" => Some("An error occurred".into()),
        _ => None,
    })
}

fn text(chunk: &Chunk) -> Option<Cow<'_, str>> {
    let (mark, label): (_, Cow<str>) = match chunk.kind.as_str() {
        "text" | "thinking" => return chunk.prop("content").map(Cow::from),
        "loading" | "error" => return chunk.prop("message").map(Cow::from),
        "action" | "event" | "tool_call" | "user_input" => return None,
        "image" => ("!", chunk.prop("alt").filter(|alt| !alt.is_empty()).unwrap_or("Image").into()),
        "audio" => ("🔊 ", "Play Audio".into()),
        "video" => ("🎬 ", "Watch Video".into()),
        "file" => ("📎 ", "Download File".into()),
        "page" => ("📄 ", "Open Page".into()),
        "table" => ("📊 ", "View Table".into()),
        "chart" => ("📈 ", "View Chart".into()),
        "list" => ("📋 ", "View List".into()),
        "form" => ("📝 ", "Fill Form".into()),
        "button" => ("🔘 ", chunk.prop("text").unwrap_or("Button").into()),
        other => ("📎 ", format!("View {other}").into()),
    };
    Some(markdown_link(mark, &label, chunk.prop("url")?).into())
}

/// Neither the label nor the address can end the link early.
fn markdown_link(mark: &str, label: &str, url: &str) -> String {
    let mut link = format!("{mark}[");
    for character in label.chars() {
        match character {
            '[' | ']' | '\\' => link.extend(['\\', character]),
            '\n' | '\r' => link.push(' '),
            _ => link.push(character),
        }
    }
    link.push_str("](");
    for character in url.chars() {
        match character {
            '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' => link.push_str(&format!("%{:02X}", u32::from(character))),
            _ => link.push(character),
        }
    }
    link + ")"
}
