//! Showing the line that a problem is on, without showing a key.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::env::{pattern, reference};

/// One line of the file at `path`. In a configuration file, each value that may be a key is starred out, letter for letter.
pub fn source_line(root: &Path, path: &Path, number: u32) -> Option<String> {
    if path == Path::new(".env") {
        return None;
    }
    let text = yao_compile::text::read(root, path).ok()?;
    let text = if is_for_keys(path) { hide_headers(&text) } else { text };
    let line = text.lines().nth(number.checked_sub(1)? as usize)?;
    if path.extension().is_some_and(|extension| extension == "ts" || extension == "js") {
        return Some(line.to_owned());
    }
    let line = hide_named_keys(line);
    Some(if is_for_keys(path) { hide_long_words(&line) } else { line })
}

/// agent.yml, search.yml, a connector or an MCP server.
fn is_for_keys(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_settings = path.parent() == Some(Path::new("agent")) && !name.starts_with("prompts.");
    is_settings || name.contains(".conn.") || name.contains(".mcp.")
}

/// Any header may be a key, however short, and its line need not say that it is a header.
fn hide_headers(text: &str) -> String {
    static HEADERS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#""(?i-u:headers)"\s*:\s*\{(?:"(?:\\.|[^"\\])*"|[^}"])*"#));
    static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"("\s*:\s*"(?:Bearer |Basic )?)((?:\\.|[^"\\\n])*)"#));
    let mask = |found: &Captures| match &found[2] {
        variable if reference(variable).is_some() => found[0].to_owned(),
        value => format!("{}{}", &found[1], stars(value)),
    };
    // Written as for curl, in one string or a list of them.
    static MISSHAPEN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"("(?i-u:headers)"\s*:\s*)("(?:\\.|[^"\\\n])*"|\[[^\]]*)"#));
    let mask_lines =
        |found: &Captures| format!("{}{}", &found[1], Vec::from_iter(found[2].split('\n').map(stars)).join("\n"));
    let text = &MISSHAPEN.replace_all(text, mask_lines);
    HEADERS.replace_all(text, |headers: &Captures| VALUE.replace_all(&headers[0], mask).into_owned()).into_owned()
}

fn hide_named_keys(line: &str) -> String {
    static NAMED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"((?i-u:key|secret|token|password)[ "'”]*:[ \t]*)("[^"]*"|'[^']*'|[^,}]*)"#));
    let mask = |found: &Captures| match &found[2] {
        variable if variable.contains("$ENV.") => found[0].to_owned(),
        value => format!("{}{}", &found[1], stars(value)),
    };
    NAMED.replace_all(line, mask).into_owned()
}

/// A key may stand under any name, or none: in a list, an address or an argument. Names, variables and plain words stay.
fn hide_long_words(line: &str) -> String {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?<kept>[A-Za-z_]+(?:["'”][ \t]*:|:(?:[ \t\xA0]|$))|\$ENV\.[A-Za-z0-9_]+)|[^ \t"'“”,{}\[\]]{8,}"#)
    });
    let is_plain =
        |word: &str| word.len() < 16 && word.chars().all(|letter| letter.is_alphabetic() || "./-_".contains(letter));
    let mask = |found: &Captures| match &found[0] {
        word if found.name("kept").is_some() || is_plain(word) => word.to_owned(),
        word => stars(word),
    };
    WORD.replace_all(line, mask).into_owned()
}

fn stars(text: &str) -> String {
    "*".repeat(text.chars().count())
}
