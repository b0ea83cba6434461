//! `compilerOptions.paths`, the one part of tsconfig.json that affects a run.
//!
//! The resolver could read the file itself, but then an `extends` that is not installed would fail every import.

use std::path::{Path, PathBuf};

use serde_json::Value;
use yao_types::{Diagnostic, Place};

const FILE: &str = "tsconfig.json";

#[derive(Default)]
pub struct Paths {
    base: PathBuf,
    /// The most specific pattern first.
    patterns: Vec<(String, Vec<String>)>,
}

impl Paths {
    pub fn read(root: &Path) -> Result<Self, Diagnostic> {
        if !root.join(FILE).exists() {
            return Ok(Self::default());
        }
        let text = crate::text::read(root, Path::new(FILE))?;
        let config: Value = jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(|error| {
            Diagnostic::error(Place::at_offset(FILE, &text, error.range().start), error.kind().to_string())
        })?;
        let options = &config["compilerOptions"];
        let strings =
            |list: &Value| list.as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from).collect();
        let patterns = options["paths"].as_object().into_iter().flatten();
        let mut patterns: Vec<_> = patterns.map(|(pattern, targets)| (pattern.clone(), strings(targets))).collect();
        patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
        Ok(Self { base: root.join(options["baseUrl"].as_str().unwrap_or_default()), patterns })
    }

    /// Where `specifier` may be, in the order to try.
    pub fn candidates(&self, specifier: &str) -> Vec<PathBuf> {
        let matched = self.patterns.iter().find_map(|(pattern, targets)| match pattern.split_once('*') {
            Some((head, tail)) => Some((specifier.strip_prefix(head)?.strip_suffix(tail)?, targets)),
            None => (pattern == specifier).then_some(("", targets)),
        });
        let Some((rest, targets)) = matched else { return Vec::new() };
        targets.iter().map(|target| self.base.join(target.replacen('*', rest, 1))).collect()
    }
}
