//! Reading JSON: so that an error names its field, and from the middle of a text.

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
