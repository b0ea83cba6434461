//! Whether a module reaches the runtime's `tool`. Only an assistant that does is run at load, to learn its tools.

use std::collections::HashSet;

use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

use super::imported::Imported;
use crate::runtime::is_runtime;
use crate::syntax::{key_name, literal, unwrapped};

pub const TOOL: &str = "tool";

pub fn reaches_tool(program: &Program, imported: &Imported) -> bool {
    let mut scan = Scan { imported, required: HashSet::new(), found: false };
    program.visit_with(&mut scan);
    scan.found
}

struct Scan<'a> {
    imported: &'a Imported,
    /// The variables that hold what `require` gave for the runtime.
    required: HashSet<Id>,
    found: bool,
}

impl Scan<'_> {
    fn is_whole_runtime(&self, expr: &Expr) -> bool {
        match unwrapped(expr) {
            Expr::Call(call) => {
                let specifier = call.args.first().and_then(|first| literal(&first.expr));
                self.imported.callee(call).as_deref() == Some("require") && specifier.as_deref().is_some_and(is_runtime)
            }
            Expr::Ident(name) if self.required.contains(&name.to_id()) => true,
            other => self.imported.path(other).as_deref() == Some(""),
        }
    }
}

impl Visit for Scan<'_> {
    fn visit_import_decl(&mut self, import: &ImportDecl) {
        let mut named = import.specifiers.iter().filter_map(ImportSpecifier::as_named);
        self.found |= is_runtime(&import.src.value.to_string_lossy())
            && named.any(|one| one.imported.as_ref().map_or(one.local.sym == TOOL, |name| *name.atom() == TOOL));
    }

    fn visit_named_export(&mut self, export: &NamedExport) {
        let mut named = export.specifiers.iter().filter_map(ExportSpecifier::as_named);
        self.found |= export.src.as_ref().is_some_and(|source| is_runtime(&source.value.to_string_lossy()))
            && named.any(|one| *one.orig.atom() == TOOL);
    }

    // With the import forgotten, running it at load says so.
    fn visit_call_expr(&mut self, call: &CallExpr) {
        self.found |= self.imported.callee(call).as_deref() == Some(TOOL);
        call.visit_children_with(self);
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        self.found |= member.prop.is_ident_with(TOOL) && self.is_whole_runtime(&member.obj);
        member.visit_children_with(self);
    }

    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        match &variable.name {
            _ if !variable.init.as_deref().is_some_and(|value| self.is_whole_runtime(value)) => {}
            Pat::Ident(name) => drop(self.required.insert(name.to_id())),
            Pat::Object(pattern) => self.found |= pattern.props.iter().any(takes_tool),
            _ => {}
        }
        variable.visit_children_with(self);
    }
}

fn takes_tool(property: &ObjectPatProp) -> bool {
    match property {
        ObjectPatProp::Assign(shorthand) => shorthand.key.sym == TOOL,
        ObjectPatProp::KeyValue(renamed) => key_name(&renamed.key).as_deref() == Some(TOOL),
        ObjectPatProp::Rest(_) => false,
    }
}

/// The top-level variables that hold a tool and are not declared with `export`.
pub fn unexported<'a>(program: &'a Program, imported: &'a Imported) -> impl Iterator<Item = &'a Ident> {
    let items = program.as_module().into_iter().flat_map(|module| &module.body);
    let variables = items.filter_map(|item| item.as_stmt()?.as_decl()?.as_var()).flat_map(|list| &list.decls);
    variables.filter_map(|variable| {
        let callee = imported.callee(unwrapped(variable.init.as_deref()?).as_call()?)?;
        variable.name.as_ident().filter(|_| callee == TOOL).map(|name| &name.id)
    })
}
