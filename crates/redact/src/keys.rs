//! An app's keys, told from its ordinary settings by the names and the look of their values.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::key::{HIDDEN_KEY, Key};

/// Shorter values are placeholders, and would match ordinary text.
const SHORTEST_KEY: usize = 8;

/// Words that are longer in all are a passphrase.
const LONGEST_NAME: usize = 20;

/// A variable holds a key if a word of its name ends in one of these, as that of `PGPASSWORD` does.
const SURE_ENDINGS: [&str; 8] =
    ["SECRET", "SECRETS", "PASSWORD", "PASSWD", "PASSPHRASE", "CREDENTIAL", "CREDENTIALS", "APIKEY"];
const LIKELY_WORDS: [&str; 7] = ["KEY", "KEYS", "TOKEN", "PASS", "AUTH", "SK", "PAT"];
/// Without one of these, the `KEY` of a name may be that of a table or a map.
const ACCESS_WORDS: [&str; 11] =
    ["API", "ACCESS", "AUTH", "PRIVATE", "SIGNING", "ENCRYPTION", "BEARER", "TOKEN", "PASS", "SK", "PAT"];
/// A name that ends in one of these is about a key, as `TOKEN_URL` is, and holds none.
const ABOUT_WORDS: [&str; 17] = [
    "URL", "URI", "ENDPOINT", "HOST", "DOMAIN", "PATH", "FILE", "DIR", "NAME", "HEADER", "TTL", "LIMIT", "MODE",
    "TYPE", "ISSUER", "AUDIENCE", "SCOPE",
];
/// All that version 0.1.0 knew. Its saved tests expect `[redacted]` for these, and for no others.
const FIRST_RELEASE_WORDS: [&str; 6] = ["KEY", "APIKEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIALS"];

/// A script that is given the placeholder for a key escapes it as it would have escaped the key.
static PLACEHOLDER: LazyLock<Key> = LazyLock::new(|| Key::new(HIDDEN_KEY, false));

#[derive(Default)]
pub struct Keys {
    /// Longest first, so that hiding one leaves no part of another. With each, whether it counts even if no script reads it.
    keys: Vec<(Key, bool)>,
    variables: BTreeSet<String>,
    of_first_release: Vec<String>,
}

impl std::fmt::Debug for Keys {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(HIDDEN_KEY)
    }
}

impl Keys {
    /// `declared` are those that the app's files give as keys.
    pub fn new<'a>(
        variables: impl Iterator<Item = (&'a str, &'a str)>,
        declared: impl Iterator<Item = &'a str>,
    ) -> Self {
        let declared: Vec<String> = declared.map(String::from).collect();
        let (mut values, mut of_first_release, mut names) = (declared.clone(), declared.clone(), BTreeSet::new());
        for (name, value) in variables.filter(|(_, value)| !value.is_empty()) {
            let upper = name.to_uppercase();
            if holds_key(&upper, value) || (value.len() >= SHORTEST_KEY && declared.iter().any(|key| key == value)) {
                names.insert(name.to_owned());
                values.push(value.trim().into());
            }
            values.extend(password_in_address(value));
            of_first_release.extend(has_word(&upper, &FIRST_RELEASE_WORDS).then(|| value.into()));
        }
        for list in [&mut values, &mut of_first_release] {
            list.retain(|value| value.len() >= SHORTEST_KEY);
            list.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
            list.dedup();
        }
        let key = |value: &String| {
            let is_word = is_plain_words(value);
            (Key::new(value, is_word), !is_word || declared.contains(value))
        };
        Self { keys: values.iter().map(key).collect(), variables: names, of_first_release }
    }

    pub fn is_in_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }

    /// In every string and name of `value`. A variable of plain words, such as `postgres`, is ordinary text unless it
    /// is one of those that were `read`.
    pub fn hide(&self, value: &mut Value, read: &BTreeMap<String, String>) {
        let is_in_use = |(key, always): &&(Key, bool)| *always || read.values().any(|value| key.is_part_of(value));
        let keys: Vec<&Key> = self.keys.iter().filter(is_in_use).map(|(key, _)| key).chain([&*PLACEHOLDER]).collect();
        change_text(value, &mut |text, is_name| {
            for key in keys.iter().filter(|key| !(is_name && key.is_word())) {
                if let Cow::Owned(hidden) = key.hide(text) {
                    *text = hidden;
                }
            }
        });
    }

    /// For the replay of a tape of version 0.1.0.
    pub fn hide_as_first_release(&self, value: &mut Value) {
        change_text(value, &mut |text, is_name| {
            for key in self.of_first_release.iter().filter(|_| !is_name) {
                *text = text.replace(key, HIDDEN_KEY);
            }
        });
    }

    /// Writes `$NAME` for the value of each variable that was `read`, since any of them may be a key under another name.
    pub fn name_variables(&self, value: &mut Value, read: &BTreeMap<String, String>) {
        let is_named = |(name, value): &(&String, &String)| value.len() >= SHORTEST_KEY || self.is_in_variable(name);
        let mut read: Vec<_> = read.iter().filter(is_named).filter(|(_, value)| *value != HIDDEN_KEY).collect();
        read.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        change_text(value, &mut |text, _| {
            for (name, value) in &read {
                if text.contains(*value) {
                    let with = if self.is_in_variable(name) { HIDDEN_KEY.to_owned() } else { format!("${name}") };
                    *text = text.replace(*value, &with);
                }
            }
        });
    }
}

/// `change` is told whether the text is the name of a field. A long number that it changes becomes text.
pub(crate) fn change_text(value: &mut Value, change: &mut impl FnMut(&mut String, bool)) {
    match value {
        Value::String(text) => change(text, false),
        Value::Array(items) => items.iter_mut().for_each(|item| change_text(item, change)),
        Value::Object(fields) => {
            for (mut name, mut field) in std::mem::take(fields) {
                change(&mut name, true);
                change_text(&mut field, change);
                fields.insert(name, field);
            }
        }
        Value::Number(number) => {
            let written = number.to_string();
            if written.len() >= SHORTEST_KEY {
                let mut text = written.clone();
                change(&mut text, false);
                if text != written {
                    *value = text.into();
                }
            }
        }
        Value::Null | Value::Bool(_) => {}
    }
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split('_').any(|word| words.contains(&word))
}

/// `name` is in upper case.
fn holds_key(name: &str, value: &str) -> bool {
    let is_sure = name.split('_').any(|word| SURE_ENDINGS.iter().any(|ending| word.ends_with(ending)));
    let is_about_key = name.rsplit('_').next().is_some_and(|last| ABOUT_WORDS.contains(&last));
    let is_setting = is_plain_words(value) && (value.len() < SHORTEST_KEY || !has_word(name, &ACCESS_WORDS));
    let is_count = value.len() < SHORTEST_KEY && value.parse::<f64>().is_ok();
    is_sure || (has_word(name, &LIKELY_WORDS) && !is_about_key && !is_setting && !is_count)
}

/// Such as `created_at`, `orderId` or `postgres`: what a person writes for a name, and no generator for a key.
fn is_plain_words(value: &str) -> bool {
    let mut spaced = String::new();
    for character in value.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let spaced = spaced.to_uppercase();
    let words: Vec<&str> = spaced.split(['_', '-', '.', ':', ' ']).filter(|word| !word.is_empty()).collect();
    let is_word = |word: &&str| {
        (2..=12).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && word.contains(['A', 'E', 'I', 'O', 'U', 'Y'])
    };
    let says_key =
        words.len() > 1 && words.iter().any(|word| SURE_ENDINGS.contains(word) || LIKELY_WORDS.contains(word));
    (1..=3).contains(&words.len()) && value.len() <= LONGEST_NAME && words.iter().all(is_word) && !says_key
}

/// That of `scheme://user:password@host`.
fn password_in_address(value: &str) -> Option<String> {
    let authority = value.split_once("://")?.1.split(['/', '?']).next()?;
    Some(percent_decode_str(authority.rsplit_once('@')?.0.split_once(':')?.1).decode_utf8_lossy().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the value is hidden when its variable was not read, and when it was.
    fn hidden(name: &str, value: &str, shown: &str) -> [bool; 2] {
        let keys = Keys::new([(name, value)].into_iter(), std::iter::empty());
        [BTreeMap::new(), BTreeMap::from([(name.to_owned(), value.to_owned())])].map(|read| {
            let mut text = Value::from(format!("a {shown} b"));
            keys.hide(&mut text, &read);
            text == "a [redacted] b"
        })
    }

    #[test]
    fn keys_are_told_from_settings() {
        for (name, value, expected) in [
            ("SHOP_KEY", "9f8e7d6c5b4a3928", [true, true]),
            ("SHOP_KEY", "qwhZkTnXrLwqPzvb", [true, true]),
            ("SHOP_KEY", "my-secret-key", [true, true]),
            ("stripe_sk", "sk_live_abcdefgh", [true, true]),
            ("WEBHOOK_KEY", "correct-horse-battery-staple", [true, true]),
            ("PGPASSWORD", "9f8e7d6c5b4a3928", [true, true]),
            ("DB_PASSWORD", "postgres", [false, true]),
            ("SHOP_API_KEY", "open sesame", [false, true]),
            ("SORT_KEY", "created_at", [false, false]),
            ("PARTITION_KEY", "customerId", [false, false]),
            ("TOKEN_URL", "https://auth.test/v2/token", [false, false]),
            ("MONKEY", "9f8e7d6c5b4a3928", [false, false]),
        ] {
            assert_eq!(hidden(name, value, value), expected, "{name}={value}");
        }
        assert_eq!(hidden("DATABASE_URL", "postgres://shop:p4ss%40w0rd@db.test/shop", "p4ss@w0rd"), [true, true]);
    }

    #[test]
    fn a_number_may_be_a_key_and_a_word_like_the_placeholder_is_none() {
        let mut value = serde_json::json!([4_081_516_234_u64, 4_081_516_235_u64, "[REDACTED]", "%5Bredacted%5D"]);
        Keys::new([("BANK_SECRET", "4081516234")].into_iter(), std::iter::empty()).hide(&mut value, &BTreeMap::new());
        assert_eq!(value, serde_json::json!([HIDDEN_KEY, 4_081_516_235_u64, "[REDACTED]", HIDDEN_KEY]));
    }
}
