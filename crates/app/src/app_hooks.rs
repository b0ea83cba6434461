//! agent/src/index.ts: hooks for every assistant.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use yao_compile::{Compiler, ModuleId, Script};
use yao_types::Place;

use crate::library::{Library, script_files};
use crate::reader::Reader;

const ONLY_FOR_ASSISTANTS: [&str; 2] = ["Create", "Next"];

#[derive(Debug, Clone)]
pub struct AppHooks {
    pub script: Script,
    pub functions: HashSet<&'static str>,
    /// Of the same version as `script`, even when a reload keeps these.
    pub library: Arc<Library>,
}

pub fn add_entry(reader: &mut Reader, compiler: &mut Compiler) -> Option<ModuleId> {
    let files = script_files(reader, Path::new("agent/src"));
    let entry = files.iter().find(|file| file.dotted().eq_ignore_ascii_case("index"));
    let beside = ["agent/index.ts", "agent/hooks.ts"].map(Path::new).into_iter();
    let mut strays = beside.filter(|path| reader.root.join(path).is_file()).chain(files.iter().map(|file| &*file.path));
    if let Some(stray) = strays.next().filter(|_| entry.is_none()) {
        reader.warn(Place::new(stray, 1, 1), "this file is not read: the app's hooks are in agent/src/index.ts");
    }
    entry.map(|file| compiler.add_file(&file.path))
}

pub fn finish(reader: &mut Reader, script: Script, library: Arc<Library>) -> AppHooks {
    let (mut functions, start) = (script.hooks(), script.module().place(0));
    reader.problems.extend(script.misspelt_hooks());
    for hook in ONLY_FOR_ASSISTANTS.into_iter().filter(|hook| functions.remove(hook)) {
        let message =
            format!("only an assistant has a {hook} hook, so this one is never called; see onRequest and onFinish");
        reader.warn(start.clone(), message);
    }
    if functions.is_empty() && script.errors().is_empty() {
        reader
            .warn(start, "it exports no hook: the app's are top-level functions, such as `export function onRequest`");
    }
    AppHooks { script, functions, library }
}
