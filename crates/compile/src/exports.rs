//! Cheap exports for a module that exports only functions, as a file of hooks does.
//!
//! swc defines a getter for each export, so that importers see it change. An app's modules are evaluated afresh for
//! each hook call, where that took a sixth of the time. A function that is never assigned to needs no getter.

use swc_core::common::{DUMMY_SP, SyntaxContext};
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

/// Takes `export` off the functions and gives their names, unless the module exports anything else.
pub fn take_functions(program: &mut Program) -> Vec<Ident> {
    let Program::Module(module) = program else { return Vec::new() };
    let exports = module.body.iter().filter_map(ModuleItem::as_module_decl).filter(|item| !item.is_import());
    let names = exports.map(|item| Some(item.as_export_decl()?.decl.as_fn_decl()?.ident.clone()));
    let Some(mut names) = names.collect::<Option<Vec<_>>>().filter(|names| !names.is_empty()) else {
        return Vec::new();
    };
    let mut writes = Writes { names: &names, found: false };
    module.visit_with(&mut writes);
    if writes.found {
        return Vec::new();
    }
    for item in &mut module.body {
        if let ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(ExportDecl { decl, .. })) = item {
            *item = ModuleItem::Stmt(decl.clone().into());
        }
    }
    // `export {}` keeps it marked as an ES module.
    let nothing = NamedExport { span: DUMMY_SP, specifiers: Vec::new(), src: None, type_only: false, with: None };
    module.body.push(nothing.into());
    names.sort_by(|a, b| a.sym.cmp(&b.sym));
    names
}

/// Adds `exports.name = name` for each, ahead of the imports, so that a cycle of imports finds them.
pub fn assign(program: &mut Program, names: Vec<Ident>, global: SyntaxContext) {
    let Program::Module(module) = program else { return };
    let assignment = |name: Ident| {
        let exports = Ident::new("exports".into(), DUMMY_SP, global);
        let target =
            MemberExpr { span: DUMMY_SP, obj: exports.into(), prop: IdentName::new(name.sym.clone(), DUMMY_SP).into() };
        let value = Ident { span: DUMMY_SP, ..name };
        let expr = AssignExpr { span: DUMMY_SP, op: AssignOp::Assign, left: target.into(), right: value.into() };
        ModuleItem::Stmt(ExprStmt { span: DUMMY_SP, expr: expr.into() }.into())
    };
    let is_directive = |item: &&ModuleItem| item.as_stmt().is_some_and(Stmt::can_precede_directive);
    let at = module.body.iter().take_while(is_directive).count();
    module.body.splice(at..at, names.into_iter().map(assignment));
}

/// Looks for anything that may assign to one of `names`.
struct Writes<'a> {
    names: &'a [Ident],
    found: bool,
}

impl Visit for Writes<'_> {
    // The target of an assignment, alone or in a pattern.
    fn visit_binding_ident(&mut self, binding: &BindingIdent) {
        self.found |= self.names.iter().any(|name| name.sym == binding.sym && name.ctxt == binding.ctxt);
    }

    // A target that was written with a cast.
    fn visit_pat(&mut self, pattern: &Pat) {
        self.found |= pattern.is_expr();
        pattern.visit_children_with(self);
    }

    fn visit_ident(&mut self, name: &Ident) {
        self.found |= name.sym == "eval";
    }
}
