//! Formatted text, in the pieces that `formatToParts` gives.

use std::fmt;

use serde::Serialize;

pub const LITERAL: &str = "literal";

#[derive(Clone, Serialize)]
pub struct Part {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub value: String,
    /// Which end of a range it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<&'static str>,
}

#[derive(Clone, Default, Serialize)]
pub struct Parts(pub Vec<Part>);

impl Parts {
    pub fn of(kind: &'static str, value: &str) -> Self {
        let mut parts = Self::default();
        parts.push(kind, value);
        parts
    }

    /// Fills a pattern's `{0}` and `{1}`. Its own words are of the given kind, and the spaces around them are literal.
    pub fn fill(pattern: &str, kind: &'static str, places: &[&Parts]) -> Self {
        let mut parts = Self::default();
        let mut pieces = pattern.split('{');
        parts.push_trimmed(kind, pieces.next().unwrap_or_default());
        for (place, text) in pieces.filter_map(|piece| piece.split_once('}')) {
            if let Some(place) = place.parse().ok().and_then(|at: usize| places.get(at)) {
                parts.extend(place);
            }
            parts.push_trimmed(kind, text);
        }
        parts
    }

    /// Adds to the last part, if that is of the same kind.
    pub fn push(&mut self, kind: &'static str, value: &str) {
        self.push_from(None, kind, value);
    }

    pub fn push_from(&mut self, source: Option<&'static str>, kind: &'static str, value: &str) {
        match self.0.last_mut() {
            _ if value.is_empty() => {}
            Some(last) if (last.kind, last.source) == (kind, source) => last.value += value,
            _ => self.0.push(Part { kind, value: value.into(), source }),
        }
    }

    pub fn push_trimmed(&mut self, kind: &'static str, text: &str) {
        let rest = text.trim_start_matches(is_spacing);
        let words = rest.trim_end_matches(is_spacing);
        self.push(LITERAL, &text[..text.len() - rest.len()]);
        self.push(kind, words);
        self.push(LITERAL, &rest[words.len()..]);
    }

    pub fn extend(&mut self, other: &Parts) {
        for part in &other.0 {
            self.push_from(part.source, part.kind, &part.value);
        }
    }

    pub fn joined(&self) -> String {
        self.0.iter().map(|part| part.value.as_str()).collect()
    }
}

/// White space, and the marks that set the direction of text.
pub fn is_spacing(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{61c}')
}

/// Takes down what an ICU4X formatter writes.
pub struct Writer {
    pub parts: Parts,
    kind: &'static str,
}

impl Default for Writer {
    fn default() -> Self {
        Self { parts: Parts::default(), kind: LITERAL }
    }
}

impl fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.parts.push(self.kind, text);
        Ok(())
    }
}

impl writeable::PartsWrite for Writer {
    type SubPartsWrite = Self;

    fn with_part(&mut self, part: writeable::Part, mut write: impl FnMut(&mut Self) -> fmt::Result) -> fmt::Result {
        let outer = self.kind;
        self.kind = match (outer, part.value) {
            (LITERAL, kind) => kind,
            ("second", "decimal") => LITERAL,
            ("second", "fraction") => "fractionalSecond",
            _ => outer,
        };
        write(self)?;
        self.kind = outer;
        Ok(())
    }
}
