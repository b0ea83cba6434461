//! Redacts JSON so that it stays JSON, and so that an escape such as `\n` hides nothing from a pattern.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use serde_json::value::RawValue;
use yao_types::json::well_formed;
use yao_types::{DataUrl, Object};

use crate::redactor::Redactor;

/// JSON inside a string of JSON is read to this depth, and as plain text below it.
const MOST_NESTED: u8 = 4;

/// In text that is known to be JSON: a string or a number, with its key if it has one. Parsing the text instead would
/// round long numbers.
#[expect(clippy::unwrap_used, reason = "the pattern is fixed")]
static MEMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:("(?:[^"\\]|\\.)*")(\s*:\s*))?("(?:[^"\\]|\\.)*"|-?[0-9][0-9.eE+-]*)"#).unwrap());

impl Redactor {
    /// For text that may be JSON. A number that matches becomes a string.
    pub fn json<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.nested_json(text, 0)
    }

    /// Gives whether anything matched.
    pub fn value(&self, value: &mut Value) -> bool {
        if !self.has_rules() {
            return false;
        }
        let text = value.to_string();
        let redacted = self.members(&text, 0);
        if redacted != text {
            *value = serde_json::from_str(&redacted).unwrap_or_else(|_| redacted.as_ref().into());
        }
        redacted != text
    }

    pub fn object(&self, object: &mut Object) {
        if self.has_rules() && !object.is_empty() {
            let mut value = Value::Object(std::mem::take(object));
            self.value(&mut value);
            *object = serde_json::from_value(value).unwrap_or_default();
        }
    }

    fn nested_json<'a>(&self, text: &'a str, depth: u8) -> Cow<'a, str> {
        let is_json =
            || text.trim_start().starts_with(['{', '[', '"']) && serde_json::from_str::<&RawValue>(text).is_ok();
        if self.has_rules() && depth < MOST_NESTED && is_json() { self.members(text, depth) } else { self.text(text) }
    }

    fn members<'a>(&self, json: &'a str, depth: u8) -> Cow<'a, str> {
        let redacted = MEMBER.replace_all(json, |found: &Captures<'_>| {
            let Some(key) = found.get(1).map(|key| key.as_str()) else { return self.scalar(&found[0], depth) };
            // A pattern may be meant for a key together with its value.
            let whole = self.replacement_across(&found[0], key.len()).map(|with| Value::from(with).to_string());
            self.scalar(key, depth) + &found[2] + &whole.unwrap_or_else(|| self.scalar(&found[3], depth))
        });
        if redacted == json { Cow::Borrowed(json) } else { redacted }
    }

    fn scalar(&self, written: &str, depth: u8) -> String {
        let text = serde_json::from_str::<String>(&well_formed(written)).unwrap_or_else(|_| written.to_owned());
        let is_encoded = DataUrl::parse(&text).is_some_and(|url| url.is_base64);
        match (!is_encoded).then(|| self.nested_json(&text, depth + 1)) {
            Some(Cow::Owned(redacted)) => Value::from(redacted).to_string(),
            _ => written.to_owned(),
        }
    }
}
