//! The variables in an MCP server's file: ours, `$ENV.NAME`, and those of other clients, such as `${NAME}`.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use yao_types::Secret;

use crate::document::Document;
use crate::env;
use crate::reader::Reader;

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    env::pattern(concat!(
        r"\$\{(?:env:)?(?<name>[A-Za-z_][A-Za-z0-9_]*)(?::-(?<default>[^}]*))?\}",
        r"|\$ENV\.(?<ours>[A-Za-z0-9_]+)|\$\{input:[^}]*\}",
    ))
});

pub struct Variables<'a, 'r> {
    pub reader: &'a mut Reader<'r>,
    pub file: &'a Document,
}

impl Variables<'_, '_> {
    /// `None`, with a warning, if a variable is not set. Spaces may matter, so only the variables are touched.
    pub fn fill(&mut self, value: &str, pointer: &str) -> Option<String> {
        let value = if env::reference(value).is_some() { value.trim() } else { value };
        let mut is_complete = true;
        let filled = VARIABLE.replace_all(value, |found: &Captures| {
            let filling = self.lookup(found).or_else(|| self.report(found, pointer));
            is_complete &= filling.is_some();
            filling.unwrap_or_default()
        });
        is_complete.then(|| filled.into_owned())
    }

    /// Like [`Self::fill`], for a setting that counts as absent when it is empty.
    pub fn setting(&mut self, value: Option<&str>, pointer: &str) -> Option<String> {
        self.fill(value?, pointer).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// An argument may be a script with variables of its own, so within a longer text what is not set stays as written.
    pub fn fill_argument(&mut self, value: &str, pointer: &str, child_has: impl Fn(&str) -> bool) -> String {
        let is_for_child = |found: &Captures| found.name("name").is_some_and(|name| child_has(name.as_str()));
        if VARIABLE.captures(value).is_some_and(|found| &found[0] == value.trim() && !is_for_child(&found)) {
            return self.fill(value, pointer).unwrap_or_default();
        }
        let filled = VARIABLE.replace_all(value, |found: &Captures| {
            let filling = match self.lookup(found) {
                _ if found.name("ours").is_some() => None,
                None if !is_for_child(found) => self.report(found, pointer),
                filling => filling,
            };
            filling.unwrap_or_else(|| found[0].to_owned())
        });
        filled.into_owned()
    }

    /// The value of each variable in `value`.
    pub fn secrets_in(&self, value: &str) -> Vec<Secret> {
        VARIABLE
            .captures_iter(value)
            .filter_map(|found| self.reader.env.filled(name(&found)?))
            .map(Secret::new)
            .collect()
    }

    fn lookup(&self, found: &Captures) -> Option<String> {
        let default = found.name("default").map(|default| default.as_str());
        self.reader.env.filled(name(found)?).or(default).map(String::from)
    }

    /// Always gives `None`.
    fn report(&mut self, found: &Captures, pointer: &str) -> Option<String> {
        let asks = || format!("nothing here can ask for {}; put the value in .env and write ${{NAME}}", &found[0]);
        self.reader.warn(self.file.place(pointer), name(found).map_or_else(asks, env::unset));
        None
    }
}

fn name<'a>(found: &Captures<'a>) -> Option<&'a str> {
    found.name("name").or(found.name("ours")).map(|name| name.as_str())
}
