//! The scripts that can be called by name: `scripts.<path>.<Function>` and `agents.<assistant>.<path>.<Function>`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use yao_compile::{Compiler, Graph, ModuleId, Packages, Script};
use yao_types::{Diagnostic, Error, Result, did_you_mean, unknown_name};

use crate::reader::{Found, Reader};

/// Scripts are keyed in lower case: only a function's name is case-sensitive.
#[derive(Debug, Default)]
pub struct Library {
    scripts: BTreeMap<String, Result<Entry, Diagnostic>>,
    last_good: OnceLock<BTreeMap<String, Entry>>,
    packages: OnceLock<Option<u64>>,
}

#[derive(Debug, Clone)]
struct Entry {
    script: Script,
    names: HashSet<String>,
}

impl Library {
    pub(crate) fn new(graph: &Arc<Graph>, scripts: Vec<(String, ModuleId)>) -> Self {
        let scripts = scripts.into_iter().map(|(id, entry)| {
            let script = Script { graph: graph.clone(), entry };
            let names = script.names().into_iter().map(String::from).collect();
            (id.to_lowercase(), script.errors().into_iter().next().map_or(Ok(Entry { script, names }), Err))
        });
        Self { scripts: scripts.collect(), ..Self::default() }
    }

    /// Whether `name` is of a kind that the app's own scripts answer to.
    pub fn owns(name: &str) -> bool {
        name.split_once('.')
            .is_some_and(|(kind, _)| ["scripts", "agents"].iter().any(|own| kind.eq_ignore_ascii_case(own)))
    }

    /// The script and the function that `name` stands for.
    pub fn process(&self, name: &str) -> Result<(Script, String)> {
        let fail = |cause: String| Error::config(format!("cannot call the process {name:?}: {cause}"));
        let Some((id, function)) = name.rsplit_once('.').filter(|_| Self::owns(name)) else {
            return Err(fail("yao-agent has only scripts.*, agents.* and text.ExtractJSON".into()));
        };
        let id = id.to_lowercase();
        let entry = match self.entry(&id) {
            Some(entry) => entry.map_err(|problem| fail(problem.to_string()))?,
            None => return Err(fail(unknown_name("script", &id, self.scripts.keys().map(String::as_str)))),
        };
        if !entry.names.contains(function) {
            let hint = did_you_mean(function, entry.names.iter().map(String::as_str));
            return Err(fail(format!("{} has no function {function:?}{hint}", entry.script.module().name)));
        }
        Ok((entry.script.clone(), function.to_owned()))
    }

    /// Why the script of the process `name` does not load, even if its last good version is in use.
    pub fn load_error(&self, name: &str) -> Option<&Diagnostic> {
        self.scripts.get(&name.rsplit_once('.')?.0.to_lowercase())?.as_ref().err()
    }

    /// A digest of the packages that any of its scripts imports.
    pub fn packages(&self) -> Option<u64> {
        let digests = self.scripts.values().flatten().filter_map(|entry| entry.script.packages().digest);
        *self.packages.get_or_init(|| Packages::digest(digests))
    }

    fn entry(&self, id: &str) -> Option<Result<&Entry, &Diagnostic>> {
        let last_good = self.last_good.get().and_then(|scripts| scripts.get(id));
        Some(self.scripts.get(id)?.as_ref().or_else(|problem| last_good.ok_or(problem)))
    }

    pub(crate) fn keep_last_good(&self, previous: &Self) {
        let broken = self.scripts.iter().filter(|(_, entry)| entry.is_err());
        self.last_good.get_or_init(|| {
            broken.filter_map(|(id, _)| Some((id.clone(), previous.entry(id)?.ok()?.clone()))).collect()
        });
    }
}

/// The scripts below `folder`. Where there are both, the TypeScript file is the source of the JavaScript one.
pub fn script_files(reader: &mut Reader, folder: &Path) -> Vec<Found> {
    let files = reader.files(folder, &[".js", ".ts"]).into_iter();
    let by_name: BTreeMap<_, _> = files.map(|file| (file.dotted(), file)).collect();
    by_name.into_iter().filter(|(name, _)| !name.ends_with(".d")).map(|(_, file)| file).collect()
}

/// The name of the module that `file` tests, if it is a test.
pub fn tested_module(file: &Found) -> Option<String> {
    file.dotted().strip_suffix("_test").map(String::from)
}

/// Compiles the shared scripts below `folder`, and names each below `prefix`.
pub fn add_scripts(
    reader: &mut Reader,
    compiler: &mut Compiler,
    folder: &Path,
    prefix: &str,
) -> Vec<(String, ModuleId)> {
    let files = script_files(reader, folder).into_iter().filter(|file| tested_module(file).is_none());
    files.map(|file| (format!("{prefix}.{}", file.dotted()), compiler.add_file(&file.path))).collect()
}
