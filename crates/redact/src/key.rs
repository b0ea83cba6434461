//! Finds one key in text: as it is, escaped for an address, JSON or HTML, in hex, or anywhere inside base64.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use base64::Engine;
use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::BASE64_STANDARD_NO_PAD;
use regex::{Captures, Regex, RegexBuilder};

pub const HIDDEN_KEY: &str = "[redacted]";

/// Text that was cut off may end in the beginning of a key. Less of it than this is often a vendor's prefix.
const SHORTEST_BEGINNING: usize = 12;

/// Enough for a private key of 16 KB.
const PATTERN_BYTES: usize = 64 << 20;

/// The groups of the pattern. Those for base64 follow, for a key that begins at each of a group's three bytes.
const TEXT: usize = 1;
const HEX: usize = 2;

pub struct Key {
    value: String,
    /// Whether it counts only where no letter or digit stands beside it.
    is_word: bool,
    pattern: OnceLock<Option<Regex>>,
}

impl Key {
    pub fn new(value: &str, is_word: bool) -> Self {
        Self { value: value.to_owned(), is_word, pattern: OnceLock::new() }
    }

    pub fn is_word(&self) -> bool {
        self.is_word
    }

    pub fn is_part_of(&self, value: &str) -> bool {
        value.contains(&self.value)
    }

    /// With [`HIDDEN_KEY`] in its place. Hex and base64 still decode, to text that has that in its place.
    pub fn hide<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some(pattern) = self.pattern.get_or_init(|| self.compile()) else {
            return if text.contains(&self.value) { text.replace(&self.value, HIDDEN_KEY).into() } else { text.into() };
        };
        let (mut hidden, mut done) = (String::new(), 0);
        while let Some((found, with)) = pattern.captures_at(text, done).and_then(|found| self.place(text, done, &found))
        {
            hidden.extend([&text[done..found.start], &with]);
            done = found.end;
        }
        let rest = &text[done..];
        match self.beginning_at_end(rest) {
            Some(at) => (hidden + &rest[..at] + HIDDEN_KEY).into(),
            None if done == 0 => text.into(),
            None => (hidden + rest).into(),
        }
    }

    fn compile(&self) -> Option<Regex> {
        let edge = if self.is_word { r"(?-u:\b)" } else { "" };
        let case = if self.is_word || self.value == HIDDEN_KEY { "" } else { "(?i)" };
        let mut forms = vec![format!("{case}{edge}{}{edge}", escaped_in_any_way(&self.value))];
        forms.push(format!("(?i){}", hex::encode(&self.value)));
        forms.extend((0..3).map(|offset| {
            let encoded = BASE64_STANDARD_NO_PAD.encode([&[0; 2][..offset], self.value.as_bytes()].concat());
            // The characters at either end also depend on what stands beside the key.
            let own = &encoded[(offset * 8).div_ceil(6)..(offset + self.value.len()) * 8 / 6];
            own.chars().map(base64_character).collect()
        }));
        RegexBuilder::new(&format!("({})", forms.join(")|("))).size_limit(PATTERN_BYTES).build().ok()
    }

    /// What to replace for one match, and with what. It begins no earlier than `from`.
    fn place(&self, text: &str, from: usize, found: &Captures<'_>) -> Option<(Range<usize>, String)> {
        let (group, found) =
            (TEXT..).zip(found.iter().skip(TEXT)).find_map(|(group, found)| Some((group, found?.range())))?;
        Some(match group {
            TEXT => (found, HIDDEN_KEY.into()),
            HEX => (found, hex::encode(HIDDEN_KEY)),
            _ => {
                let start = found.start.checked_sub(((group - HEX - 1) * 8).div_ceil(6)).filter(|start| *start >= from);
                start.and_then(|start| self.encoded_again(text, start)).unwrap_or((found, HIDDEN_KEY.into()))
            }
        })
    }

    /// The base64 that begins at `start`, without the key.
    fn encoded_again(&self, text: &str, start: usize) -> Option<(Range<usize>, String)> {
        let rest = text.get(start..)?;
        let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"+/-_".contains(c)).unwrap_or(rest.len());
        let run = &rest[..length + rest[length..].bytes().take_while(|byte| *byte == b'=').count()];
        let is_for_urls = run.contains(['-', '_']);
        let config = GeneralPurposeConfig::new()
            .with_decode_padding_mode(DecodePaddingMode::Indifferent)
            .with_encode_padding(run.ends_with('=') || (!is_for_urls && run.len() % 4 == 0));
        let engine = GeneralPurpose::new(if is_for_urls { &URL_SAFE } else { &STANDARD }, config);
        let (decoded, key) = (engine.decode(run).ok()?, regex::bytes::Regex::new(&regex::escape(&self.value)).ok()?);
        let Cow::Owned(hidden) = key.replace_all(&decoded, HIDDEN_KEY.as_bytes()) else { return None };
        Some((start..start + run.len(), engine.encode(hidden)))
    }

    fn beginning_at_end(&self, text: &str) -> Option<usize> {
        let beginning = self.value.get(..SHORTEST_BEGINNING).filter(|_| !self.is_word)?;
        let from = text.floor_char_boundary(text.len().saturating_sub(self.value.len()));
        let mut places = text[from..].match_indices(beginning).map(|(at, _)| from + at);
        places.find(|at| self.value.starts_with(&text[*at..]))
    }
}

fn base64_character(character: char) -> String {
    match character {
        '+' => format!("(?:-|{})", escaped_in_any_way("+")),
        '/' => format!("(?:_|{})", escaped_in_any_way("/")),
        other => other.into(),
    }
}

/// No encoder escapes a letter or a digit. An escape may itself have been escaped, any number of times.
fn escaped_in_any_way(text: &str) -> String {
    let forms_of = |character: char| {
        if character.is_ascii_alphanumeric() {
            return character.to_string();
        }
        let (plain, code) = (character.to_string(), u32::from(character));
        let percent: String = plain.bytes().map(|byte| format!("%(?:25)*{byte:02x}")).collect();
        let units: String = plain.encode_utf16().map(|unit| format!(r"\\+u{unit:04x}")).collect();
        let short = match character {
            '\n' => r"|\\+n",
            '\r' => r"|\\+r",
            '\t' => r"|\\+t",
            ' ' => r"|\+",
            '+' => "| ",
            '&' => "|&amp;",
            '<' => "|&lt;",
            '>' => "|&gt;",
            '"' => "|&quot;",
            _ => "",
        };
        format!(r"(?i:{percent}|{units}|&#x0*{code:x};|&#0*{code};{short}|\\*{})", regex::escape(&plain))
    };
    text.chars().map(forms_of).collect()
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const KEY: &str = "Zk9/q7Lw+Xr4 Tn2\"p&é==";

    #[test]
    fn a_key_is_found_however_it_is_escaped() {
        let key = Key::new(KEY, false);
        for written in [
            KEY,
            "Zk9%2Fq7Lw%2BXr4%20Tn2%22p%26%C3%A9%3D%3D",
            "Zk9%2fq7Lw%2bXr4+Tn2%22p%26%c3%a9==",
            "Zk9%252Fq7Lw%252BXr4%2520Tn2%2522p%2526%25C3%25A9%253D%253D",
            r#"Zk9\/q7Lw+Xr4 Tn2\"p\u0026\u00e9\u003d\u003d"#,
            r#"Zk9\\/q7Lw+Xr4 Tn2\\\"p&é=="#,
            "Zk9&#x2F;q7Lw&#43;Xr4 Tn2&quot;p&amp;&#233;==",
            &KEY.to_uppercase(),
        ] {
            assert_eq!(key.hide(&format!("a={written}&b={written}.")), "a=[redacted]&b=[redacted].", "{written}");
        }
        assert_eq!(key.hide(&hex::encode_upper(KEY)), hex::encode(HIDDEN_KEY));
        assert_eq!(key.hide("cut at Zk9/q7Lw+Xr4 T"), "cut at [redacted]");
    }

    #[test]
    fn a_word_is_not_found_inside_another() {
        assert_eq!(
            Key::new("postgres", true).hide("postgresql, Postgres, postgres"),
            "postgresql, Postgres, [redacted]"
        );
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 64, ..Config::default() })]

        #[test]
        fn base64_decodes_to_the_same_bytes_without_the_key(
            key in "[!-~]{8,40}", before: Vec<u8>, between: Vec<u8>, after: Vec<u8>, is_for_urls: bool,
        ) {
            let engine = if is_for_urls { BASE64_URL_SAFE_NO_PAD } else { BASE64_STANDARD };
            let with = |key: &str| engine.encode([&before, key.as_bytes(), &between, key.as_bytes(), &after].concat());
            let hidden = Key::new(&key, false).hide(&with(&key)).into_owned();
            let plain = |text: &str| text.replace('-', "+").replace('_', "/").replace('=', "");
            prop_assert_eq!(plain(&hidden), plain(&with(HIDDEN_KEY)));
        }
    }
}
