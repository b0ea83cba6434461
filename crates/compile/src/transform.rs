//! One file through swc: parse, strip the types, lower to CommonJS, print.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use swc_core::common::sync::Lrc;
use swc_core::common::{self, FileName, GLOBALS, Globals, Mark, SourceFile, Spanned, SyntaxContext};
use swc_core::ecma::ast::{self, EsVersion, ModuleItem, Program};
use swc_core::ecma::codegen::{self, Emitter, text_writer::JsWriter};
use swc_core::ecma::parser::{EsSyntax, Syntax, TsSyntax, parse_file_as_program};
use swc_core::ecma::transforms::base::helpers::{HELPERS, Helpers, inject_helpers};
use swc_core::ecma::transforms::base::{fixer::fixer, hygiene, resolver};
use swc_core::ecma::transforms::module::{common_js, path::Resolver};
use swc_core::ecma::transforms::{proposal::decorators, typescript::strip};
use yao_types::{Diagnostic, Place};

use crate::outline::{self, Outline};
use crate::runtime::is_runtime;
use crate::source_map::SourceMap;
use crate::syntax::offset;
use crate::{Module, exports, packages, rewrite};

const WRAPPER_HEAD: &str = "(function (exports, require, module) {\n";
const WRAPPER_TAIL: &str = "})";

/// Whose code a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    App,
    Package,
    Host,
}

/// What is wrong, and at which byte.
struct Fault(usize, String);

pub fn compile(name: &str, source: String, origin: Origin) -> Result<Module, Diagnostic> {
    let mut module = Module { name: name.to_owned(), package: origin == Origin::Package, source, ..Module::default() };
    let outcome = if name.ends_with(".json") {
        embed_json(&mut module)
    } else {
        // swc panics on a few odd inputs, and one file must not take the app down.
        let lower =
            || GLOBALS.set(&Globals::new(), || HELPERS.set(&Helpers::new(false), || lower(&mut module, origin)));
        catch_unwind(AssertUnwindSafe(lower)).unwrap_or_else(|_| Err(Fault(0, "this file cannot be compiled".into())))
    };
    match outcome {
        Ok(()) if module.package => Ok(Module { digest: packages::digest(&(name, &module.code)), ..module }),
        Ok(()) => Ok(module),
        Err(Fault(offset, message)) => Err(Diagnostic::error(Place::at_offset(name, &module.source, offset), message)),
    }
}

fn embed_json(module: &mut Module) -> Result<(), Fault> {
    if let Err(error) = serde_json::from_str::<serde_json::Value>(&module.source) {
        let line_start: usize =
            module.source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        return Err(Fault(line_start + error.column().saturating_sub(1), format!("invalid JSON: {error}")));
    }
    let literal = serde_json::Value::from(std::mem::take(&mut module.source));
    module.code = format!("{WRAPPER_HEAD}module.exports = JSON.parse({literal});\n{WRAPPER_TAIL}");
    Ok(())
}

fn lower(module: &mut Module, origin: Origin) -> Result<(), Fault> {
    let files = Lrc::<common::SourceMap>::default();
    let file = files.new_source_file(Lrc::new(FileName::Anon), module.source.clone());
    let extension = Path::new(&module.name).extension().and_then(|extension| extension.to_str());
    let typescript = !matches!(extension, Some("js" | "mjs" | "cjs"));
    let mut program = parse(&file, typescript)?;
    let esm = program.is_module();

    let (unresolved, top_level) = (Mark::new(), Mark::new());
    let global = SyntaxContext::empty().apply_mark(unresolved);
    program.mutate(resolver(unresolved, top_level, typescript));
    let mut program = as_module(program);
    if let Some(offset) = outline::top_level_await(&program) {
        return Err(Fault(offset, "top-level await is not supported; await inside a hook or a method".into()));
    }

    let mut outline = Outline { esm, ..Outline::default() };
    if origin == Origin::App {
        outline.read_as_written(&program, global);
    }
    let ambient = outline::ambient_names(&program);
    if typescript || origin == Origin::App {
        program.mutate(decorators(decorators::Config { legacy: true, ..Default::default() }));
    }
    if typescript {
        program.mutate(strip(unresolved, top_level));
    }
    if let Some(name) = outline::redeclared(&program) {
        return Err(Fault(offset(name.span), format!("syntax error: {:?} is declared twice", &*name.sym)));
    }
    let bindings = outline.read_top_level(&program);
    if origin == Origin::App {
        module.patches_globals = outline::patches_globals(&program, global, ambient);
        rewrite::expose_bindings(&mut program, &bindings, global);
    }
    if origin == Origin::App || esm {
        rewrite::reserve_parameters(&mut program, &bindings, global);
    }
    rewrite::inline_environment(&mut program, &module.name, module.package, global);

    let strict_mode = origin == Origin::Host || (origin == Origin::Package && esm);
    let config = common_js::Config { strict_mode, allow_top_level_this: !esm, ..Default::default() };
    let features = common_js::FeatureFlag { support_block_scoping: true, support_arrow: true };
    let functions = if origin == Origin::App { exports::take_functions(&mut program) } else { Vec::new() };
    program.mutate(common_js::common_js(Resolver::Default, unresolved, config, features));
    exports::assign(&mut program, functions, global);
    program.mutate(inject_helpers(unresolved));
    outline.requires = outline::requires(&program, global);
    let may_import_process = origin == Origin::App || outline.requires.iter().any(|it| is_runtime(&it.specifier));
    outline.names_process = outline::names_process(&program, global, may_import_process);

    let renaming = hygiene::Config { keep_class_names: true, top_level_mark: top_level, ..Default::default() };
    program.mutate((hygiene::hygiene_with_config(renaming), fixer(None)));
    print(&program, files, module).map_err(|error| Fault(0, error.to_string()))?;

    let misspellings = outline.misspelt_methods.iter();
    module.problems = misspellings
        .map(|misspelling| Diagnostic::error(module.place(misspelling.offset), misspelling.message()))
        .collect();
    module.outline = outline;
    Ok(())
}

fn parse(file: &SourceFile, typescript: bool) -> Result<Program, Fault> {
    let syntax = if typescript {
        Syntax::Typescript(TsSyntax { decorators: true, ..Default::default() })
    } else {
        Syntax::Es(EsSyntax {
            decorators: true,
            decorators_before_export: true,
            import_attributes: true,
            allow_return_outside_function: true,
            ..Default::default()
        })
    };
    let mut recovered = Vec::new();
    let parsed = parse_file_as_program(file, syntax, EsVersion::latest(), None, &mut recovered);
    let outcome = parsed.and_then(|program| recovered.into_iter().next().map_or(Ok(program), Err));
    outcome.map_err(|error| {
        // An unexpected end is shown on the last line that has text.
        let offset = offset(error.span()).min(file.src.trim_end().len());
        Fault(offset, format!("syntax error: {}", error.kind().msg()))
    })
}

/// The later passes skip scripts, and a script may hold `import()`.
fn as_module(program: Program) -> Program {
    let (span, body) = match program {
        Program::Module(module) => (module.span, module.body),
        Program::Script(script) => (script.span, script.body.into_iter().map(ModuleItem::Stmt).collect()),
    };
    Program::Module(ast::Module { span, body, shebang: None })
}

fn print(program: &Program, files: Lrc<common::SourceMap>, module: &mut Module) -> std::io::Result<()> {
    let (mut code, mut tokens) = (Vec::new(), Vec::new());
    let writer = JsWriter::new(files.clone(), "\n", &mut code, Some(&mut tokens));
    let cfg = codegen::Config::default().with_target(EsVersion::latest());
    Emitter { cfg, cm: files, comments: None, wr: writer }.emit_program(program)?;
    module.code = [WRAPPER_HEAD, &String::from_utf8_lossy(&code), WRAPPER_TAIL].concat();
    module.map = SourceMap::new(tokens, module.source.len());
    Ok(())
}
