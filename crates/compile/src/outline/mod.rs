//! What can be known of a module without running it.

mod globals;
mod imported;
mod loading;
mod mentions;
mod spelling;
mod tools;
mod top_level;

pub use globals::patches_globals;
pub use loading::{Require, names_process, requires, top_level_await};
pub use mentions::{Mention, Subject};
use spelling::Misspelling;
pub use spelling::{EXPORTED_HOOKS, HOOKS};
use swc_core::common::SyntaxContext;
use swc_core::ecma::ast::{Ident, Program};
pub use tools::TOOL;
pub use top_level::{ImportedName, ambient_names, redeclared};

#[derive(Debug, Default)]
pub struct Outline {
    /// Whether it was written with `import` or `export`.
    pub esm: bool,
    pub requires: Vec<Require>,
    pub names_process: bool,
    pub imported_names: Vec<ImportedName>,
    pub bindings: Vec<String>,
    pub functions: Vec<String>,
    pub exports: Vec<String>,
    /// Exported names that may be only types. A module that passes one on still imports it once types are stripped.
    pub type_names: Vec<String>,
    /// The specifiers of `export * from`.
    pub star_exports: Vec<String>,
    pub defines_class: bool,
    pub reaches_tool: bool,
    pub mentions: Vec<Mention>,
    pub misspelt_methods: Vec<Misspelling>,
    pub misspelt_functions: Vec<Misspelling>,
}

impl Outline {
    /// Notes what must be seen before decorators are lowered. `global` is the context of names that nothing declares.
    pub fn read_as_written(&mut self, program: &Program, global: SyntaxContext) {
        let imported = imported::Imported::new(program, global);
        let spelling = spelling::check(program, &imported);
        self.defines_class = spelling.defines_class;
        self.reaches_tool = tools::reaches_tool(program, &imported);
        self.misspelt_methods = spelling.methods;
        self.misspelt_functions = spelling.functions;
        self.type_names = top_level::type_names(program);
        self.mentions = mentions::find(program, &imported);
    }

    /// Notes the names in a module whose types have been stripped, and gives its bindings.
    pub fn read_top_level(&mut self, program: &Program) -> Vec<Ident> {
        let names = top_level::Names::of(program);
        self.imported_names = names.imported;
        self.exports = names.exports;
        self.star_exports = names.star_exports;
        self.bindings = names.bindings.iter().map(|ident| ident.sym.to_string()).collect();
        self.functions = top_level::functions(program).map(|ident| ident.sym.to_string()).collect();
        names.bindings
    }
}
