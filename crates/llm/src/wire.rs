//! JSON helpers that both protocols use.

use std::borrow::Cow;
use std::io;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::Formatter;
use yao_types::{Error, FileInput, Message, Result};

/// A string that borrows from the event unless it has escapes. A bare `Option<Cow<str>>` would always copy.
#[derive(Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Absent, `null` and empty all mean the same in a provider's event.
pub fn text<'a>(field: &'a Option<Text<'_>>) -> &'a str {
    field.as_ref().map_or("", |text| &text.0)
}

pub fn is_json_object(text: &str) -> bool {
    let text = text.trim_ascii();
    text.starts_with('{') && text.ends_with('}') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Serialises into a buffer that is sized for `messages`, so that a long prompt is copied once.
pub fn to_body(body: &impl Serialize, messages: &[Message]) -> Result<Vec<u8>> {
    let length = |message: &Message| message.plain_text().map_or(0, str::len) + 64;
    let text: usize = messages.iter().map(length).sum();
    let mut bytes = Vec::with_capacity(256 + text + text / 16);
    let written = body.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, LongTextFormatter));
    written.map_err(|error| Error::internal(error.to_string()))?;
    Ok(bytes)
}

/// For `serialize_with`, on a text of a body that [`to_body`] writes. serde_json escapes a string byte by byte, which
/// was a quarter of the work for a long prompt. It hands bytes to the formatter whole, so the text goes as those.
pub fn long_text<S: Serializer>(text: &impl AsRef<str>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(text.as_ref().as_bytes())
}

struct LongTextFormatter;

impl Formatter for LongTextFormatter {
    fn write_byte_array<W: ?Sized + io::Write>(&mut self, writer: &mut W, mut text: &[u8]) -> io::Result<()> {
        writer.write_all(b"\"")?;
        while let Some((plain, [special, rest @ ..])) = first_escaped(text).map(|at| text.split_at(at)) {
            writer.write_all(plain)?;
            match special {
                b'\n' => writer.write_all(b"\\n")?,
                b'\t' => writer.write_all(b"\\t")?,
                b'"' | b'\\' => writer.write_all(&[b'\\', *special])?,
                control => write!(writer, "\\u{control:04x}")?,
            }
            text = rest;
        }
        writer.write_all(text)?;
        writer.write_all(b"\"")
    }
}

fn first_escaped(text: &[u8]) -> Option<usize> {
    // With no early exit inside a block, the compiler checks all of its bytes at once.
    let is_plain = |block: &&[u8; 32]| !block.iter().fold(false, |found, byte| found | is_escaped(*byte));
    let plain = text.as_chunks().0.iter().take_while(is_plain).count() * 32;
    text[plain..].iter().position(|byte| is_escaped(*byte)).map(|at| plain + at)
}

/// Whether a JSON string cannot hold the byte as it is.
pub fn is_escaped(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

pub fn unsupported_file(file: &FileInput, accepted: &str) -> Error {
    let name = file.filename.as_deref().unwrap_or("with no name");
    Error::bad_request(format!("the file {name} cannot be sent to this model, which takes {accepted}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_reads_back_with_any_character_at_any_place() {
        #[derive(Serialize)]
        struct Long(#[serde(serialize_with = "long_text")] String);

        for (special, before) in ('\0'..='\u{80}').flat_map(|special| [0, 31, 32, 70].map(|before| (special, before))) {
            let text = format!("{}{special}{special}é{}", "x".repeat(before), "y".repeat(40));
            assert_eq!(serde_json::from_slice::<String>(&to_body(&Long(text.clone()), &[]).unwrap()).unwrap(), text);
        }
    }
}
