//! A case's `input` as messages, with the files that it names read in.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use yao_types::{Message, json::convert};

pub fn messages(input: &Value, folder: &Path) -> Result<Vec<Message>, String> {
    let read = |place: String, written| message(written, folder).map_err(|cause| format!("in `{place}`: {cause}"));
    match input {
        Value::Null => Err("missing field `input`".into()),
        Value::String(text) => Ok(vec![Message::user(text.as_str())]),
        Value::Object(_) => Ok(vec![read("input".into(), input)?]),
        Value::Array(list) if !list.is_empty() => {
            (0..).zip(list).map(|(at, each)| read(format!("input[{at}]"), each)).collect()
        }
        _ => Err("field `input`: expected a string, a message or a list of messages".into()),
    }
}

fn message(written: &Value, folder: &Path) -> Result<Message, String> {
    let mut message = written.clone();
    if let Some(fields) = message.as_object_mut() {
        fields.entry("role").or_insert("user".into());
    }
    for part in message.get_mut("content").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(source) = part["source"].as_str() {
            *part = sourced_part(part["type"].as_str().unwrap_or_default(), source, folder)?;
        }
    }
    convert(&message)
}

fn sourced_part(kind: &str, source: &str, folder: &Path) -> Result<Value, String> {
    let path = Path::new(source.strip_prefix("file://").ok_or("a part's source must start with file://")?);
    let bytes = std::fs::read(folder.join(path)).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let data = BASE64_STANDARD.encode(&bytes);
    let url = format!("data:{};base64,{data}", media_type(&extension, &bytes));
    let filename = path.file_name().unwrap_or_default().to_string_lossy();
    match kind {
        "image" | "image_url" => Ok(json!({ "type": "image_url", "image_url": { "url": url } })),
        "audio" | "input_audio" => {
            Ok(json!({ "type": "input_audio", "input_audio": { "data": data, "format": extension } }))
        }
        "file" => Ok(json!({ "type": "file", "file": { "url": url, "filename": filename } })),
        _ => Err("a part with a source must have the type image, audio or file".into()),
    }
}

fn media_type(extension: &str, bytes: &[u8]) -> String {
    match extension {
        "png" | "jpeg" | "gif" | "webp" => format!("image/{extension}"),
        "jpg" => "image/jpeg".into(),
        "pdf" => "application/pdf".into(),
        _ if str::from_utf8(bytes).is_ok() => "text/plain".into(),
        _ => "application/octet-stream".into(),
    }
}
