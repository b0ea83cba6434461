//! What code visibly needs from its app: the names that it spells out, and the grants that its calls take.

use swc_core::common::{Span, Spanned};
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

use super::imported::Imported;
use crate::syntax::{key_name, literal, member_name, offset, unwrapped};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Connector(String),
    Preset(String),
    McpServer(String),
    Assistant(String),
    Process(String),
    /// A request, with its address if the code spells out at least the host.
    Net(Option<String>),
    Env(String),
    Read,
    Write,
    Run,
}

#[derive(Debug, Clone)]
pub struct Mention {
    pub subject: Subject,
    /// A byte of the module's source.
    pub offset: usize,
    /// Inside a `try`: the code is ready for a failure.
    pub guarded: bool,
}

pub fn find(program: &Program, imported: &Imported) -> Vec<Mention> {
    let mut finder = Finder { imported, guarded: false, in_create: false, found: Vec::new() };
    program.visit_with(&mut finder);
    finder.found
}

struct Finder<'a> {
    imported: &'a Imported,
    guarded: bool,
    in_create: bool,
    found: Vec<Mention>,
}

impl Finder<'_> {
    fn note(&mut self, subject: Subject, span: Span) {
        self.found.push(Mention { subject, offset: offset(span), guarded: self.guarded });
    }

    /// Notes the string that `expr` is, or both of those that it chooses between.
    fn note_name(&mut self, subject: fn(String) -> Subject, expr: Option<&Expr>) {
        let Some(expr) = expr.map(unwrapped) else { return };
        if let Expr::Cond(choice) = expr {
            self.note_name(subject, Some(&choice.cons));
            self.note_name(subject, Some(&choice.alt));
        } else if let Some(name) = literal(expr).filter(|name| !name.is_empty()) {
            self.note(subject(name), expr.span());
        }
    }

    fn within(&mut self, function: Option<&Ident>, node: &impl VisitWith<Self>) {
        let outer = self.in_create;
        self.in_create |= function.is_some_and(|name| name.sym == "Create");
        node.visit_children_with(self);
        self.in_create = outer;
    }

    /// `connector` is too common a key to mean ours anywhere but in what Create returns.
    fn returned(&mut self, value: Option<&Expr>) {
        if self.in_create {
            self.note_name(Subject::Connector, field(value, "connector"));
        }
    }

    fn host_call(&mut self, path: &str, call: &CallExpr) {
        let first = argument(call, 0);
        match path.split_once('.').unwrap_or((path, "")) {
            ("Agent", "") => self.note_name(Subject::Connector, field(first, "provider")),
            ("Process", "") => self.note_name(Subject::Process, first),
            ("http", "Send" | "Stream") => self.note(Subject::Net(argument(call, 1).and_then(address)), call.span),
            ("fetch", "") | ("http", _) => self.note(Subject::Net(first.and_then(address)), call.span),
            ("fs", "readFile" | "readdir" | "stat") => self.note(Subject::Read, call.span),
            ("fs", "writeFile" | "mkdir") => self.note(Subject::Write, call.span),
            _ => {}
        }
    }

    /// A call of `ctx.<api>.<Method>`.
    fn context_call(&mut self, call: &CallExpr) -> Option<()> {
        let method = call.callee.as_expr()?.as_member()?;
        let (api, name) = (member_name(method.obj.as_member()?)?, member_name(method)?);
        let first = argument(call, 0);
        match (api.as_str(), name.as_str()) {
            ("agent", "Call") => self.note_name(Subject::Assistant, first),
            ("llm", "Stream" | "Object") => self.note_name(Subject::Connector, first),
            ("agent", "All" | "Any" | "Race") => self.note_each(Subject::Assistant, first, "agent"),
            ("llm", "All" | "Any" | "Race") => self.note_each(Subject::Connector, first, "connector"),
            ("mcp", "All" | "Any" | "Race") => self.note_each(Subject::McpServer, first, "mcp"),
            ("mcp", _) if name.starts_with(char::is_uppercase) => self.note_name(Subject::McpServer, first),
            _ => {}
        }
        Some(())
    }

    /// Notes `key` of each object in `list`.
    fn note_each(&mut self, subject: fn(String) -> Subject, list: Option<&Expr>, key: &str) {
        let items = list.map(unwrapped).and_then(Expr::as_array).into_iter().flat_map(|array| &array.elems);
        for item in items.flatten() {
            self.note_name(subject, field(Some(&item.expr), key));
        }
    }
}

impl Visit for Finder<'_> {
    fn visit_try_stmt(&mut self, statement: &TryStmt) {
        let outer = self.guarded;
        self.guarded |= statement.handler.is_some();
        statement.block.visit_with(self);
        self.guarded = outer;
        statement.handler.visit_with(self);
        statement.finalizer.visit_with(self);
    }

    fn visit_fn_decl(&mut self, function: &FnDecl) {
        self.within(Some(&function.ident), function);
    }

    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        let name = variable.name.as_ident().map(|binding| &binding.id);
        if name.is_some_and(|name| name.sym == "Create")
            && let Some(Expr::Arrow(arrow)) = variable.init.as_deref()
            && let ArrowFunctionBody::Expr(value) = &*arrow.body
        {
            self.note_name(Subject::Connector, field(Some(value), "connector"));
        }
        self.within(name, variable);
    }

    fn visit_return_stmt(&mut self, statement: &ReturnStmt) {
        self.returned(statement.arg.as_deref());
        statement.visit_children_with(self);
    }

    fn visit_key_value_prop(&mut self, property: &KeyValueProp) {
        let value = Some(&*property.value);
        match key_name(&property.key).as_deref() {
            Some("prompt_preset") => self.note_name(Subject::Preset, value),
            Some("mcp_servers") => self.note_each(Subject::McpServer, value, "server_id"),
            Some("delegate") => {
                self.note_name(Subject::Assistant, field(value, "agent_id"));
                self.note_name(Subject::Connector, field(field(value, "options"), "connector"));
            }
            _ => {}
        }
        property.visit_children_with(self);
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        match self.imported.callee(call) {
            Some(path) => self.host_call(&path, call),
            None => self.context_call(call).unwrap_or_default(),
        }
        call.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let path = self.imported.path(expr).unwrap_or_default();
        match path.strip_prefix("process.env.") {
            Some(name) if !name.contains('.') => self.note(Subject::Env(name.to_owned()), expr.span()),
            _ if path == "ShellTool" || path == "shellTool" => self.note(Subject::Run, expr.span()),
            _ => expr.visit_children_with(self),
        }
    }
}

fn argument(call: &CallExpr, index: usize) -> Option<&Expr> {
    Some(&call.args.get(index)?.expr)
}

/// The value of `key`, if `object` is an object literal.
fn field<'a>(object: Option<&'a Expr>, key: &str) -> Option<&'a Expr> {
    let mut pairs = unwrapped(object?).as_object()?.props.iter().filter_map(|prop| prop.as_prop()?.as_key_value());
    pairs.find(|pair| key_name(&pair.key).as_deref() == Some(key)).map(|pair| &*pair.value)
}

/// A URL, or the fixed start of one if that goes past the host.
fn address(expr: &Expr) -> Option<String> {
    let past_host = |start: &String| start.split_once("://").is_some_and(|(_, rest)| rest.contains(['/', '?']));
    literal(expr).or_else(|| match unwrapped(expr) {
        Expr::Tpl(template) => Some(template.quasis.first()?.raw.to_string()).filter(past_host),
        Expr::Bin(BinExpr { op: BinaryOp::Add, left, .. }) => address(left).filter(past_host),
        _ => None,
    })
}
