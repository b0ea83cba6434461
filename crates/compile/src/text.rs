//! Reading text as editors really save it.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use yao_types::{Diagnostic, Place};

/// The text of the file at `path` below `root`, with `\n` line ends and no byte-order mark.
pub fn read(root: &Path, path: &Path) -> Result<String, Diagnostic> {
    match std::fs::read(root.join(path)) {
        Ok(bytes) => decode(path, &bytes),
        Err(error) => Err(Diagnostic::error(Place::new(path, 1, 1), format!("cannot read this file: {error}"))),
    }
}

/// Takes UTF-8 and UTF-16. Any other encoding would be a guess, so it is an error.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, _, ..] => (UTF_16BE, 0),
        [_, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // UTF-32 passes for UTF-16 with a NUL beside each character.
    let fault = if malformed { text.find('\u{fffd}') } else { text.find('\0').filter(|_| encoding != UTF_8) };
    match fault {
        None => Ok(text),
        Some(offset) => Err(Diagnostic::error(
            Place::at_offset(path, &text, offset),
            "this file's encoding is neither UTF-8 nor UTF-16; save it as UTF-8",
        )),
    }
}
