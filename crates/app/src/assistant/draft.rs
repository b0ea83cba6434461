//! Reading an assistant's folder. Its scripts join the compiler here, and are looked at once all are linked.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yao_compile::{Compiler, ModuleId};
use yao_types::{Diagnostic, Place};

use super::package::{drop_empty_values, leniency};
use super::{Package, SHAPE, builtin};
use crate::document::{Document, Syntax, child};
use crate::library::{script_files, tested_module};
use crate::reader::{Purpose, Reader};
use crate::{Locales, Prompt, Settings, prompt};

/// What an assistant of Yao's may hold that has no counterpart here.
const NOT_BUILT: [(&str, &str); 4] =
    [("sandbox.yao", "sandboxes"), ("skills", "skills"), ("pages", "pages"), ("models", "database models")];

pub struct Draft {
    pub id: String,
    pub folder: PathBuf,
    pub built_in: bool,
    /// Its other scripts, by the name that `Process` knows them by.
    pub helpers: Vec<(String, ModuleId)>,
    pub(super) package: Package,
    pub(super) package_file: Document,
    pub(super) prompts: Option<Vec<Prompt>>,
    pub(super) presets: BTreeMap<String, Vec<Prompt>>,
    pub(super) locales: Arc<Locales>,
    pub(super) entry: Option<ModuleId>,
    pub(super) tests: Vec<(String, ModuleId)>,
    pub(super) errors: Vec<Diagnostic>,
}

/// The app's assistants, and the built-in ones that it does not replace.
pub fn read_all(
    reader: &mut Reader,
    compiler: &mut Compiler,
    locales: &Arc<Locales>,
    settings: &Settings,
) -> Vec<Draft> {
    let (mut drafts, mut ids) = (Vec::new(), HashSet::new());
    for found in reader.folders(Path::new("assistants")) {
        let Some(package) = reader.find(&found.path, &["package.yao"]) else {
            warn_if_meant_as_assistant(reader, &found.path);
            continue;
        };
        if !ids.insert(found.dotted()) {
            reader.error(Place::new(package, 1, 1), format!("another folder has the id {:?} too", found.dotted()));
            continue;
        }
        let count = reader.problems.len();
        let file = reader.document(&package, Syntax::Jsonc);
        let mut draft = Draft::new(reader, found.dotted(), &package, file);
        draft.read_prompts(reader);
        draft.locales = Locales::read(reader, &found.path, Some(locales.clone()));
        draft.add_scripts(reader, compiler);
        draft.warn_of_what_is_not_built(reader);
        drafts.push(Draft { errors: reader.errors_since(count), ..draft });
    }
    drafts.extend(builtin::drafts(reader, compiler, settings).into_iter().filter(|draft| !ids.contains(&draft.id)));
    drafts
}

fn warn_if_meant_as_assistant(reader: &mut Reader, folder: &Path) {
    let has = |path: &Path| reader.root.join(path).is_file();
    let inside_an_assistant = || folder.ancestors().any(|above| has(&above.join("package.yao")));
    let sign = ["prompts.yml", "src/index.ts"].into_iter().map(|name| folder.join(name)).find(|path| has(path));
    if let Some(sign) = sign.filter(|_| !inside_an_assistant()) {
        reader.warn(
            Place::new(sign, 1, 1),
            format!("{} has no package.yao, so it is not an assistant", folder.display()),
        );
    }
}

impl Draft {
    /// A package.yao that cannot be read is stood in for, so that the folder's other problems are found too.
    pub(super) fn new(reader: &mut Reader, id: String, path: &Path, mut file: Option<Document>) -> Self {
        let package: Option<Package> = file.as_mut().and_then(|file| {
            drop_empty_values(&mut file.value);
            reader.decode_file(file, &SHAPE, leniency)
        });
        let package_file = file.filter(|_| package.is_some()).unwrap_or_else(|| Document::empty(path));
        if package.as_ref().is_some_and(|package| package.name.trim().is_empty()) {
            reader.error(package_file.place("/name"), "`name`: this must not be empty");
        }
        Self {
            id,
            folder: path.parent().unwrap_or(path).to_owned(),
            built_in: false,
            helpers: Vec::new(),
            package: package.unwrap_or_default(),
            package_file,
            prompts: None,
            presets: BTreeMap::new(),
            locales: Arc::default(),
            entry: None,
            tests: Vec::new(),
            errors: Vec::new(),
        }
    }

    fn read_prompts(&mut self, reader: &mut Reader) {
        let (folder, file) = (&self.folder, &self.package_file);
        let (inline, inline_presets) = (self.package.prompts.take(), self.package.prompt_presets.take());
        let in_file = prompt::read_default(reader, folder);
        self.presets = prompt::read_presets(reader, folder);
        if in_file.is_some() && inline.as_ref().is_some_and(|entries| !entries.is_empty()) {
            reader.warn(file.place("/prompts"), "`prompts` has no effect beside prompts.yml: move them there");
        }
        if !self.presets.is_empty() && inline_presets.as_ref().is_some_and(|presets| !presets.is_empty()) {
            reader
                .warn(file.place("/prompt_presets"), "`prompt_presets` has no effect beside prompts/: move them there");
        }
        self.prompts =
            in_file.or_else(|| inline.map(|entries| prompt::build(reader, folder, entries, file, "/prompts")));
        if self.presets.is_empty() {
            for (name, entries) in inline_presets.into_iter().flatten() {
                let prompts = prompt::build(reader, folder, entries, file, &child("/prompt_presets", &name));
                self.presets.insert(name, prompts);
            }
        }
    }

    fn add_scripts(&mut self, reader: &mut Reader, compiler: &mut Compiler) {
        for file in script_files(reader, &self.folder.join("src")) {
            match tested_module(&file) {
                Some(module) if reader.purpose == Purpose::Test => {
                    self.tests.push((module, compiler.add_file(&file.path)))
                }
                Some(_) => {}
                None if file.dotted().eq_ignore_ascii_case("index") => self.entry = Some(compiler.add_file(&file.path)),
                None => {
                    self.helpers.push((format!("agents.{}.{}", self.id, file.dotted()), compiler.add_file(&file.path)))
                }
            }
        }
        let Some(source) = self.package.source.take().filter(|source| !source.trim().is_empty()) else { return };
        if self.entry.is_some() {
            reader
                .warn(self.package_file.place("/source"), "`source` has no effect beside src/index.ts: move it there");
        } else {
            self.entry = Some(compiler.add_source(format!("{}#source", self.package_file.path.display()), source));
        }
    }

    fn warn_of_what_is_not_built(&self, reader: &mut Reader) {
        for (name, what) in NOT_BUILT {
            let path = reader.root.join(&self.folder).join(name);
            if path.exists() && !path.join("package.yao").exists() {
                reader.not_built(Place::new(self.folder.join(name), 1, 1), what);
            }
        }
        if let Some(tools) = reader.find(&self.folder, &["tools.yao"]) {
            let advice = "put the server's tools in src/index.ts or mcps/, and the client's in `options.tools`";
            reader.warn(Place::new(tools, 1, 1), format!("tools.yao is not read: {advice}"));
        }
        for (pointer, what) in [("/sandbox", "sandboxes"), ("/kb", "knowledge bases"), ("/db", "database search")] {
            if self.package_file.has(pointer) {
                reader.not_built(self.package_file.place(pointer), what);
            }
        }
    }
}
