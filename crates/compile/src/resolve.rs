//! From a specifier to a built-in module, or to a file inside the app's folder.

use std::path::{Path, PathBuf};

use oxc_resolver::{ResolveError, ResolveOptions};
use yao_types::did_you_mean;

use crate::runtime::{RUNTIME, is_runtime};
use crate::tsconfig::Paths;
use crate::{Module, node};

const EXTENSIONS: [&str; 7] = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];
const EMPTY: &str = "empty";

pub enum Resolved {
    /// The real path, below the app's folder.
    File(String),
    Builtin(String),
    /// One of Node's that the host does not provide.
    MissingBuiltin,
}

pub struct Resolver {
    root: PathBuf,
    paths: Paths,
    for_import: oxc_resolver::Resolver,
    for_require: oxc_resolver::Resolver,
    /// Prefers a package's `module` to its `main`.
    for_bundlers: oxc_resolver::Resolver,
}

impl Resolver {
    /// `root` must be canonical.
    pub fn new(root: PathBuf, paths: Paths) -> Self {
        let for_import = oxc_resolver::Resolver::new(options("import"));
        let for_require = for_import.clone_with_options(options("require"));
        let main_fields = ["browser", "module", "main"].map(String::from).into();
        let for_bundlers = for_import.clone_with_options(ResolveOptions { main_fields, ..options("import") });
        Self { root, paths, for_import, for_require, for_bundlers }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The error says why not, for the place of the import.
    pub fn resolve(&self, from: &Module, specifier: &str) -> Result<Resolved, String> {
        if let Some(name) = builtin(specifier, from.package) {
            return Ok(Resolved::Builtin(name));
        }
        let mut folder = self.root.join(&from.name);
        folder.pop();
        match self.search(from, &folder, specifier).map(|path| self.name(&path)) {
            Ok(Some(name)) if is_script(&name) => Ok(Resolved::File(name)),
            Ok(Some(name)) => {
                Err(format!("cannot import {name}: only TypeScript, JavaScript and JSON can be imported"))
            }
            Err(ResolveError::Ignored(_)) => Ok(Resolved::Builtin(EMPTY.into())),
            _ if matches!(specifier, "zod" | "zod/v4") => Ok(Resolved::Builtin("zod".into())),
            _ if let Some(name) = node::provided(specifier) => Ok(Resolved::Builtin(name)),
            _ if self.is_node_builtin(specifier) => Ok(Resolved::MissingBuiltin),
            Ok(None) => Err(format!("cannot import {specifier:?}: it is outside the app's folder")),
            Err(ResolveError::NotFound(_) | ResolveError::ExtensionAlias(..)) => {
                Err(self.not_found(&folder, specifier))
            }
            Err(other) => {
                let cause = other.to_string().replace(&format!("{}/", self.root.display()), "");
                Err(format!("cannot import {specifier:?}: {cause}"))
            }
        }
    }

    /// The name of the module at the canonical `path`, unless it is outside the app.
    pub fn name(&self, path: &Path) -> Option<String> {
        let parts: Vec<_> = path.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
        Some(parts.join("/"))
    }

    fn search(&self, from: &Module, folder: &Path, specifier: &str) -> Result<PathBuf, ResolveError> {
        let (first, second) = match from.outline.esm {
            true => (&self.for_import, &self.for_require),
            false => (&self.for_require, &self.for_import),
        };
        // A path that leads to declarations is there for the editor.
        let file_among = |candidates: Vec<PathBuf>| {
            let mut found = candidates.iter().filter_map(|path| first.resolve(folder, &path.to_string_lossy()).ok());
            found.find(|found| !found.path().to_string_lossy().ends_with(".d.ts"))
        };
        let as_written =
            || first.resolve(folder, specifier).or_else(|error| second.resolve(folder, specifier).or(Err(error)));
        let found = if from.package || is_path(specifier) {
            as_written()
        } else if let Some(mapped) = file_among(self.paths.candidates(specifier)) {
            Ok(mapped)
        } else {
            // Yao has no packages, and reads `lib/tax` as `./lib/tax`.
            let local = [folder].into_iter().chain(self.paths.base_url()).map(|base| base.join(specifier));
            as_written().or_else(|error| file_among(local.collect()).filter(|_| specifier != "zod").ok_or(error))
        };
        let found = found?.into_path_buf();
        let may_have_other_build = from.outline.esm && !is_path(specifier);
        Ok(may_have_other_build.then(|| self.web_build(folder, specifier, &found)).flatten().unwrap_or(found))
    }

    /// Some packages, AWS's among them, swap in their files for the web only inside the folder of their `module` build.
    fn web_build(&self, folder: &Path, specifier: &str, main: &Path) -> Option<PathBuf> {
        let found = self.for_bundlers.resolve(folder, specifier).ok();
        let found = found.filter(|found| found.path().parent() != main.parent())?;
        let package = found.package_json()?;
        let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(package.path()).ok()?).ok()?;
        let swapped =
            Vec::from_iter(manifest["browser"].as_object()?.keys().map(|file| package.directory().join(file)));
        let has_swaps = |entry: &Path| swapped.iter().any(|file| entry.parent().is_some_and(|it| file.starts_with(it)));
        (has_swaps(found.path()) && !has_swaps(main)).then(|| found.path().to_owned())
    }

    fn is_node_builtin(&self, specifier: &str) -> bool {
        let as_node =
            self.for_import.clone_with_options(ResolveOptions { builtin_modules: true, ..Default::default() });
        matches!(as_node.resolve(&self.root, specifier), Err(ResolveError::Builtin { .. }))
    }

    fn not_found(&self, folder: &Path, specifier: &str) -> String {
        let tried = if is_path(specifier) { vec![folder.join(specifier)] } else { self.paths.candidates(specifier) };
        let Some(wanted) = tried.first() else {
            return format!("cannot find the package {specifier:?}; install it in the app's node_modules");
        };
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let siblings = tried.iter().filter_map(|path| path.parent()?.read_dir().ok()).flatten().flatten();
        let siblings: Vec<_> = siblings.map(|entry| stem(&entry.path())).filter(|name| *name != stem(wanted)).collect();
        format!("cannot find {specifier:?}{}", did_you_mean(&stem(wanted), siblings.iter().map(String::as_str)))
    }
}

/// The host has the web's globals and no DOM, so it asks packages for what a web worker would get.
fn options(condition: &str) -> ResolveOptions {
    let strings = |list: &[&str]| list.iter().map(|&item| item.to_owned()).collect::<Vec<_>>();
    let or_typescript = |js: &str, ts: &str| (js.to_owned(), strings(&[js, ts]));
    ResolveOptions {
        condition_names: strings(&["worker", "edge-light", "browser", condition]),
        alias_fields: vec![strings(&["browser"])],
        main_fields: strings(&["browser", "main", "module"]),
        extensions: strings(&EXTENSIONS),
        extension_alias: vec![or_typescript(".js", ".ts"), or_typescript(".mjs", ".mts")],
        node_path: false,
        ..ResolveOptions::default()
    }
}

fn builtin(specifier: &str, from_package: bool) -> Option<String> {
    if is_runtime(specifier) && !(from_package && is_path(specifier)) {
        Some(RUNTIME.into())
    } else {
        node::always_ours(specifier).or_else(|| (specifier == "reflect-metadata").then(|| EMPTY.into()))
    }
}

fn is_path(specifier: &str) -> bool {
    specifier.starts_with(['.', '/'])
}

fn is_script(name: &str) -> bool {
    EXTENSIONS.iter().any(|extension| name.ends_with(extension))
}

/// Whether the module called `name` belongs to a package.
pub fn is_package(name: &str) -> bool {
    name.rsplit_once("node_modules/").is_some_and(|(before, _)| before.is_empty() || before.ends_with('/'))
}
