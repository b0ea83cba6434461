//! Showing the line that a problem is on, without showing a key.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::env::pattern;

/// One line of the file at `path`. In a configuration file, each value that may be a key is starred out, letter for letter.
pub fn source_line(root: &Path, path: &Path, number: u32) -> Option<String> {
    static SECRET: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"((?i-u:key|secret|token|password)[ "'”]*:[ \t]*)("[^"]*"|'[^']*'|[^,}]*)"#));
    if path == Path::new(".env") {
        return None;
    }
    let text = crate::read_text(root, path).ok()?;
    let line = text.lines().nth(number.checked_sub(1)? as usize)?;
    if path.extension().is_some_and(|extension| extension == "ts" || extension == "js") {
        return Some(line.to_owned());
    }
    let mask = |found: &Captures| match &found[2] {
        variable if variable.contains("$ENV.") => found[0].to_owned(),
        value => format!("{}{}", &found[1], "*".repeat(value.chars().count())),
    };
    Some(SECRET.replace_all(line, mask).into_owned())
}
