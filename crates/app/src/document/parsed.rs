//! Parsing a file, and the pointers that address its values.

use std::path::{Path, PathBuf};

use jsonc_parser::{JsonValue, ParseOptions};
use serde_json::Value;
use yao_types::{Diagnostic, Place};

use super::locate;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// JSON with comments and trailing commas.
    Jsonc,
    Yaml,
}

pub const JSONC: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    /// `null` for an empty file.
    pub value: Value,
    text: String,
    pub(super) syntax: Syntax,
}

impl Document {
    pub fn parse(path: &Path, text: String, syntax: Syntax) -> Result<Self, Diagnostic> {
        let value = match syntax {
            Syntax::Jsonc => parse_jsonc(path, &text)?,
            Syntax::Yaml => parse_yaml(path, &text)?,
        };
        Ok(Self { path: path.to_owned(), value, text, syntax })
    }

    /// Stands in for a file that is missing or cannot be parsed.
    pub fn empty(path: &Path) -> Self {
        Self { path: path.to_owned(), value: Value::Null, text: String::new(), syntax: Syntax::Yaml }
    }

    /// Where the key or list item at `pointer` starts; if there is none, where the nearest one around it does.
    pub fn place(&self, pointer: &str) -> Place {
        let steps = steps(pointer);
        let found = (0..=steps.len()).rev().find_map(|length| match self.syntax {
            Syntax::Jsonc => locate::in_jsonc(&self.path, &self.text, &steps[..length]),
            Syntax::Yaml => locate::in_yaml(&self.path, &self.text, &steps[..length]),
        });
        found.unwrap_or_else(|| Place::new(&self.path, 1, 1))
    }

    /// Where `needle` is first written, at or after `pointer`.
    pub fn place_of_text(&self, pointer: &str, needle: &str) -> Place {
        let start = self.place(pointer);
        let skipped: usize = self.text.split_inclusive('\n').take(start.line as usize - 1).map(str::len).sum();
        self.text[skipped..].find(needle).map_or(start, |at| Place::at_offset(&self.path, &self.text, skipped + at))
    }

    /// The number at `pointer` in a JSON file, as it is written.
    pub fn digits(&self, pointer: &str) -> Option<String> {
        self.value.pointer(pointer)?.as_number()?;
        let root = jsonc_parser::parse_to_value(&self.text, &JSONC).ok()??;
        let found = steps(pointer).iter().try_fold(&root, |value, step| match value {
            JsonValue::Object(fields) => fields.get(step),
            JsonValue::Array(items) => items.get(step.parse().ok()?),
            _ => None,
        });
        if let JsonValue::Number(digits) = found? { Some((*digits).to_owned()) } else { None }
    }

    /// Whether there is anything but `null` at `pointer`.
    pub fn has(&self, pointer: &str) -> bool {
        self.value.pointer(pointer).is_some_and(|value| !value.is_null())
    }
}

/// The pointer to `key` in what `pointer` points to.
pub fn child(pointer: &str, key: impl ToString) -> String {
    format!("{pointer}/{}", key.to_string().replace('~', "~0").replace('/', "~1"))
}

pub fn steps(pointer: &str) -> Vec<String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect()
}

/// Whether two keys differ only in letter case and stray spaces.
pub fn same_key(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

fn parse_jsonc(path: &Path, text: &str) -> Result<Value, Diagnostic> {
    jsonc_parser::parse_to_serde_value(text, &JSONC).map_err(|error| {
        let offset = error.range().start;
        let hint = hint(text.get(offset..).and_then(|rest| rest.chars().next()));
        Diagnostic::error(Place::at_offset(path, text, offset), format!("invalid JSON: {}{hint}", error.kind()))
    })
}

fn parse_yaml(path: &Path, text: &str) -> Result<Value, Diagnostic> {
    let parsed =
        serde_yaml::from_str::<serde_yaml::Value>(text).and_then(|mut value| value.apply_merge().map(|()| value));
    let value = parsed.map_err(|error| {
        let place = locate::yaml_error(path, &error).unwrap_or_else(|| Place::new(path, 1, 1));
        let line = text.lines().nth(place.line as usize - 1).unwrap_or_default();
        // A colon that YAML did not take for one shows only on a later line.
        let culprit = line.trim_start_matches(' ').chars().next().filter(|first| !hint(Some(*first)).is_empty());
        let hint = hint(culprit.or_else(|| odd_colon(text)));
        let cause = error.to_string().replacen(&format!(" at line {} column {}", place.line, place.column), "", 1);
        Diagnostic::error(place, format!("invalid YAML: {cause}{hint}"))
    })?;
    serde_json::to_value(value)
        .map_err(|error| Diagnostic::error(Place::new(path, 1, 1), format!("invalid YAML: {error}")))
}

/// What keeps a colon in `text` from ending a YAML key.
pub fn odd_colon(text: &str) -> Option<char> {
    text.contains(":\u{a0}").then_some('\u{a0}')
}

/// Names a character that is hard to see, or that came along with pasted text.
pub fn hint(culprit: Option<char>) -> &'static str {
    match culprit {
        Some('`') => " (remove the Markdown fence)",
        Some('\t') => " (indent with spaces, not tabs)",
        Some('“' | '”' | '‘' | '’' | '„') => " (this is a curly quote; use a straight \")",
        Some('\u{a0}' | '\u{202f}' | '\u{3000}') => " (there is a no-break or wide space; use an ordinary one)",
        Some('\u{200b}' | '\u{feff}') => " (there is an invisible character here; delete it)",
        Some('，' | '：') => " (this is full-width punctuation; use the ASCII form)",
        _ => "",
    }
}
