//! Makes values for a script, without a panic when its heap is full.

use deno_core::v8;

use crate::backend;

/// `undefined` if the heap is full, in which case the engine is stopping the script anyway.
pub fn string<'s>(scope: &v8::PinScope<'s, '_>, text: &str) -> v8::Local<'s, v8::Value> {
    backend::new_string(scope, text).unwrap_or_else(|| v8::undefined(scope).into())
}

/// The value of a script, unless it throws.
pub fn evaluate<'s>(scope: &v8::PinScope<'s, '_>, name: &str, code: &str) -> Option<v8::Local<'s, v8::Value>> {
    let origin = v8::ScriptOrigin::new(scope, string(scope, name), 0, 0, false, 0, None, false, false, false, None);
    v8::Script::compile(scope, v8::String::new(scope, code)?, Some(&origin))?.run(scope)
}
