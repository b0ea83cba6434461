//! Hooks are found by name, so a misspelt one would silently never run.

use std::collections::{HashMap, HashSet};

use swc_core::common::{Span, Spanned};
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};
use yao_types::nearest;

use super::imported::Imported;
use super::{tools, top_level};
use crate::syntax::{is_function, key_name, member_name, offset};

/// Create and Next, then the five hooks of a turn.
pub const HOOKS: [&str; 7] = ["Create", "Next", "beforePrompt", "beforeTool", "afterTool", "afterResponse", "onError"];

/// These count only if they are exported. Their names are common ones for helpers, which must not start being called.
pub const EXPORTED_HOOKS: [&str; 4] = ["onRequest", "beforeModel", "onText", "onFinish"];

/// Hooks of earlier versions of Yao, each with what has taken its place.
const RETIRED_HOOKS: [(&str, &str); 4] =
    [("Done", "Next"), ("Fail", "onError"), ("Retry", "onError"), ("Stream", "onText")];

/// A function whose name is nearly a hook's or was once one, or a hook or a tool that lacks its `export`.
#[derive(Debug, Clone)]
pub struct Misspelling {
    pub offset: usize,
    name: String,
    hook: &'static str,
}

impl Misspelling {
    fn of(name: &str, span: Span, hooks: &[&'static str]) -> Option<Self> {
        // Misspellings keep their first letter: `logError` is no attempt at `onError`.
        let initial = |name: &str| name.chars().next().map(|letter| letter.to_ascii_lowercase());
        let hook = nearest(name, hooks.iter().copied().filter(|hook| initial(hook) == initial(name)))?;
        (hook != name).then(|| Self { offset: offset(span), name: name.to_owned(), hook })
    }

    /// For a function or a method that has a hook's very name.
    fn unexported(name: &str, span: Span) -> Option<Self> {
        let hook = EXPORTED_HOOKS.into_iter().find(|hook| *hook == name)?;
        Some(Self { offset: offset(span), name: name.to_owned(), hook })
    }

    fn retired(name: &str, span: Span) -> Option<Self> {
        let (_, hook) = RETIRED_HOOKS.into_iter().find(|(retired, _)| *retired == name)?;
        Some(Self { offset: offset(span), name: name.to_owned(), hook })
    }

    /// Whether it is a hook after all, given the names that its module exports.
    pub fn is_mended_by(&self, exports: &[String]) -> bool {
        (self.name == self.hook || self.hook == tools::TOOL) && exports.contains(&self.name)
    }

    pub fn message(&self) -> String {
        if self.hook == tools::TOOL {
            return format!("the tool {:?} is not offered to the model: write `export` before it", self.name);
        }
        if RETIRED_HOOKS.contains(&(&self.name, self.hook)) {
            return format!(
                "{:?} is no longer a hook, and nothing calls it: move its work to {}",
                self.name, self.hook
            );
        }
        if self.name == self.hook {
            return format!("{:?} is a hook only as an exported function, and nothing calls it", self.name);
        }
        format!("{:?} is not a hook, and nothing calls it; did you mean {:?}?", self.name, self.hook)
    }
}

pub struct Spelling {
    /// Whether the module applies `Agent` or `Workflow`.
    pub defines_class: bool,
    /// These are errors, and the others warnings.
    pub methods: Vec<Misspelling>,
    pub functions: Vec<Misspelling>,
}

pub fn check(program: &Program, imported: &Imported) -> Spelling {
    let mut scan = SpellingScan { imported, found: Found::default() };
    program.visit_with(&mut scan);
    let Found { defines_class, mut decorated, mut undecorated, wrapped, used } = scan.found;

    decorated.extend(wrapped.iter().filter_map(|class| undecorated.remove(class)).flatten());
    decorated.retain(|misspelling| !used.contains(&misspelling.name));
    let (unexported, methods): (Vec<_>, _) = decorated.into_iter().partition(|method| method.name == method.hook);
    let all_hooks = [&HOOKS[..], &EXPORTED_HOOKS].concat();
    let idle_tools = tools::unexported(program, imported)
        .filter(|tool| !used.contains(&*tool.sym))
        .map(|tool| Misspelling { offset: offset(tool.span), name: tool.sym.to_string(), hook: tools::TOOL });
    let functions = top_level::functions(program)
        .filter(|function| !used.contains(&*function.sym))
        .filter_map(|Ident { sym, span, .. }| {
            let exact = Misspelling::unexported(sym, *span).or_else(|| Misspelling::retired(sym, *span));
            exact.or_else(|| Misspelling::of(sym, *span, &all_hooks))
        })
        .chain(unexported)
        .chain(idle_tools)
        .collect();
    Spelling { defines_class, methods, functions }
}

#[derive(Default)]
struct Found {
    defines_class: bool,
    /// The misspellings of classes with `@Agent`.
    decorated: Vec<Misspelling>,
    undecorated: HashMap<Id, Vec<Misspelling>>,
    /// The classes in `Agent(…)(Class)`, and those that an agent extends.
    wrapped: Vec<Id>,
    /// Every name that is read or called.
    used: HashSet<String>,
}

struct SpellingScan<'a> {
    imported: &'a Imported,
    found: Found,
}

impl SpellingScan<'_> {
    fn is_agent_call(&self, expr: &Expr) -> bool {
        expr.as_call().and_then(|call| self.imported.callee(call)).is_some_and(|callee| callee == "Agent")
    }
}

impl Visit for SpellingScan<'_> {
    fn visit_class_decl(&mut self, declaration: &ClassDecl) {
        if declaration.class.decorators.is_empty() {
            self.found.undecorated.insert(declaration.ident.to_id(), misspellings(&declaration.class));
        }
        declaration.visit_children_with(self);
    }

    fn visit_class(&mut self, class: &Class) {
        if class.decorators.iter().any(|decorator| self.is_agent_call(&decorator.expr)) {
            self.found.decorated.extend(misspellings(class));
            self.found.wrapped.extend(class.super_class.as_deref().and_then(Expr::as_ident).map(Ident::to_id));
        }
        class.visit_children_with(self);
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        self.found.defines_class |= matches!(self.imported.callee(call).as_deref(), Some("Agent" | "Workflow"));
        if call.callee.as_expr().is_some_and(|callee| self.is_agent_call(callee)) {
            match call.args.first().map(|argument| &*argument.expr) {
                Some(Expr::Ident(class)) => self.found.wrapped.push(class.to_id()),
                Some(Expr::Class(inline)) => self.found.decorated.extend(misspellings(&inline.class)),
                _ => {}
            }
        }
        call.visit_children_with(self);
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        self.found.used.extend(member_name(member));
        member.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        self.found.used.extend(expr.as_ident().map(|ident| ident.sym.to_string()));
        expr.visit_children_with(self);
    }

    fn visit_prop(&mut self, property: &Prop) {
        self.found.used.extend(property.as_shorthand().map(|ident| ident.sym.to_string()));
        property.visit_children_with(self);
    }

    // `export { create as Create }`.
    fn visit_export_named_specifier(&mut self, export: &ExportNamedSpecifier) {
        self.found.used.extend(export.exported.as_ref().map(|_| export.orig.atom().to_string()));
    }
}

fn misspellings(class: &Class) -> Vec<Misspelling> {
    let turn_hooks = &HOOKS[2..];
    let methods = class.body.iter().filter_map(|member| match member {
        ClassMember::Method(method) if !method.is_static && method.kind == MethodKind::Method => Some(&method.key),
        ClassMember::ClassProp(field) if field.value.as_deref().is_some_and(is_function) => Some(&field.key),
        _ => None,
    });
    let check = |key: &PropName| {
        let name = key_name(key)?;
        Misspelling::unexported(&name, key.span()).or_else(|| Misspelling::of(&name, key.span(), turn_hooks))
    };
    methods.filter_map(check).collect()
}
