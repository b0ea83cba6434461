//! Redacts what is on its way to or from a service, where text may be escaped or be bytes.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::keys::change_text;
use crate::redactor::Redactor;

impl Redactor {
    /// An address or a form that has a match, or a rule's replacement, is left unescaped.
    pub fn escaped_value(&self, value: &mut Value) {
        if !self.has_rules() {
            return;
        }
        change_text(value, &mut |text, _| {
            let mut plain = unescaped(text);
            if plain != *text && (self.string(&mut plain) || self.has_replacement_in(&plain)) {
                *text = plain;
            }
        });
        self.value(value);
        self.bytes_in_value(value);
    }

    /// In each `{"base64": …}`. Bytes that are no UTF-8 may still be text, whose digits and addresses are ASCII.
    pub fn bytes_in_value(&self, value: &mut Value) -> bool {
        match value {
            Value::Array(items) => items.iter_mut().fold(false, |found, item| self.bytes_in_value(item) | found),
            Value::Object(fields) => fields.iter_mut().fold(false, |found, (name, field)| match field {
                Value::String(encoded) if name == "base64" => self.base64(encoded) | found,
                other => self.bytes_in_value(other) | found,
            }),
            _ => false,
        }
    }

    /// Whether the text may have been made from some that these rules had changed.
    pub fn has_replacement_in(&self, text: &str) -> bool {
        let plain = unescaped(text);
        self.matchers().iter().any(|matcher| matcher.has_replacement_in(text) || matcher.has_replacement_in(&plain))
    }

    fn base64(&self, encoded: &mut String) -> bool {
        let latin1: String = BASE64_STANDARD.decode(&encoded).unwrap_or_default().into_iter().map(char::from).collect();
        let Cow::Owned(redacted) = self.text(&latin1) else { return false };
        *encoded = BASE64_STANDARD.encode(Vec::from_iter(redacted.chars().map(|it| u8::try_from(it).unwrap_or(b'?'))));
        true
    }
}

fn unescaped(text: &str) -> String {
    percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned()
}
