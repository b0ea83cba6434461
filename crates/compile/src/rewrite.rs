//! The changes that fit a module to its wrapper function and to a host that is not Node.

use swc_core::common::{DUMMY_SP, Mark, SyntaxContext};
use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{VisitMut, VisitMutWith};

use crate::syntax::{is_global, member_name};

/// Appends `module.local = name => { switch (name) { case "a": return a; … } }`, for hooks that are not exported.
pub fn expose_bindings(program: &mut Program, bindings: &[Ident], global: SyntaxContext) {
    let name = Ident::new("name".into(), DUMMY_SP, SyntaxContext::empty().apply_mark(Mark::new()));
    let case = |binding: &Ident| SwitchCase {
        span: DUMMY_SP,
        test: Some(Box::new(string(&binding.sym))),
        cons: vec![ReturnStmt { span: DUMMY_SP, arg: Some(Ident { span: DUMMY_SP, ..binding.clone() }.into()) }.into()],
    };
    let switch = SwitchStmt {
        span: DUMMY_SP,
        body_ctxt: SyntaxContext::empty(),
        discriminant: name.clone().into(),
        cases: bindings.iter().map(case).collect(),
    };
    let body = ArrowFunctionBody::FunctionBody(FunctionBody { span: DUMMY_SP, stmts: vec![switch.into()] });
    let lookup = ArrowExpr { params: vec![name.into()], body: Box::new(body), ..Default::default() };
    let local = MemberExpr {
        span: DUMMY_SP,
        obj: Ident::new("module".into(), DUMMY_SP, global).into(),
        prop: IdentName::new("local".into(), DUMMY_SP).into(),
    };
    append(
        program,
        AssignExpr { span: DUMMY_SP, op: AssignOp::Assign, left: local.into(), right: lookup.into() }.into(),
    );
}

/// A top-level `const exports` would clash with the wrapper's parameter. Using the parameter gets the binding renamed.
pub fn reserve_parameters(program: &mut Program, bindings: &[Ident], global: SyntaxContext) {
    for binding in bindings.iter().filter(|binding| matches!(&*binding.sym, "exports" | "require" | "module")) {
        append(program, Ident::new(binding.sym.clone(), DUMMY_SP, global).into());
    }
}

/// Fills in what Node or a bundler would: a module's own address, and what packages take for granted.
pub fn inline_environment(program: &mut Program, name: &str, package: bool, global: SyntaxContext) {
    program.visit_mut_with(&mut Environment { name, package, global });
}

struct Environment<'a> {
    name: &'a str,
    package: bool,
    global: SyntaxContext,
}

impl Environment<'_> {
    fn filename(&self) -> Expr {
        string(&format!("/{}", self.name))
    }

    fn dirname(&self) -> Expr {
        string(&format!("/{}", self.name.rsplit_once('/').map_or("", |(folder, _)| folder)))
    }

    fn import_meta(&self) -> Expr {
        let url = string(&format!("file:///{}", self.name));
        let props = [("url", url), ("filename", self.filename()), ("dirname", self.dirname())].map(|(key, value)| {
            let key = IdentName::new(key.into(), DUMMY_SP).into();
            PropOrSpread::Prop(Box::new(KeyValueProp { key, value: Box::new(value) }.into()))
        });
        ObjectLit { span: DUMMY_SP, props: props.into() }.into()
    }

    /// Libraries test it in their inner loops, and expect a bundler to have filled it in.
    fn is_node_env(&self, member: &MemberExpr) -> bool {
        let env = member.obj.as_member().filter(|env| env.prop.is_ident_with("env"));
        env.is_some_and(|env| is_global(&env.obj, "process", self.global))
            && member_name(member).is_some_and(|name| name == "NODE_ENV")
    }
}

impl VisitMut for Environment<'_> {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        *expr = match &*expr {
            Expr::MetaProp(MetaPropExpr { kind: MetaPropKind::ImportMeta, .. }) => self.import_meta(),
            Expr::Member(member) if self.package && self.is_node_env(member) => string("production"),
            Expr::Ident(ident) if ident.ctxt == self.global => match &*ident.sym {
                "__filename" => self.filename(),
                "__dirname" => self.dirname(),
                "global" if self.package => Ident::new("globalThis".into(), ident.span, self.global).into(),
                _ => return,
            },
            _ => return expr.visit_mut_children_with(self),
        };
    }
}

fn string(text: &str) -> Expr {
    Lit::Str(text.into()).into()
}

fn append(program: &mut Program, expr: Expr) {
    if let Program::Module(module) = program {
        module.body.push(ModuleItem::Stmt(ExprStmt { span: DUMMY_SP, expr: Box::new(expr) }.into()));
    }
}
