//! Redacts JSON so that it stays JSON, and so that an escape such as `\n` hides nothing from a pattern.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use serde_json::value::RawValue;
use yao_types::DataUrl;
use yao_types::json::well_formed;

use crate::redactor::Redactor;

/// In text that is known to be JSON: a string or a number. Parsing it instead would round long numbers.
#[expect(clippy::unwrap_used, reason = "the pattern is fixed")]
static SCALAR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|-?[0-9][0-9.eE+-]*"#).unwrap());

impl Redactor {
    /// For text that may be JSON. A number that matches becomes a string.
    pub fn json<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let is_json =
            || text.trim_start().starts_with(['{', '[', '"']) && serde_json::from_str::<&RawValue>(text).is_ok();
        if !self.has_rules() || !is_json() {
            return self.text(text);
        }
        let scalars = SCALAR.replace_all(text, |found: &Captures<'_>| self.scalar(&found[0]));
        // A pattern may be meant for a key together with its value.
        let redacted = self.replace(scalars, |found| found.contains('"'));
        if redacted == text { Cow::Borrowed(text) } else { Cow::Owned(redacted.into_owned()) }
    }

    /// Gives whether anything matched.
    pub fn value(&self, value: &mut Value) -> bool {
        if !self.has_rules() {
            return false;
        }
        let text = value.to_string();
        let redacted = if value.is_number() { self.scalar(&text).into() } else { self.json(&text) };
        if redacted != text {
            *value = serde_json::from_str(&redacted).unwrap_or_else(|_| redacted.as_ref().into());
        }
        redacted != text
    }

    fn scalar(&self, written: &str) -> String {
        let text = serde_json::from_str::<String>(&well_formed(written)).unwrap_or_else(|_| written.to_owned());
        let is_encoded = DataUrl::parse(&text).is_some_and(|url| url.is_base64);
        match (!is_encoded).then(|| self.json(&text)) {
            Some(Cow::Owned(redacted)) => Value::from(redacted).to_string(),
            _ => written.to_owned(),
        }
    }
}
