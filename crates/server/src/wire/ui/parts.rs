//! What a message or a call is to a page.

use serde_json::{Value, json};
use yao_types::json::well_formed;
use yao_types::{DataUrl, Object};

pub enum Part<'a> {
    /// Of the type `text` or `reasoning`.
    Text(&'static str, &'a str),
    File(Value),
    Data,
}

impl<'a> Part<'a> {
    pub fn of(kind: &str, props: &'a Object) -> Self {
        let prop = |name: &str| props.get(name).and_then(Value::as_str);
        match (kind, prop("url")) {
            ("text", _) => Self::Text("text", prop("content").unwrap_or_default()),
            ("thinking", _) => Self::Text("reasoning", prop("content").unwrap_or_default()),
            ("image" | "audio" | "video" | "file", Some(url)) => Self::File(file(url, prop("mime_type"), kind)),
            _ => Self::Data,
        }
    }
}

/// Where its media type is not known, `kind` gives as much as a page needs to choose an element.
pub fn file(url: &str, media_type: Option<&str>, kind: &str) -> Value {
    let known = media_type.or(DataUrl::parse(url).map(|url| url.media_type)).filter(|known| !known.is_empty());
    let any = || if kind == "file" { "application/octet-stream".into() } else { format!("{kind}/*") };
    json!({ "type": "file", "url": url, "mediaType": known.map_or_else(any, String::from) })
}

/// A part, and also the chunk that adds or replaces it.
pub fn data(kind: &str, id: &str, props: &Object) -> Value {
    json!({ "type": format!("data-{kind}"), "id": id, "data": props })
}

/// A call's arguments, which a model may have written wrongly.
pub fn input(arguments: &str) -> Value {
    let arguments = if arguments.trim().is_empty() { "{}" } else { arguments };
    serde_json::from_str(&well_formed(arguments)).unwrap_or_else(|_| arguments.into())
}
