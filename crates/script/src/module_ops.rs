//! The ops that load modules: the running session's, and our own. An error is a string, which the script side throws.

use deno_core::{op2, v8};
use serde_json::{Value, json};
use yao_compile::{Graph, Module, ModuleId, NODE_MODULES, Target};

use crate::active_script::ActiveScript;
use crate::values::string;
use crate::{backend, builtins};

/// Enough to get past our own frames.
const FRAMES_SEARCHED: u8 = 16;

deno_core::extension!(
    modules,
    ops = [op_module_facts, op_module_id, op_module, op_builtin, op_node_modules, op_caller_is_package]
);

/// `Facts` in `runtime-js/src/modules.ts`, or null if there is no such module.
#[op2]
fn op_module_facts<'s>(scope: &mut v8::PinScope<'s, '_>, #[smi] id: u32) -> v8::Local<'s, v8::Value> {
    let facts = with_graph(|graph| Some(facts(graph, graph.get(ModuleId(id))?)));
    string(scope, &facts.unwrap_or_default().to_string())
}

/// Of the module that has this name in the session's version of the app, or else -1.
#[op2(fast)]
fn op_module_id(#[string] name: &str) -> i32 {
    with_graph(|graph| i32::try_from(graph.id_of(name)?.0).ok()).unwrap_or(-1)
}

/// The module's factory.
#[op2(reentrant)]
fn op_module<'s>(scope: &mut v8::PinScope<'s, '_>, #[smi] id: u32) -> v8::Local<'s, v8::Value> {
    let compiled = with_graph(|graph| {
        let Module { name, code, package, bytecode, .. } = graph.get(ModuleId(id))?;
        Some(match package {
            true => builtins::compile_library(scope, name, code, Some(bytecode)),
            false => builtins::compile_function(scope, name, code),
        })
    });
    compiled.unwrap_or_else(|| Err("there is no such module".into())).map_or_else(|why| string(scope, &why), Into::into)
}

/// The factory of one of our own modules.
#[op2(reentrant)]
fn op_builtin<'s>(scope: &mut v8::PinScope<'s, '_>, #[string] name: String) -> v8::Local<'s, v8::Value> {
    builtins::compile(scope, &name).map_or_else(|reason| string(scope, &reason), Into::into)
}

/// With spaces between them.
#[op2]
#[string]
fn op_node_modules() -> String {
    NODE_MODULES.join(" ")
}

/// Whether the nearest code on the stack, other than our own, is a package's.
#[op2(fast, reentrant)]
fn op_caller_is_package(scope: &mut v8::PinScope) -> bool {
    let mut files = (0..FRAMES_SEARCHED).filter_map(|depth| backend::file_of_frame(scope, depth));
    with_graph(|graph| files.find_map(|file| Some(graph.by_name(&file)?.package))).unwrap_or(false)
}

fn with_graph<T>(read: impl FnOnce(&Graph) -> Option<T>) -> Option<T> {
    read(&ActiveScript::running()?.session.call.script.graph)
}

fn facts(graph: &Graph, module: &Module) -> Value {
    let imports = module.imports.iter().map(|(specifier, target)| match target {
        Target::Module(id) => json!([specifier, { "id": id.0, "name": graph.module(*id).name }]),
        Target::Builtin(name) => json!([specifier, { "builtin": name }]),
        Target::StandIn => json!([specifier, { "standIn": true }]),
        Target::Missing(why) => json!([specifier, { "missing": why }]),
    });
    json!({
        "name": module.name,
        "packageDigest": module.package.then(|| module.digest.to_string()),
        "isEsm": module.is_esm(),
        "patchesGlobals": module.patches_globals,
        "imports": imports.collect::<Value>(),
    })
}
