//! The TypeScript that runs inside isolates. It is embedded as source, so a build needs no Node, and each file is
//! transpiled when it is first used.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use deno_core::v8;
use include_dir::{Dir, include_dir};
use parking_lot::Mutex;

use crate::{backend, values};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../runtime-js/src");
/// Libraries, as `scripts/vendor.mjs` has bundled them.
static VENDOR: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../runtime-js/vendor/lib");

/// Stacks leave out the frames of scripts whose name begins with this.
pub const PREFIX: &str = "yao:";

/// The module of that name, such as `context/memory`, as a function of `(exports, require, module)`.
pub fn compile<'s>(scope: &mut v8::PinScope<'s, '_>, name: &str) -> Result<v8::Local<'s, v8::Function>, String> {
    compile_library(scope, &format!("{PREFIX}{name}"), &code(name)?, None)
}

fn code(name: &str) -> Result<Arc<str>, String> {
    static TRANSPILED: LazyLock<Mutex<HashMap<String, Arc<str>>>> = LazyLock::new(Mutex::default);
    let bundle = name.strip_prefix("vendor/").and_then(|name| VENDOR.get_file(format!("{name}.js"))?.contents_utf8());
    if let Some(bundle) = bundle {
        return Ok(format!("(function (exports, require, module) {{{bundle}\n}})").into());
    }
    let mut transpiled = TRANSPILED.lock();
    if let Some(code) = transpiled.get(name) {
        return Ok(code.clone());
    }
    let file = format!("{name}.ts");
    let source = SOURCES.get_file(&file).and_then(|file| file.contents_utf8());
    let source = source.ok_or_else(|| format!("there is no built-in module {name:?}"))?;
    let code: Arc<str> = yao_compile::transpile(&file, source).map_err(|error| error.to_string())?.code.into();
    transpiled.insert(name.to_owned(), code.clone());
    Ok(code)
}

/// Evaluates `code`, which is one function expression.
pub fn compile_function<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    name: &str,
    code: &str,
) -> Result<v8::Local<'s, v8::Function>, String> {
    v8::tc_scope!(let scope, scope);
    let value = values::evaluate(scope, name, code);
    function(name, value, scope.exception().map(|exception| exception.to_rust_string_lossy(scope)))
}

/// The same, for code that is large and that nobody debugs here. `bytecode` is shared with other isolates.
pub fn compile_library<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    name: &str,
    code: &str,
    bytecode: Option<&OnceLock<Box<[u8]>>>,
) -> Result<v8::Local<'s, v8::Function>, String> {
    v8::tc_scope!(let scope, scope);
    let value = backend::evaluate_quickly(scope, name, code, bytecode);
    function(name, value, scope.exception().map(|exception| exception.to_rust_string_lossy(scope)))
}

fn function<'s>(
    name: &str,
    value: Option<v8::Local<'s, v8::Value>>,
    thrown: Option<String>,
) -> Result<v8::Local<'s, v8::Function>, String> {
    let function = value.and_then(|value| value.try_cast().ok());
    function.ok_or_else(|| format!("{name}: {}", thrown.as_deref().unwrap_or("cannot be compiled")))
}
