//! Building the graph: each file is read, compiled and linked once, however many entries reach it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use yao_types::{Diagnostic, Place, did_you_mean};

use crate::outline::Outline;
use crate::resolve::{Resolved, Resolver, is_package};
use crate::transform::{self, Origin};
use crate::tsconfig::Paths;
use crate::{Graph, Module, ModuleId, Target, node, text};

pub struct Compiler {
    resolver: Resolver,
    modules: Vec<Module>,
    ids: HashMap<String, ModuleId>,
}

impl Compiler {
    /// `root` must be canonical. A tsconfig.json that cannot be read is added to `problems`, and maps no paths.
    pub fn new(root: &Path, problems: &mut Vec<Diagnostic>) -> Self {
        let paths = Paths::read(root).map_err(|problem| problems.push(problem)).unwrap_or_default();
        Self { resolver: Resolver::new(root.to_owned(), paths), modules: Vec::new(), ids: HashMap::new() }
    }

    /// Adds the file at `path` below the app's folder.
    pub fn add_file(&mut self, path: &Path) -> ModuleId {
        let real = self.resolver.root().join(path).canonicalize();
        match real.ok().and_then(|real| self.resolver.name(&real)) {
            Some(name) => self.load(name),
            None => {
                let problem =
                    Diagnostic::error(Place::new(path, 1, 1), "this file is a link to outside the app's folder");
                self.insert(path.to_string_lossy().into_owned(), Err(problem))
            }
        }
    }

    /// Adds TypeScript that is in no file. Its imports are resolved as if it were saved as `name`.
    pub fn add_source(&mut self, name: String, source: String) -> ModuleId {
        self.insert(name, Ok(source))
    }

    /// Follows every import.
    pub fn finish(mut self) -> Arc<Graph> {
        let mut linked = 0;
        while linked < self.modules.len() {
            self.link(linked);
            linked += 1;
        }
        for index in 0..self.modules.len() {
            let missing = self.missing_exports(&self.modules[index]);
            self.modules[index].problems.extend(missing);
        }
        Arc::new(Graph::new(self.modules, self.ids))
    }

    fn load(&mut self, name: String) -> ModuleId {
        if let Some(id) = self.ids.get(&name) {
            return *id;
        }
        let source = text::read(self.resolver.root(), Path::new(&name));
        self.insert(name, source)
    }

    fn insert(&mut self, name: String, source: Result<String, Diagnostic>) -> ModuleId {
        let origin = if is_package(&name) { Origin::Package } else { Origin::App };
        let compiled = source.and_then(|source| transform::compile(&name, source, origin));
        let id = ModuleId(self.modules.len() as u32);
        self.ids.insert(name.clone(), id);
        self.modules.push(compiled.unwrap_or_else(|problem| Module {
            name,
            problems: vec![problem],
            ..Module::default()
        }));
        id
    }

    fn link(&mut self, index: usize) {
        for require in self.modules[index].outline.requires.clone() {
            let (specifier, package) = (require.specifier, self.modules[index].package);
            let found = match self.resolver.resolve(&self.modules[index], &specifier) {
                Ok(Resolved::File(name)) => Ok(Target::Module(self.load(name))),
                Ok(Resolved::Builtin(name)) => Ok(Target::Builtin(name)),
                Ok(Resolved::MissingBuiltin) if package && !require.guarded => Ok(Target::StandIn),
                Ok(Resolved::MissingBuiltin) => Err(node::why_missing(&specifier)),
                Err(message) => Err(message),
            };
            let module = &mut self.modules[index];
            match found {
                Ok(target) => drop(module.imports.insert(specifier, target)),
                // A package may never call the function that needs it.
                Err(why) if require.guarded || (package && require.in_function) => {
                    module.imports.entry(specifier).or_insert(Target::Missing(why));
                }
                Err(why) => module.problems.push(Diagnostic::error(module.place(require.offset), why)),
            }
        }
    }

    /// Once lowered to CommonJS, importing a name that is not exported would silently give `undefined`.
    fn missing_exports(&self, module: &Module) -> Vec<Diagnostic> {
        let missing = module.outline.imported_names.iter().filter_map(|imported| {
            let Target::Module(id) = module.imports.get(&imported.specifier)? else { return None };
            let source = &self.modules[id.0 as usize];
            let Outline { esm, exports, star_exports, type_names, .. } = &source.outline;
            let knowable = *esm && !source.package && star_exports.is_empty();
            (knowable && !exports.contains(&imported.name) && !type_names.contains(&imported.name)).then(|| {
                let hint = match imported.name.as_str() {
                    "default" => "; `import * as` gives all its exports".to_owned(),
                    name => did_you_mean(name, exports.iter().map(String::as_str)),
                };
                let message = format!("{} does not export {:?}{hint}", source.name, imported.name);
                Diagnostic::error(module.place(imported.offset), message)
            })
        });
        missing.collect()
    }
}
