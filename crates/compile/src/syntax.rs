//! Small questions about swc's syntax tree.

use swc_core::common::{Span, SyntaxContext};
use swc_core::ecma::ast::{Expr, Lit, MemberExpr, MemberProp, PropName};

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

pub fn key_name(key: &PropName) -> Option<String> {
    match key {
        PropName::Ident(name) => Some(name.sym.to_string()),
        PropName::Str(text) => Some(text.value.to_string_lossy().into_owned()),
        _ => None,
    }
}

/// The text of a string, or of a template with nothing to fill in.
pub fn literal(expr: &Expr) -> Option<String> {
    match unwrapped(expr) {
        Expr::Lit(Lit::Str(text)) => Some(text.value.to_string_lossy().into_owned()),
        Expr::Tpl(template) if template.exprs.is_empty() => Some(template.quasis.first()?.raw.to_string()),
        _ => None,
    }
}

/// `expr` without the parentheses and type assertions around it.
pub fn unwrapped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => unwrapped(&inner.expr),
        Expr::TsAs(inner) => unwrapped(&inner.expr),
        Expr::TsSatisfies(inner) => unwrapped(&inner.expr),
        Expr::TsNonNull(inner) => unwrapped(&inner.expr),
        Expr::TsConstAssertion(inner) => unwrapped(&inner.expr),
        other => other,
    }
}

pub fn is_function(expr: &Expr) -> bool {
    matches!(unwrapped(expr), Expr::Fn(_) | Expr::Arrow(_))
}
