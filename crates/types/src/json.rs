//! Reading JSON: so that an error names its field, from the middle of a text, and in spite of half an emoji.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};

/// Openings that [`embedded`] tries, so that a text full of brackets costs linear time.
const OPENINGS_TRIED: usize = 64;

/// Parses `text`. An error reads ``field `messages[0].role`: invalid type…``.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    // Tracking the path costs time, so only a failure pays for it.
    serde_json::from_str(text).map_err(|first| {
        match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) {
            Err(error) if error.inner().is_data() => describe(error),
            _ => first.to_string(),
        }
    })
}

/// For JSON that this program wrote. That may hold input of the greatest depth, inside a few levels of its own.
pub fn parse_own<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader)
}

/// Like [`parse`], for a value that is already parsed.
pub fn convert<'a, T: Deserialize<'a>>(value: &'a serde_json::Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(describe)
}

/// Like [`parse`], and also gives the path of each key that `T` does not know.
pub fn parse_noting_unknown<'a, T: Deserialize<'a>>(text: &'a str) -> Result<(T, Vec<String>), String> {
    let mut unknown = Vec::new();
    let note = |path: serde_ignored::Path| unknown.push(path.to_string().replace(".?", "").replace("?.", ""));
    match serde_ignored::deserialize(&mut serde_json::Deserializer::from_str(text), note) {
        Ok(value) => Ok((value, unknown)),
        Err(_) => parse(text).map(|value| (value, Vec::new())),
    }
}

/// The JSON value that begins at each opening bracket of a text, where there is one.
pub fn embedded(text: &str) -> impl Iterator<Item = serde_json::Value> {
    let openings = text.match_indices(['{', '[']).take(OPENINGS_TRIED);
    openings.filter_map(|(at, _)| serde_json::Deserializer::from_str(&text[at..]).into_iter().next()?.ok())
}

/// The length of a value's JSON, which is not kept.
pub fn length(value: &impl serde::Serialize) -> usize {
    struct Count(usize);

    impl std::io::Write for Count {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let mut count = Count(0);
    serde_json::to_writer(&mut count, value).map_or(0, |()| count.0)
}

/// About how many values and keys a JSON text holds, found without parsing it.
pub fn count_values(mut json: &[u8]) -> u64 {
    let mut count = 1;
    while let Some((byte, rest)) = json.split_first() {
        json = if *byte == b'"' { after_string(rest) } else { rest };
        count += u64::from(matches!(byte, b',' | b':' | b'[' | b'{'));
    }
    count
}

/// What follows the closing quote of the string that `json` is within.
fn after_string(mut json: &[u8]) -> &[u8] {
    while let Some(at) = memchr::memchr2(b'"', b'\\', json) {
        if json[at] == b'"' {
            return &json[at + 1..];
        }
        json = json.get(at + 2..).unwrap_or_default();
    }
    &[]
}

/// Replaces each escape of half a surrogate pair, as cutting an emoji leaves, with that of U+FFFD.
///
/// JavaScript and Python write such escapes, and `serde_json` refuses them. A text that has none is borrowed.
pub fn well_formed(json: &str) -> Cow<'_, str> {
    const ESCAPE: usize = r"\ufffd".len();
    let (bytes, mut fixed, mut from) = (json.as_bytes(), Cow::Borrowed(json), 0);
    if memchr::memchr(b'\\', bytes).is_none() || (!json.contains(r"\ud") && !json.contains(r"\uD")) {
        return fixed;
    }
    while let Some(at) = json.get(from..).and_then(|rest| rest.find('\\')).map(|found| from + found) {
        from = match (escaped_unit(bytes, at), escaped_unit(bytes, at + ESCAPE)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 2 * ESCAPE,
            (Some(0xD800..=0xDFFF), _) => {
                fixed.to_mut().replace_range(at..at + ESCAPE, r"\ufffd");
                at + ESCAPE
            }
            _ if bytes.get(at + 1) == Some(&b'\\') => at + 2,
            _ => at + 1,
        };
    }
    fixed
}

/// The UTF-16 unit of the `\uXXXX` that begins at `at`.
fn escaped_unit(json: &[u8], at: usize) -> Option<u32> {
    let digits = json.get(at..at + 6)?.strip_prefix(br"\u")?;
    digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)?))
}

fn describe(error: serde_path_to_error::Error<serde_json::Error>) -> String {
    let inner = error.inner();
    let cause = inner.to_string();
    let cause = cause.trim_end_matches(&format!(" at line {} column {}", inner.line(), inner.column()));
    let cause = [
        ("f64", "a number"),
        ("u64", "a whole number, 0 or more"),
        ("usize", "a whole number, 0 or more"),
        ("i64", "a whole number"),
        ("a sequence", "a list"),
        ("a map", "an object"),
    ]
    .into_iter()
    .find_map(|(rust, plain)| Some(format!("{}expected {plain}", cause.strip_suffix(&format!("expected {rust}"))?)))
    .unwrap_or_else(|| cause.to_owned());
    match error.path().to_string().as_str() {
        "." => cause,
        path => format!("field `{path}`: {cause}"),
    }
}

/// For `deserialize_with`: `null` counts as absent.
pub fn null_as_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Ways to write a piece of a JSON string, and the UTF-16 units that each stands for.
    const PIECES: &[(&str, &[u16])] = &[
        (r"\ud83d", &[0xD83D]),
        (r"\uDBFF", &[0xDBFF]),
        (r"\ude00", &[0xDE00]),
        (r"\uDC00", &[0xDC00]),
        (r"\ud7ff", &[0xD7FF]),
        (r"\\", &[0x5C]),
        (r"\n", &[0x0A]),
        ("ud83d", &[0x75, 0x64, 0x38, 0x33, 0x64]),
        ("🍵", &[0xD83C, 0xDF75]),
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_string_reads_as_its_units_would_with_lone_halves_replaced(pieces in prop::collection::vec(select(PIECES), 0..12)) {
            let json = format!("\"{}\"", pieces.iter().map(|(written, _)| *written).collect::<String>());
            let units: Vec<u16> = pieces.iter().flat_map(|(_, units)| units.iter().copied()).collect();
            let fixed = well_formed(&json);
            prop_assert_eq!(parse::<String>(&fixed), Ok(String::from_utf16_lossy(&units)));
            prop_assert_eq!(matches!(fixed, Cow::Borrowed(_)), String::from_utf16(&units).is_ok());
        }
    }

    #[test]
    fn values_are_counted_and_what_strings_hold_is_not() {
        assert_eq!(count_values(br#"{"a": [1, 2], "b,:[{\"\\": ",,,"}"#), 7);
        assert_eq!(count_values(br#"["cut \"#), 2);
    }

    #[test]
    fn what_is_no_escape_stays_as_it_is() {
        for json in [r"\ud8", r"\ud8é\é\", r"\udxyz"] {
            assert_eq!(well_formed(json), json);
        }
    }
}
