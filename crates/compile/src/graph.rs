//! Compiled modules and the imports between them.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use yao_types::{Diagnostic, Place};

use crate::outline::{EXPORTED_HOOKS, HOOKS, Mention, Outline, TOOL};
use crate::packages::Packages;
use crate::runtime::{RUNTIME, is_runtime};
use crate::source_map::SourceMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModuleId(pub u32);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Module(ModuleId),
    /// `@yao/runtime`, `zod`, `node:…`, or `empty` for a module that has nothing to do here.
    Builtin(String),
    /// For a module of Node's that is not provided, and that a package imports for a feature that may never be used.
    /// It loads, and its functions throw.
    StandIn,
    /// An optional import that throws when it is required, and why.
    Missing(String),
}

#[derive(Debug, Default)]
pub struct Module {
    /// The path below the app's folder. Stacks show it as the script's name.
    pub name: String,
    /// One expression: `(function (exports, require, module) { … })`. An app's module ends by setting
    /// `module.local`, a function that gives any top-level binding by its name.
    pub code: String,
    /// What each specifier given to `require` means.
    pub imports: HashMap<String, Target>,
    /// From `node_modules`.
    pub package: bool,
    /// Of a package's module: the same in every version of the app that has this file unchanged.
    pub digest: u64,
    /// Where the engine keeps what it has made of `code`, for its other isolates.
    pub bytecode: OnceLock<Box<[u8]>>,
    /// App code that may change a global or a built-in.
    pub patches_globals: bool,
    pub(crate) source: String,
    pub(crate) map: SourceMap,
    pub(crate) outline: Outline,
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) packages: OnceLock<Packages>,
}

impl Module {
    /// The author's line and column for a position in `code`. All four count from 1.
    pub fn original(&self, line: u32, byte_column: u32) -> Option<(u32, u32)> {
        let place = self.place(self.map.source_offset(&self.code, line, byte_column)?);
        Some((place.line, place.column))
    }

    /// The place of a byte in the author's text.
    pub fn place(&self, offset: usize) -> Place {
        Place::at_offset(&self.name, &self.source, offset)
    }

    /// Whether it was written with `import` or `export`.
    pub fn is_esm(&self) -> bool {
        self.outline.esm
    }

    /// The names of the top-level functions, in the file's order.
    pub fn functions(&self) -> &[String] {
        &self.outline.functions
    }

    /// What the code visibly needs from its app.
    pub fn mentions(&self) -> &[Mention] {
        &self.outline.mentions
    }

    /// What it imports outside any function, in the file's order.
    fn eager_imports(&self) -> impl DoubleEndedIterator<Item = &Target> {
        let eager = self.outline.requires.iter().filter(|require| !require.in_function);
        eager.filter_map(|require| self.imports.get(&require.specifier))
    }

    fn imported(&self, specifier: &str) -> Option<ModuleId> {
        match self.imports.get(specifier)? {
            Target::Module(id) => Some(*id),
            Target::Builtin(_) | Target::StandIn | Target::Missing(_) => None,
        }
    }
}

/// Every script of one version of an app.
#[derive(Debug)]
pub struct Graph {
    id: u64,
    modules: Vec<Module>,
    ids: HashMap<String, ModuleId>,
}

impl Graph {
    pub(crate) fn new(modules: Vec<Module>, ids: HashMap<String, ModuleId>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), modules, ids }
    }

    /// Unique in the process, so that an isolate can key its caches by it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Panics if `id` is from another graph. For an id that a script supplied, use [`Self::get`].
    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[id.0 as usize]
    }

    pub fn get(&self, id: ModuleId) -> Option<&Module> {
        self.modules.get(id.0 as usize)
    }

    pub fn id_of(&self, name: &str) -> Option<ModuleId> {
        self.ids.get(name).copied()
    }

    pub fn by_name(&self, name: &str) -> Option<&Module> {
        self.get(self.id_of(name)?)
    }

    /// The errors and warnings of every file.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.modules.iter().flat_map(|module| &module.problems)
    }

    /// `entry`, and then each module that `edges` leads to, once.
    fn walk<'a, I>(&'a self, entry: ModuleId, edges: impl Fn(&'a Module) -> I) -> Vec<&'a Module>
    where
        I: Iterator<Item = &'a String>,
    {
        let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::from([entry]), vec![entry]);
        while let Some(id) = pending.pop() {
            let module = self.module(id);
            found.push(module);
            let targets = edges(module).filter_map(|specifier| module.imported(specifier));
            pending.extend(targets.filter(|target| seen.insert(*target)));
        }
        found
    }
}

/// Each in the order in which they would load.
#[derive(Default)]
pub struct Libraries<'a> {
    pub packages: Vec<ModuleId>,
    pub builtins: Vec<&'a str>,
}

/// An entry file with all that it imports.
#[derive(Debug, Clone)]
pub struct Script {
    pub graph: Arc<Graph>,
    pub entry: ModuleId,
}

impl Script {
    pub fn module(&self) -> &Module {
        self.graph.module(self.entry)
    }

    /// The entry and every module that it reaches.
    pub fn modules(&self) -> Vec<&Module> {
        self.graph.walk(self.entry, |module| module.imports.keys())
    }

    pub fn packages(&self) -> Packages {
        *self.module().packages.get_or_init(|| Packages {
            digest: Packages::digest(self.modules().iter().filter(|it| it.package).map(|it| it.digest)),
            calls_processes: self.modules().iter().any(|it| it.outline.names_process),
        })
    }

    /// What the app's own files import as they load.
    pub fn libraries(&self) -> Libraries<'_> {
        let (mut found, mut seen) = (Libraries::default(), HashSet::new());
        let mut pending: Vec<_> = self.module().eager_imports().rev().collect();
        while let Some(target) = pending.pop() {
            match target {
                _ if !seen.insert(target) => {}
                Target::Module(id) if self.graph.module(*id).package => found.packages.push(*id),
                Target::Module(id) => pending.extend(self.graph.module(*id).eager_imports().rev()),
                Target::Builtin(name) if name != RUNTIME => found.builtins.push(name),
                Target::Builtin(_) | Target::StandIn | Target::Missing(_) => {}
            }
        }
        found
    }

    /// Why the script cannot run. Empty if it can.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let problems = self.modules().into_iter().flat_map(|module| &module.problems);
        let mut errors: Vec<_> = problems.filter(|problem| problem.severity == yao_types::Severity::Error).collect();
        errors.sort();
        errors.into_iter().cloned().collect()
    }

    /// The names that a caller can reach: the entry's top-level bindings, and its exports.
    pub fn names(&self) -> HashSet<&str> {
        let own = self.module().outline.bindings.iter().map(String::as_str);
        own.chain(self.exports().map(|(_, name)| name)).collect()
    }

    /// The hooks that it has.
    pub fn hooks(&self) -> HashSet<&'static str> {
        let names = self.names();
        let exported = EXPORTED_HOOKS.into_iter().filter(|hook| self.exports().any(|(_, name)| name == *hook));
        HOOKS.into_iter().filter(|hook| names.contains(hook)).chain(exported).collect()
    }

    /// Whether the source of any of its modules has that text.
    pub fn contains(&self, text: &str) -> bool {
        self.modules().iter().any(|module| module.source.contains(text))
    }

    /// Whether any of its modules applies `Agent` or `Workflow`.
    pub fn defines_class(&self) -> bool {
        self.modules().iter().any(|module| module.outline.defines_class)
    }

    /// Whether any of its modules may call the runtime's `tool`.
    pub fn may_make_tools(&self) -> bool {
        let modules = self.modules();
        let passes_runtime_on = |module: &&Module| module.outline.star_exports.iter().any(|from| is_runtime(from));
        let is_passed_on = modules.iter().any(passes_runtime_on);
        modules.iter().any(|Module { outline, package, imports, source, .. }| {
            outline.reaches_tool
                || (is_passed_on && outline.imported_names.iter().any(|imported| imported.name == TOOL))
                // A package's code is not looked into.
                || (*package && imports.keys().any(|from| is_runtime(from)) && source.contains(TOOL))
        })
    }

    /// Whether it exports anything that is not plainly a function or a hook.
    pub fn may_export_class(&self) -> bool {
        let is_hook = |name| HOOKS.contains(&name) || EXPORTED_HOOKS.contains(&name);
        self.exports()
            .any(|(module, name)| !is_hook(name) && !module.functions().iter().any(|function| function == name))
    }

    /// A warning for each function of the entry that nothing calls, and whose name is nearly a hook's.
    pub fn misspelt_hooks(&self) -> Vec<Diagnostic> {
        let module = self.module();
        let misspellings = module.outline.misspelt_functions.iter();
        misspellings
            .filter(|misspelling| !misspelling.is_mended_by(&module.outline.exports))
            .map(|misspelling| Diagnostic::warning(module.place(misspelling.offset), misspelling.message()))
            .collect()
    }

    fn exports(&self) -> impl Iterator<Item = (&Module, &str)> {
        let modules = self.graph.walk(self.entry, |module| module.outline.star_exports.iter());
        modules.into_iter().flat_map(|module| module.outline.exports.iter().map(move |name| (module, name.as_str())))
    }
}
