//! The `redact` list of agent.yml or of a package.yao. A slip here would let something through, so each is an error.

use schemars::JsonSchema;
use serde::Deserialize;
use yao_redact::{Pattern, Redaction, Rule};
use yao_types::nearest;

use crate::document::{Document, child};
use crate::env;
use crate::reader::Reader;

const MOST_RULES: usize = 200;

/// Replaces whatever a pattern matches.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with a `pattern`")]
pub struct RedactRule {
    /// A regular expression, with no look-around and no back-references.
    pattern: String,
    /// The text that takes the place of each match. The default is `[redacted]`.
    with: Option<String>,
    /// Where the rule applies. The default is all three.
    #[serde(rename = "in")]
    places: Option<Vec<Where>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Where {
    Input,
    Output,
    Tools,
}

pub fn resolve(reader: &mut Reader, file: &Document, written: &[RedactRule]) -> Redaction {
    refuse_stray_list(reader, file, "redact", &["pattern"]);
    let rules = written.iter().enumerate().filter_map(|(index, rule)| read_rule(reader, file, index, rule));
    let rules: Vec<_> = rules.take(MOST_RULES + 1).collect();
    let too_many = || Err(format!("it has more than {MOST_RULES} rules; join some with |"));
    let redaction = if rules.len() > MOST_RULES { too_many() } else { Redaction::new(&rules) };
    redaction.map_err(|cause| reader.error(file.place("/redact"), format!("`redact`: {cause}"))).unwrap_or_default()
}

fn read_rule(reader: &mut Reader, file: &Document, index: usize, rule: &RedactRule) -> Option<Rule> {
    let place = |key: &str| file.place(&child(&child("/redact", index), key));
    let with = rule.with.clone().unwrap_or_else(|| "[redacted]".into());
    if ["$1", "$&", "${"].iter().any(|reference| with.contains(reference)) {
        reader.warn(place("with"), format!("`redact.{index}.with` is used as it stands: it cannot refer to a group"));
    }
    let places = [Where::Input, Where::Output, Where::Tools]
        .map(|place| rule.places.as_ref().is_none_or(|listed| listed.contains(&place)));
    if !places.contains(&true) {
        reader.error(place("in"), format!("`redact.{index}.in`: it is empty; list input, output or tools"));
    }
    if [r"\\d", r"\\b", r"\\w", r"\\s"].iter().any(|doubled| rule.pattern.contains(doubled)) {
        let message = "has two backslashes, which match one in the text; in YAML's single quotes write one, as in \\d";
        reader.warn(place("pattern"), format!("`redact.{index}.pattern` {message}"));
    }
    let flags = rule.pattern.strip_prefix('/').and_then(|rest| rest.rsplit_once('/')).map(|(_, flags)| flags);
    let pattern = if flags.is_some_and(|flags| flags.chars().all(|flag| "gimsu".contains(flag))) {
        Err("write it with no slashes around it, and (?i) in front to ignore case; \\/ is a slash to match".into())
    } else if let Some(name) = env::reference(&rule.pattern) {
        reader.env.filled(name).ok_or_else(|| env::unset(name)).and_then(Pattern::parse)
    } else {
        Pattern::parse(&rule.pattern)
    };
    let pattern = pattern.map_err(|cause| reader.error(place("pattern"), format!("`redact.{index}.pattern`: {cause}")));
    Some(Rule { pattern: pattern.ok()?, with, places })
}

/// A list of rules under a misspelt `name`, or indented into another block, would only be warned of. Its first item has
/// all of `signs`.
pub fn refuse_stray_list(reader: &mut Reader, file: &Document, name: &str, signs: &[&str]) {
    let top = file.value.as_object().into_iter().flatten();
    let inner = top.clone().flat_map(|(block, value)| {
        let keys = value.as_object().into_iter().flatten().filter(|(key, _)| *key == name);
        keys.map(move |(key, value)| (child(&child("", block), key), key, value))
    });
    let strangers = top
        .filter(|(key, _)| *key != name && nearest(key, [name]).is_some())
        .map(|(key, value)| (child("", key), key, value));
    for (pointer, key, value) in strangers.chain(inner) {
        if signs.iter().all(|sign| value[0].get(sign).is_some()) {
            let message = format!("`{key}` would have no effect here; write `{name}`, at the top level");
            reader.error(file.place(&pointer), message);
        }
    }
}
