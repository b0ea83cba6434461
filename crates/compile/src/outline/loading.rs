//! What loading a module involves: other modules, and perhaps an `await` that cannot be honoured.

use swc_core::common::{Spanned, SyntaxContext};
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

use crate::syntax::{is_global, literal, offset};

#[derive(Debug, Clone)]
pub struct Require {
    pub specifier: String,
    pub offset: usize,
    /// Inside a `try`: the code expects that the module may be missing.
    pub guarded: bool,
    /// So is every `import()`.
    pub in_function: bool,
}

/// Every `require` of a literal, in a module that has been lowered to CommonJS.
pub fn requires(program: &Program, global: SyntaxContext) -> Vec<Require> {
    let mut finder = Requires { global, guarded: false, in_function: false, found: Vec::new() };
    program.visit_with(&mut finder);
    finder.found
}

struct Requires {
    global: SyntaxContext,
    guarded: bool,
    in_function: bool,
    found: Vec<Require>,
}

impl Requires {
    fn visit_as_function(&mut self, function: &impl VisitWith<Self>) {
        let outer = std::mem::replace(&mut self.in_function, true);
        function.visit_children_with(self);
        self.in_function = outer;
    }
}

impl Visit for Requires {
    fn visit_function(&mut self, function: &Function) {
        self.visit_as_function(function);
    }

    fn visit_arrow_expr(&mut self, function: &ArrowExpr) {
        self.visit_as_function(function);
    }

    fn visit_try_stmt(&mut self, statement: &TryStmt) {
        let outer = std::mem::replace(&mut self.guarded, true);
        statement.block.visit_with(self);
        self.guarded = outer;
        statement.handler.visit_with(self);
        statement.finalizer.visit_with(self);
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        if call.callee.as_expr().is_some_and(|callee| is_global(callee, "require", self.global))
            && let Some(argument) = call.args.first()
            && let Some(specifier) = literal(&argument.expr)
        {
            let Self { guarded, in_function, .. } = *self;
            self.found.push(Require { specifier, offset: offset(argument.span()), guarded, in_function });
        }
        call.visit_children_with(self);
    }
}

/// Whether a module that has been lowered to CommonJS names the global `Process`, which loads any script by its name.
/// With `as_member`, anything's `.Process` counts too, as that is what an import has become.
pub fn names_process(program: &Program, global: SyntaxContext, as_member: bool) -> bool {
    let mut finder = NamesProcess { global, as_member, found: false };
    program.visit_with(&mut finder);
    finder.found
}

struct NamesProcess {
    global: SyntaxContext,
    as_member: bool,
    found: bool,
}

impl Visit for NamesProcess {
    fn visit_ident(&mut self, name: &Ident) {
        self.found |= name.sym == "Process" && (name.ctxt == self.global || self.as_member);
    }

    fn visit_ident_name(&mut self, name: &IdentName) {
        self.found |= name.sym == "Process" && self.as_member;
    }
}

/// Where the module first awaits outside any function.
pub fn top_level_await(program: &Program) -> Option<usize> {
    let mut finder = FirstAwait(None);
    program.visit_with(&mut finder);
    finder.0
}

struct FirstAwait(Option<usize>);

impl Visit for FirstAwait {
    fn visit_function(&mut self, _: &Function) {}

    fn visit_arrow_expr(&mut self, _: &ArrowExpr) {}

    fn visit_await_expr(&mut self, expr: &AwaitExpr) {
        self.0.get_or_insert(offset(expr.span));
    }

    fn visit_for_of_stmt(&mut self, statement: &ForOfStmt) {
        if statement.is_await {
            self.0.get_or_insert(offset(statement.span));
        }
        statement.visit_children_with(self);
    }
}
