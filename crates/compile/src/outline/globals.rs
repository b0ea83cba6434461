//! Whether code may leave something behind in its isolate. It errs towards yes, which only costs a clean-up.
//!
//! Whoever holds a built-in can write to it, so every use of a global counts, except the few that hand it to nobody:
//! calling it, extending it, comparing it, and reading a member.

use swc_core::common::SyntaxContext;
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

use super::imported::Imported;
use crate::node;
use crate::syntax::{member_name, unwrapped};

/// Undeclared names that stand for nothing that two sessions share.
const NOT_SHARED: [&str; 9] =
    ["module", "exports", "require", "arguments", "__dirname", "__filename", "undefined", "Infinity", "NaN"];
/// Our own globals that scripts also import from the runtime.
const IMPORTED_GLOBALS: [&str; 6] = ["log", "time", "http", "console", "Process", "Exception"];
/// Even a call or a member of these can give any built-in.
const GLOBALS_THAT_REACH_ALL: [&str; 7] = ["globalThis", "global", "self", "window", "eval", "Function", "Reflect"];
/// These lead from any value to a built-in, or write to their owner.
const REVEALING_MEMBERS: [&str; 8] = [
    "prototype",
    "__proto__",
    "constructor",
    "getPrototypeOf",
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
];
/// `list.filter(Boolean)` and its like are too common to be slow, and only call their argument.
const LIST_METHODS: [&str; 6] = ["filter", "map", "flatMap", "find", "some", "every"];
const CONVERTERS: [&str; 5] = ["Boolean", "Number", "String", "parseFloat", "encodeURIComponent"];

/// `ambient` has the globals that the module had declared with `declare`.
pub fn patches_globals(program: &Program, global: SyntaxContext, mut ambient: Vec<Id>) -> bool {
    // Node's modules are shared as the globals are.
    let items = program.as_module().into_iter().flat_map(|module| &module.body);
    let imports = items.filter_map(|item| item.as_module_decl()?.as_import());
    let of_node = imports.filter(|import| node::provided(&import.src.value.to_string_lossy()).is_some());
    ambient.extend(of_node.flat_map(|import| &import.specifiers).map(|name| name.local().to_id()));
    let mut finder =
        Patches { global, ambient, imported: Imported::new(program, global), in_class: false, found: false };
    program.visit_with(&mut finder);
    finder.found
}

struct Patches {
    global: SyntaxContext,
    ambient: Vec<Id>,
    imported: Imported,
    in_class: bool,
    found: bool,
}

impl Patches {
    fn is_global(&self, ident: &Ident) -> bool {
        ident.ctxt == self.global || self.ambient.contains(&ident.to_id())
    }

    fn is_shared_name(&self, ident: &Ident) -> bool {
        if self.is_global(ident) {
            !NOT_SHARED.contains(&&*ident.sym)
        } else {
            self.is_imported_global(&ident.clone().into())
        }
    }

    fn is_imported_global(&self, expr: &Expr) -> bool {
        self.imported.path(expr).is_some_and(|path| IMPORTED_GLOBALS.contains(&&*path))
    }

    fn is_shared(&self, expr: &Expr) -> bool {
        match unwrapped(expr) {
            Expr::Ident(ident) => self.is_shared_name(ident),
            other => self.is_imported_global(other),
        }
    }

    /// Visits an expression whose value goes no further.
    fn visit_in_place(&mut self, expr: &Expr) {
        match unwrapped(expr) {
            Expr::Ident(ident) => self.found |= self.is_global(ident) && GLOBALS_THAT_REACH_ALL.contains(&&*ident.sym),
            other if self.is_imported_global(other) => {}
            other => other.visit_with(self),
        }
    }

    /// Notes a write to `target`, if that is a global or is reached from one.
    fn write_to(&mut self, target: &Expr) {
        self.found |= self.is_shared(target);
        if let Some(member) = as_member(target) {
            self.write_to(&member.obj);
        }
    }

    fn visit_call(&mut self, callee: &Expr, args: &[ExprOrSpread]) {
        self.visit_in_place(borrowed_from(callee).unwrap_or(callee));
        let method = as_member(callee).and_then(member_name);
        let is_list_method = method.is_some_and(|name| LIST_METHODS.contains(&&*name));
        for ExprOrSpread { expr, .. } in args {
            if !(is_list_method && expr.as_ident().is_some_and(|name| CONVERTERS.contains(&&*name.sym))) {
                expr.visit_with(self);
            }
        }
    }
}

impl Visit for Patches {
    fn visit_ident(&mut self, ident: &Ident) {
        self.found |= self.is_shared_name(ident);
    }

    // These hold names that are no variables.
    fn visit_import_decl(&mut self, _: &ImportDecl) {}
    fn visit_named_export(&mut self, _: &NamedExport) {}
    fn visit_break_stmt(&mut self, _: &BreakStmt) {}
    fn visit_continue_stmt(&mut self, _: &ContinueStmt) {}
    fn visit_labeled_stmt(&mut self, statement: &LabeledStmt) {
        statement.body.visit_with(self);
    }

    // The name could be used as a key.
    fn visit_str(&mut self, text: &Str) {
        self.found |= REVEALING_MEMBERS.contains(&&*text.value.to_string_lossy());
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        let name = member_name(member);
        // A lowered decorator reads `prototype` too, and has no place in the source.
        self.found |= !member.span.is_dummy() && name.as_deref().is_some_and(|name| REVEALING_MEMBERS.contains(&name));
        // `Array[key]` may be its prototype, and `JSON.valueOf()` is `JSON`.
        self.found |= self.is_shared(&member.obj) && name.is_none_or(|name| name == "valueOf");
        self.visit_in_place(&member.obj);
        member.prop.visit_with(self);
    }

    fn visit_object_pat_prop(&mut self, property: &ObjectPatProp) {
        let name = match property {
            ObjectPatProp::KeyValue(property) => property.key.as_ident().map(|key| &key.sym),
            ObjectPatProp::Assign(property) => Some(&property.key.sym),
            ObjectPatProp::Rest(_) => None,
        };
        self.found |= name.is_some_and(|name| REVEALING_MEMBERS.contains(&&**name));
        property.visit_children_with(self);
    }

    // `const { max } = Math` only reads members.
    fn visit_var_declarator(&mut self, declarator: &VarDeclarator) {
        let is_computed = |property: &ObjectPatProp| property.as_key_value().is_some_and(|it| it.key.is_computed());
        match (&declarator.name, &declarator.init) {
            (Pat::Object(pattern), Some(value)) if !pattern.props.iter().any(is_computed) => {
                pattern.visit_with(self);
                self.visit_in_place(value);
            }
            _ => declarator.visit_children_with(self),
        }
    }

    fn visit_simple_assign_target(&mut self, target: &SimpleAssignTarget) {
        match target {
            SimpleAssignTarget::Member(member) => self.write_to(&member.obj),
            SimpleAssignTarget::Paren(inner) => self.write_to(&inner.expr),
            _ => {}
        }
        target.visit_children_with(self);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        if let Pat::Expr(target) = pattern {
            self.write_to(target);
        }
        pattern.visit_children_with(self);
    }

    fn visit_class(&mut self, class: &Class) {
        if let Some(parent) = &class.super_class {
            self.visit_in_place(parent);
        }
        class.decorators.visit_with(self);
        let outer = std::mem::replace(&mut self.in_class, true);
        class.body.visit_with(self);
        self.in_class = outer;
    }

    fn visit_opt_call(&mut self, call: &OptCall) {
        self.visit_call(&call.callee, &call.args);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            // In a sloppy function, `this` can be the global object.
            Expr::This(_) => self.found |= !self.in_class,
            Expr::Call(CallExpr { callee: Callee::Expr(callee), args, .. }) => self.visit_call(callee, args),
            Expr::New(NewExpr { callee, args, .. }) => self.visit_call(callee, args.as_deref().unwrap_or_default()),
            Expr::Update(UpdateExpr { arg, .. }) | Expr::Unary(UnaryExpr { op: UnaryOp::Delete, arg, .. }) => {
                self.write_to(arg);
                arg.visit_with(self);
            }
            Expr::Unary(UnaryExpr { op: UnaryOp::TypeOf, arg, .. }) if arg.is_ident() => {}
            // All but `&&`, `||` and `??` give a primitive.
            Expr::Bin(BinExpr { op, left, right, .. }) if !op.may_short_circuit() => {
                self.visit_in_place(left);
                self.visit_in_place(right);
            }
            Expr::Member(_) if self.is_imported_global(expr) => self.found = true,
            _ => expr.visit_children_with(self),
        }
    }
}

/// `a.b` or `a?.b`.
fn as_member(expr: &Expr) -> Option<&MemberExpr> {
    match unwrapped(expr) {
        Expr::OptChain(chain) => chain.base.as_member(),
        other => other.as_member(),
    }
}

/// The `X` of `X.prototype.method.call` or `.apply`, which only borrows a method.
fn borrowed_from(callee: &Expr) -> Option<&Expr> {
    let invoker =
        callee.as_member().filter(|member| matches!(member_name(member).as_deref(), Some("call" | "apply")))?;
    let is_plain = |method: &&MemberExpr| member_name(method).is_some_and(|name| !REVEALING_MEMBERS.contains(&&*name));
    let prototype = invoker.obj.as_member().filter(is_plain)?.obj.as_member()?;
    prototype.prop.is_ident_with("prototype").then_some(&prototype.obj)
}
