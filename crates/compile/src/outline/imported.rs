//! Seeing through import aliases to the host's own names.

use std::collections::HashMap;

use swc_core::common::SyntaxContext;
use swc_core::ecma::ast::*;

use crate::runtime::is_runtime;
use crate::syntax::{member_name, unwrapped};

/// What each imported binding stands for.
pub struct Imported {
    /// A path such as `Agent` or `fs.readFile`; empty for the whole of the runtime.
    paths: HashMap<Id, String>,
    global: SyntaxContext,
}

impl Imported {
    pub fn new(program: &Program, global: SyntaxContext) -> Self {
        let items = program.as_module().into_iter().flat_map(|module| &module.body);
        let mut paths = HashMap::new();
        for import in items.filter_map(|item| item.as_module_decl()?.as_import()) {
            let source = import.src.value.to_string_lossy();
            let module = match source.strip_prefix("node:").unwrap_or(&source) {
                "fs/promises" => Some("fs"),
                "process" => Some("process"),
                other => is_runtime(other).then_some(""),
            };
            for specifier in &import.specifiers {
                let name = specifier.as_named().map(|named| match &named.imported {
                    Some(original) => original.atom().to_string(),
                    None => named.local.sym.to_string(),
                });
                let path = match (module, name) {
                    (Some(module), Some(name)) => join(module, &name),
                    (Some(module), None) => module.to_owned(),
                    // An app may pass the decorators on through a module of its own.
                    (None, Some(name)) if source.starts_with('.') && (name == "Agent" || name == "Workflow") => name,
                    (None, _) => continue,
                };
                paths.insert(specifier.local().to_id(), path);
            }
        }
        Self { paths, global }
    }

    /// The dotted path of a global or of something from a built-in module: `fetch`, `http.Get`, `process.env.HOME`.
    pub fn path(&self, expr: &Expr) -> Option<String> {
        match unwrapped(expr) {
            Expr::Ident(ident) if ident.ctxt == self.global => Some(ident.sym.to_string()),
            Expr::Ident(ident) => self.paths.get(&ident.to_id()).cloned(),
            Expr::Member(member) => Some(join(&self.path(&member.obj)?, &member_name(member)?)),
            _ => None,
        }
    }

    /// The path of what `call` calls.
    pub fn callee(&self, call: &CallExpr) -> Option<String> {
        self.path(call.callee.as_expr()?)
    }
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}
