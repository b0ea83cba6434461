//! Whether code may leave something behind in its isolate. It errs towards yes, which only costs a clean-up.

use swc_core::common::SyntaxContext;
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

use super::{is_global, member_name, unwrapped};

const GLOBALS_THAT_REACH_ALL: [&str; 7] = ["globalThis", "global", "self", "window", "eval", "Function", "Reflect"];
const MEMBERS_THAT_REACH_BUILT_INS: [&str; 7] =
    ["prototype", "__proto__", "constructor", "getPrototypeOf", "setPrototypeOf", "defineProperty", "defineProperties"];

pub fn patches_globals(program: &Program, global: SyntaxContext) -> bool {
    let mut finder = Patches { global, in_class: false, found: false };
    program.visit_with(&mut finder);
    finder.found
}

struct Patches {
    global: SyntaxContext,
    in_class: bool,
    found: bool,
}

impl Patches {
    fn is_shared(&self, ident: &Ident) -> bool {
        ident.ctxt == self.global && !matches!(&*ident.sym, "module" | "exports" | "undefined" | "Infinity" | "NaN")
    }

    /// Notes `expr` if it is a global, or a member of one.
    fn touch(&mut self, expr: &Expr) {
        match unwrapped(expr) {
            Expr::Ident(ident) => self.found |= self.is_shared(ident),
            Expr::Member(member) => self.touch(&member.obj),
            _ => {}
        }
    }
}

impl Visit for Patches {
    // The target of an assignment, alone or in a pattern.
    fn visit_binding_ident(&mut self, binding: &BindingIdent) {
        self.found |= self.is_shared(&binding.id);
    }

    fn visit_simple_assign_target(&mut self, target: &SimpleAssignTarget) {
        match target {
            SimpleAssignTarget::Member(member) => self.touch(&member.obj),
            SimpleAssignTarget::Paren(inner) => self.touch(&inner.expr),
            _ => {}
        }
        target.visit_children_with(self);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        if let Pat::Expr(target) = pattern {
            self.touch(target);
        }
        pattern.visit_children_with(self);
    }

    // `const m = Math` makes an alias that could be written to.
    fn visit_var_declarator(&mut self, declarator: &VarDeclarator) {
        if let Some(value) = declarator.init.as_deref().filter(|value| unwrapped(value).is_ident()) {
            self.touch(value);
        }
        declarator.visit_children_with(self);
    }

    fn visit_callee(&mut self, callee: &Callee) {
        match callee.as_expr().and_then(|callee| borrowed_from(callee)) {
            Some(owner) => owner.visit_with(self),
            None => callee.visit_children_with(self),
        }
    }

    fn visit_class(&mut self, class: &Class) {
        let outer = std::mem::replace(&mut self.in_class, true);
        class.visit_children_with(self);
        self.in_class = outer;
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        // A lowered decorator reads `prototype` too, and has no place in the source.
        let written = !member.span.is_dummy();
        self.found |= written && member_name(member).is_some_and(|name| MEMBERS_THAT_REACH_BUILT_INS.contains(&&*name));
        member.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Ident(ident) => self.found |= self.is_shared(ident) && GLOBALS_THAT_REACH_ALL.contains(&&*ident.sym),
            // In a sloppy function, `this` can be the global object.
            Expr::This(_) => self.found |= !self.in_class,
            Expr::Update(UpdateExpr { arg, .. }) | Expr::Unary(UnaryExpr { op: UnaryOp::Delete, arg, .. }) => {
                self.touch(arg)
            }
            // `Object.assign(Math, …)`, `Object.freeze(JSON)`.
            Expr::Call(CallExpr { callee: Callee::Expr(callee), args, .. }) => {
                if callee.as_member().is_some_and(|method| is_global(&method.obj, "Object", self.global))
                    && let Some(first) = args.first()
                {
                    self.touch(&first.expr);
                }
            }
            _ => {}
        }
        expr.visit_children_with(self);
    }
}

/// The `X` of `X.prototype.method.call` or `.apply`, which only borrows a method.
fn borrowed_from(callee: &Expr) -> Option<&Expr> {
    let invoker =
        callee.as_member().filter(|member| matches!(member_name(member).as_deref(), Some("call" | "apply")))?;
    let prototype = invoker.obj.as_member()?.obj.as_member()?;
    prototype.prop.is_ident_with("prototype").then_some(&prototype.obj)
}
