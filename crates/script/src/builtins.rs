//! The TypeScript that runs inside isolates. It is embedded as source, so a build needs no Node, and each file is
//! transpiled when it is first used.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use deno_core::v8;
use include_dir::{Dir, include_dir};
use parking_lot::Mutex;

use crate::values;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../runtime-js/src");
const ZOD: &str = include_str!("../../../runtime-js/vendor/zod.js");

/// Stacks leave out the frames of scripts whose name begins with this.
pub const PREFIX: &str = "yao:";

/// The module of that name, such as `context/memory`, as a function of `(exports, require, module)`.
pub fn compile<'s>(scope: &mut v8::PinScope<'s, '_>, name: &str) -> Result<v8::Local<'s, v8::Function>, String> {
    compile_function(scope, &format!("{PREFIX}{name}"), &code(name)?)
}

fn code(name: &str) -> Result<Arc<str>, String> {
    static TRANSPILED: LazyLock<Mutex<HashMap<String, Arc<str>>>> = LazyLock::new(Mutex::default);
    if name == "zod" {
        return Ok(format!("(function (exports, require, module) {{{ZOD}\n}})").into());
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
    let origin = values::string(scope, name);
    let origin = v8::ScriptOrigin::new(scope, origin, 0, 0, false, 0, None, false, false, false, None);
    let value = v8::String::new(scope, code)
        .and_then(|code| v8::Script::compile(scope, code, Some(&origin)))
        .and_then(|script| script.run(scope));
    value.and_then(|value| value.try_cast().ok()).ok_or_else(|| {
        let cause = scope.exception().map(|exception| exception.to_rust_string_lossy(scope));
        format!("{name}: {}", cause.as_deref().unwrap_or("cannot be compiled"))
    })
}
