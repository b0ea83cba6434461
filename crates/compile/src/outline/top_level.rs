//! The names that a module declares, imports and exports.

use std::collections::HashMap;

use swc_core::ecma::ast::*;
use swc_core::ecma::visit::{Visit, VisitWith};

use crate::syntax::{is_function, key_name, member_name, offset};

#[derive(Debug)]
pub struct ImportedName {
    pub specifier: String,
    pub name: String,
    pub offset: usize,
}

#[derive(Default)]
pub struct Names {
    pub imported: Vec<ImportedName>,
    pub bindings: Vec<Ident>,
    pub exports: Vec<String>,
    /// The specifiers of `export * from`.
    pub star_exports: Vec<String>,
}

impl Names {
    /// The module's types must have been stripped.
    pub fn of(program: &Program) -> Self {
        let mut names = Self::default();
        for item in items(program) {
            let declared = declared(item);
            match item {
                ModuleItem::ModuleDecl(declaration) => names.read_module_declaration(declaration, &declared),
                ModuleItem::Stmt(Stmt::Expr(statement)) => names.exports.extend(assigned_exports(&statement.expr)),
                ModuleItem::Stmt(_) => {}
            }
            names.bindings.extend(declared);
        }
        names
    }

    fn read_module_declaration(&mut self, declaration: &ModuleDecl, declared: &[Ident]) {
        match declaration {
            ModuleDecl::Import(import) => self.imported.extend(import.specifiers.iter().filter_map(|specifier| {
                let name = match specifier {
                    ImportSpecifier::Named(ImportNamedSpecifier { imported: Some(name), .. }) => {
                        name.atom().to_string()
                    }
                    ImportSpecifier::Named(named) => named.local.sym.to_string(),
                    ImportSpecifier::Default(_) => "default".to_owned(),
                    ImportSpecifier::Namespace(_) => return None,
                };
                let offset = offset(specifier.local().span);
                Some(ImportedName { specifier: import.src.value.to_string_lossy().into_owned(), name, offset })
            })),
            ModuleDecl::ExportDecl(_) => self.exports.extend(declared.iter().map(|ident| ident.sym.to_string())),
            ModuleDecl::ExportNamed(export) => self.exports.extend(export.specifiers.iter().map(exported_name)),
            ModuleDecl::ExportAll(export) => self.star_exports.push(export.src.value.to_string_lossy().into_owned()),
            ModuleDecl::ExportDefaultDecl(_) | ModuleDecl::ExportDefaultExpr(_) | ModuleDecl::TsExportAssignment(_) => {
                self.exports.push("default".to_owned());
            }
            ModuleDecl::TsImportEquals(_) | ModuleDecl::TsNamespaceExport(_) => {}
        }
    }
}

/// The names of the top-level functions, declared or assigned to a variable, in the file's order.
pub fn functions(program: &Program) -> impl Iterator<Item = &Ident> {
    items(program).flat_map(|item| match declaration(item) {
        Some(Decl::Fn(function)) if function.function.body.is_some() => vec![&function.ident],
        Some(Decl::Var(variables)) => {
            let functions = variables.decls.iter().filter(|variable| variable.init.as_deref().is_some_and(is_function));
            functions.filter_map(|variable| Some(&variable.name.as_ident()?.id)).collect()
        }
        _ => Vec::new(),
    })
}

/// The exports of a module as written that stripping its types may remove.
pub fn type_names(program: &Program) -> Vec<String> {
    let names = items(program).filter_map(ModuleItem::as_module_decl).flat_map(|export| match export {
        ModuleDecl::ExportDecl(ExportDecl { decl, .. }) => match decl {
            Decl::TsInterface(interface) => vec![interface.id.sym.to_string()],
            Decl::TsTypeAlias(alias) => vec![alias.id.sym.to_string()],
            Decl::TsEnum(enumeration) => vec![enumeration.id.sym.to_string()],
            Decl::TsModule(namespace) => namespace.id.as_ident().iter().map(|id| id.sym.to_string()).collect(),
            _ => Vec::new(),
        },
        ModuleDecl::ExportNamed(export) => export.specifiers.iter().map(exported_name).collect(),
        ModuleDecl::ExportDefaultDecl(_) | ModuleDecl::ExportDefaultExpr(_) => vec!["default".to_owned()],
        _ => Vec::new(),
    });
    names.collect()
}

/// What a module as written declares with `declare`. Each is a global, though the resolver takes it for the module's.
pub fn ambient_names(program: &Program) -> Vec<Id> {
    let names = items(program).flat_map(|item| match declaration(item) {
        Some(Decl::Var(variables)) if variables.declare => declared(item),
        Some(Decl::Fn(FnDecl { declare: true, .. }) | Decl::Class(ClassDecl { declare: true, .. })) => declared(item),
        Some(Decl::TsModule(namespace)) if namespace.declare => namespace.id.as_ident().into_iter().cloned().collect(),
        _ => Vec::new(),
    });
    names.map(|name| name.to_id()).collect()
}

fn exported_name(specifier: &ExportSpecifier) -> String {
    match specifier {
        ExportSpecifier::Named(named) => named.exported.as_ref().unwrap_or(&named.orig).atom().to_string(),
        ExportSpecifier::Namespace(namespace) => namespace.name.atom().to_string(),
        ExportSpecifier::Default(default) => default.exported.sym.to_string(),
    }
}

/// The first top-level name that is declared twice where the engine would refuse that. swc's parser lets it pass.
pub fn redeclared(program: &Program) -> Option<Ident> {
    let mut seen = HashMap::new();
    items(program).find_map(|item| {
        let lexical = match declaration(item) {
            Some(Decl::Var(variables)) => variables.kind != VarDeclKind::Var,
            other => other.is_some_and(Decl::is_class),
        };
        declared(item).into_iter().find(|name| seen.insert(name.sym.clone(), lexical).is_some_and(|was| was || lexical))
    })
}

fn items(program: &Program) -> impl Iterator<Item = &ModuleItem> {
    program.as_module().into_iter().flat_map(|module| &module.body)
}

fn declaration(item: &ModuleItem) -> Option<&Decl> {
    match item {
        ModuleItem::Stmt(statement) => statement.as_decl(),
        ModuleItem::ModuleDecl(declaration) => Some(&declaration.as_export_decl()?.decl),
    }
}

fn declared(item: &ModuleItem) -> Vec<Ident> {
    let default = item.as_module_decl().and_then(ModuleDecl::as_export_default_decl).map(|export| &export.decl);
    match (declaration(item), default) {
        (Some(Decl::Fn(FnDecl { ident, .. }) | Decl::Class(ClassDecl { ident, .. })), _) => vec![ident.clone()],
        (Some(Decl::Var(variables)), _) => {
            let mut names = PatternNames(Vec::new());
            variables.visit_with(&mut names);
            names.0
        }
        (_, Some(DefaultDecl::Fn(FnExpr { ident, .. }) | DefaultDecl::Class(ClassExpr { ident, .. }))) => {
            ident.iter().cloned().collect()
        }
        _ => Vec::new(),
    }
}

struct PatternNames(Vec<Ident>);

impl Visit for PatternNames {
    fn visit_expr(&mut self, _: &Expr) {}

    fn visit_binding_ident(&mut self, binding: &BindingIdent) {
        self.0.push(binding.id.clone());
    }
}

/// The names in CommonJS's `exports.a = …`, `module.exports.a = …` and `module.exports = { a }`.
fn assigned_exports(expr: &Expr) -> Vec<String> {
    let Expr::Assign(AssignExpr { left: AssignTarget::Simple(SimpleAssignTarget::Member(target)), right, .. }) = expr
    else {
        return Vec::new();
    };
    let is_module_exports =
        |member: &MemberExpr| member.obj.is_ident_ref_to("module") && member.prop.is_ident_with("exports");
    if target.obj.is_ident_ref_to("exports") || target.obj.as_member().is_some_and(is_module_exports) {
        return member_name(target).into_iter().collect();
    }
    let object = right.as_object().filter(|_| is_module_exports(target));
    let properties = object.into_iter().flat_map(|object| &object.props).filter_map(PropOrSpread::as_prop);
    let names = properties.filter_map(|property| match &**property {
        Prop::Shorthand(ident) => Some(ident.sym.to_string()),
        Prop::KeyValue(KeyValueProp { key, .. }) | Prop::Method(MethodProp { key, .. }) => key_name(key),
        _ => None,
    });
    names.collect()
}
