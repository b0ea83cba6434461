//! `compilerOptions.paths` and `baseUrl`, the only parts of tsconfig.json that affect a run.
//!
//! The resolver could read the file itself, but then an `extends` that is not installed would fail every import.

use std::path::{Path, PathBuf};

use serde_json::Value;
use yao_types::{Diagnostic, Place};

const FILE: &str = "tsconfig.json";

#[derive(Default)]
pub struct Paths {
    base_url: Option<PathBuf>,
    /// The folder of the file that has the patterns.
    declared_in: PathBuf,
    /// The most specific pattern first.
    patterns: Vec<(String, Vec<String>)>,
}

impl Paths {
    pub fn read(root: &Path) -> Result<Self, Diagnostic> {
        let mut paths = Self::default();
        if root.join(FILE).exists() {
            paths.apply(root, Path::new(FILE), &mut Vec::new())?;
        }
        Ok(paths)
    }

    pub fn base_url(&self) -> Option<&Path> {
        self.base_url.as_deref()
    }

    /// Where `specifier` may be, in the order to try.
    pub fn candidates(&self, specifier: &str) -> Vec<PathBuf> {
        let matched = self.patterns.iter().find_map(|(pattern, targets)| match pattern.split_once('*') {
            Some((head, tail)) => Some((specifier.strip_prefix(head)?.strip_suffix(tail)?, targets)),
            None => (pattern == specifier).then_some(("", targets)),
        });
        let Some((rest, targets)) = matched else { return Vec::new() };
        let base = self.base_url().unwrap_or(&self.declared_in);
        targets.iter().map(|target| base.join(target.replacen('*', rest, 1))).collect()
    }

    /// Takes the settings of the files that `file` extends, and then its own. `seen` ends a cycle.
    fn apply(&mut self, root: &Path, file: &Path, seen: &mut Vec<PathBuf>) -> Result<(), Diagnostic> {
        seen.push(file.to_owned());
        let text = crate::text::read(root, file)?;
        let config: Value = jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(|error| {
            Diagnostic::error(Place::at_offset(file, &text, error.range().start), error.kind().to_string())
        })?;
        let mut folder = root.join(file);
        folder.pop();

        for name in strings(&config["extends"]) {
            if let Some(parent) = extended(root, &folder, &name).filter(|parent| !seen.contains(parent)) {
                self.apply(root, &parent, seen)?;
            }
        }
        let options = &config["compilerOptions"];
        if let Some(base_url) = options["baseUrl"].as_str() {
            self.base_url = Some(folder.join(base_url));
        }
        if let Some(paths) = options["paths"].as_object() {
            self.patterns = paths.iter().map(|(pattern, targets)| (pattern.clone(), strings(targets))).collect();
            self.patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
            self.declared_in = folder;
        }
        Ok(())
    }
}

/// The file that an `extends` names, as a path below `root`, if the app has it.
fn extended(root: &Path, folder: &Path, name: &str) -> Option<PathBuf> {
    let base = if name.starts_with('.') { folder.to_owned() } else { root.join("node_modules") };
    let forms = [base.join(name), base.join(format!("{name}.json")), base.join(name).join(FILE)];
    let real = forms.iter().find(|path| path.is_file())?.canonicalize().ok()?;
    real.strip_prefix(root).ok().map(Path::to_owned)
}

/// One string, or a list of them.
fn strings(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).map(String::from).collect()
}
