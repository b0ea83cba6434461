//! The process's environment, over the app's `.env`.
//!
//! dotenvy would read the file, but it rejects what Yao takes (spaces, apostrophes and backslashes in a bare value),
//! gives no line, and puts the value in its errors.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};
use yao_types::{Diagnostic, Place};

const FILE: &str = ".env";

#[derive(Clone, Default)]
pub struct Env(Arc<BTreeMap<String, String>>);

impl Env {
    pub(crate) fn load(root: &Path, problems: &mut Vec<Diagnostic>) -> Self {
        let real =
            std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        // A Python environment is often a folder of this name.
        let text =
            if root.join(FILE).is_file() { yao_compile::text::read(root, FILE.as_ref()) } else { Ok(String::new()) };
        let text = text.map_err(|problem| problems.push(problem)).unwrap_or_default();
        Self::parse(&text, real.collect(), problems)
    }

    pub(crate) fn parse(text: &str, real: BTreeMap<String, String>, problems: &mut Vec<Diagnostic>) -> Self {
        let mut variables = real.clone();
        let mut offset = 0;
        while let Some(line) = text.get(offset..).and_then(|rest| rest.lines().next()) {
            let start = offset + (line.len() - line.trim_start().len());
            offset += line.len() + 1;
            if line.trim().is_empty() || line.trim_start().starts_with('#') {
                continue;
            }
            match assignment(&text[start..], &variables) {
                Ok((name, value, length)) => {
                    offset = start + length + 1;
                    variables.insert(name.to_owned(), real.get(name).cloned().unwrap_or(value));
                }
                Err(message) => problems.push(Diagnostic::error(Place::at_offset(FILE, text, start), message)),
            }
        }
        Self(Arc::new(variables))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value without stray spaces, unless that leaves nothing.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !value.is_empty())
    }
}

impl std::fmt::Debug for Env {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_set().entries(self.0.keys()).finish()
    }
}

/// The `NAME` of a value that is `$ENV.NAME` and nothing else.
pub fn reference(value: &str) -> Option<&str> {
    value.trim().strip_prefix("$ENV.").filter(|name| is_name(name))
}

pub fn unset(name: &str) -> String {
    format!("the variable {name} is not set, in the environment or in .env")
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A pattern that is part of this program.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// The name and value that `text` starts with, and their length in it.
fn assignment<'a>(text: &'a str, known: &BTreeMap<String, String>) -> Result<(&'a str, String, usize), &'static str> {
    static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\A(?:export[ \t]+)?(?<name>[A-Za-z_][A-Za-z0-9_.-]*)[ \t\xA0]*=",
            r#"(?:[ \t\xA0]*(?:"(?<double>(?s:\\.|[^"\\])*)"|'(?<single>[^']*)')[ \t\xA0]*(?:#.*)?"#,
            r"|(?<bare>.*?)(?:[ \t]#.*)?)(?m:$)",
        ))
    });
    let found = ASSIGNMENT.captures(text).ok_or("expected NAME=value")?;
    let part = |name| found.name(name).map(|part| part.as_str());
    let value = match (part("double"), part("single"), part("bare").unwrap_or_default().trim()) {
        (Some(double), ..) => interpolate(double, true, known),
        (_, Some(single), _) => single.to_owned(),
        (.., bare) if bare.starts_with(['"', '\'']) => {
            return Err("this value's quote is not closed, or text follows it");
        }
        (.., bare) if bare.starts_with(['“', '‘']) => {
            return Err("this value is in curly quotes; use straight ones");
        }
        (.., bare) => interpolate(bare, false, known),
    };
    Ok((part("name").unwrap_or_default(), value, found[0].len()))
}

/// Fills in `${NAME}`. A bare `$NAME` is filled in only if it is set, since passwords have dollars too.
fn interpolate(text: &str, quoted: bool, known: &BTreeMap<String, String>) -> String {
    static SPECIAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\.|\$\{([A-Za-z0-9_]+)\}|\$([A-Za-z][A-Za-z0-9_]*)"));
    let replace = |found: &Captures| match (&found[0], found.get(1), found.get(2)) {
        (_, Some(name), _) => known.get(name.as_str()).cloned().unwrap_or_default(),
        (written, _, Some(name)) => known.get(name.as_str()).map_or(written, String::as_str).to_owned(),
        (r"\$", ..) => "$".to_owned(),
        (r"\n", ..) if quoted => "\n".to_owned(),
        (escape @ (r#"\""# | r"\\"), ..) if quoted => escape[1..].to_owned(),
        (written, ..) => written.to_owned(),
    };
    SPECIAL.replace_all(text, replace).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> (Env, Vec<String>) {
        let mut problems = Vec::new();
        let env = Env::parse(text, [("REAL".into(), "real".into())].into(), &mut problems);
        (env, problems.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn values_are_read_as_people_write_them() {
        let cases = [
            ("  export A = it's two words  # note", "it's two words"),
            ("A=C:\\new\\dir#1", "C:\\new\\dir#1"),
            ("A= # note", ""),
            ("A=\"one\\n\\\"two\\\" # \nB=three\" # note", "one\n\"two\" # \nB=three"),
            ("A='${REAL}'", "${REAL}"),
            ("REAL=file\n\n# note\nA=${REAL}-$REAL-${NONE}-pa$$word", "real-real--pa$$word"),
            ("A=1\nA=2\n", "2"),
        ];
        for (text, value) in cases {
            let (env, problems) = parse(text);
            assert_eq!((env.get("A"), problems), (Some(value), vec![]), "{text}");
        }
    }

    #[test]
    fn each_bad_line_is_reported_without_its_value() {
        let (_, problems) = parse("A=1\n  sk-secret\nB=\"sk-secret\n");
        assert_eq!(
            problems,
            [".env:2:3: expected NAME=value", ".env:3:1: this value's quote is not closed, or text follows it"]
        );
    }
}
