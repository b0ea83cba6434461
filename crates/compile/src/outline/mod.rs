//! What can be known of a module without running it.

mod globals;
mod imported;
mod loading;
mod mentions;
mod spelling;
mod top_level;

pub use globals::patches_globals;
pub use loading::{Require, requires, top_level_await};
pub use mentions::{Mention, Subject};
use spelling::Misspelling;
use swc_core::common::{Span, SyntaxContext};
use swc_core::ecma::ast::{Expr, Lit, MemberExpr, MemberProp, Program, PropName};
pub use top_level::{ImportedName, ambient_names, redeclared};

/// Create and Next, then the five hooks of a turn.
pub const HOOKS: [&str; 7] = ["Create", "Next", "beforePrompt", "beforeTool", "afterTool", "afterResponse", "onError"];

#[derive(Debug, Default)]
pub struct Outline {
    /// Whether it was written with `import` or `export`.
    pub esm: bool,
    pub requires: Vec<Require>,
    pub imported_names: Vec<ImportedName>,
    pub bindings: Vec<String>,
    pub functions: Vec<String>,
    pub exports: Vec<String>,
    /// Exported names that may be only types. A module that passes one on still imports it once types are stripped.
    pub type_names: Vec<String>,
    /// The specifiers of `export * from`.
    pub star_exports: Vec<String>,
    pub defines_class: bool,
    pub mentions: Vec<Mention>,
    pub misspelt_methods: Vec<Misspelling>,
    pub misspelt_functions: Vec<Misspelling>,
}

impl Outline {
    /// Notes what must be seen before decorators are lowered. `global` is the context of names that nothing declares.
    pub fn read_as_written(&mut self, program: &Program, global: SyntaxContext) {
        let imported = imported::Imported::new(program, global);
        self.read_spelling(program, &imported);
        self.type_names = top_level::type_names(program);
        self.mentions = mentions::find(program, &imported);
    }
}

/// The byte at which `span` starts. Each file has a source map of its own, where positions count from 1.
pub fn offset(span: Span) -> usize {
    span.lo.0.saturating_sub(1) as usize
}

pub fn is_global(expr: &Expr, name: &str, global: SyntaxContext) -> bool {
    expr.as_ident().is_some_and(|ident| ident.ctxt == global && ident.sym == name)
}

/// The `b` of `a.b` or `a["b"]`.
pub fn member_name(member: &MemberExpr) -> Option<String> {
    match &member.prop {
        MemberProp::Ident(name) => Some(name.sym.to_string()),
        MemberProp::Computed(computed) => literal(&computed.expr),
        MemberProp::PrivateName(_) => None,
    }
}

fn key_name(key: &PropName) -> Option<String> {
    match key {
        PropName::Ident(name) => Some(name.sym.to_string()),
        PropName::Str(text) => Some(text.value.to_string_lossy().into_owned()),
        _ => None,
    }
}

/// The text of a string, or of a template with nothing to fill in.
fn literal(expr: &Expr) -> Option<String> {
    match unwrapped(expr) {
        Expr::Lit(Lit::Str(text)) => Some(text.value.to_string_lossy().into_owned()),
        Expr::Tpl(template) if template.exprs.is_empty() => Some(template.quasis.first()?.raw.to_string()),
        _ => None,
    }
}

/// `expr` without the parentheses and type assertions around it.
fn unwrapped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => unwrapped(&inner.expr),
        Expr::TsAs(inner) => unwrapped(&inner.expr),
        Expr::TsSatisfies(inner) => unwrapped(&inner.expr),
        Expr::TsNonNull(inner) => unwrapped(&inner.expr),
        Expr::TsConstAssertion(inner) => unwrapped(&inner.expr),
        other => other,
    }
}

fn is_function(expr: &Expr) -> bool {
    matches!(unwrapped(expr), Expr::Fn(_) | Expr::Arrow(_))
}
