//! Help with a misspelt name.

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace(['_', '-'], "");
    let name = fold(name);
    let allowed = (name.chars().count() / 3).clamp(1, 3);
    let distances =
        known.into_iter().map(|candidate| (strsim::damerau_levenshtein(&name, &fold(candidate)), candidate));
    distances.filter(|(distance, _)| *distance <= allowed).min().map(|(_, candidate)| candidate)
}

/// `; did you mean "…"?`, or nothing.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map(|candidate| format!("; did you mean {candidate:?}?")).unwrap_or_default()
}

/// Says that there is no such `thing`, and which there are.
pub fn unknown_name<'a>(thing: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    if known.is_empty() {
        return format!("unknown {thing} {name:?} (there are none)");
    }
    format!("unknown {thing} {name:?} (known: {}){}", known.join(", "), did_you_mean(name, known.iter().copied()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_close_names_are_suggested() {
        let known = ["temperature", "max_tokens", "messages"];
        assert_eq!(nearest("temprature", known), Some("temperature"));
        assert_eq!(nearest("maxTokens", known), Some("max_tokens"));
        assert_eq!(nearest("colour", known), None);
    }
}
