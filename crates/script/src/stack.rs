//! `error.stack`, in TypeScript lines and without the runtime's own frames.

use std::fmt::Write;

use deno_core::v8;

use crate::active_script::ActiveScript;
use crate::{builtins, values};

const FRAMES_SHOWN: usize = 12;

/// Replaces deno_core's formatter, so that a hook that logs a stack shows the same lines as our own errors do.
pub fn prepare<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    error: v8::Local<'s, v8::Value>,
    sites: v8::Local<'s, v8::Array>,
) -> v8::Local<'s, v8::Value> {
    v8::tc_scope!(let scope, scope);
    let mut stack = heading(scope, error).unwrap_or_else(|| "Error".into());
    let frames = (0..sites.length()).filter_map(|index| {
        let site = sites.get_index(scope, index)?.try_cast().ok()?;
        frame(scope, site)
    });
    for frame in frames.take(FRAMES_SHOWN) {
        write!(stack, "\n    at {frame}").ok();
    }
    values::string(scope, &stack)
}

fn heading(scope: &mut v8::PinScope, error: v8::Local<v8::Value>) -> Option<String> {
    let error = error.try_cast::<v8::Object>().ok()?;
    let text = |key: &str| {
        let key = values::string(scope, key);
        error.get(scope, key).filter(|value| value.is_string()).map(|value| value.to_rust_string_lossy(scope))
    };
    let name = text("name")?;
    Some(
        text("message")
            .filter(|message| !message.is_empty())
            .map_or(name.clone(), |message| format!("{name}: {message}")),
    )
}

fn frame(scope: &mut v8::PinScope, site: v8::Local<v8::Object>) -> Option<String> {
    let file = ask(scope, site, "getFileName").filter(|file| file.is_string())?.to_rust_string_lossy(scope);
    if file.starts_with(builtins::PREFIX) {
        return None;
    }
    let line = ask(scope, site, "getLineNumber")?.uint32_value(scope)?;
    let column = ask(scope, site, "getColumnNumber")?.uint32_value(scope)?;
    let (line, column) = ActiveScript::running()?.session.call.script.graph.by_name(&file)?.original(line, column)?;
    let name = ask(scope, site, "getFunctionName").filter(|name| name.is_string());
    Some(match name.map(|name| name.to_rust_string_lossy(scope)).filter(|name| !name.is_empty()) {
        Some(name) => format!("{name} ({file}:{line}:{column})"),
        None => format!("{file}:{line}:{column}"),
    })
}

fn ask<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    site: v8::Local<v8::Object>,
    method: &str,
) -> Option<v8::Local<'s, v8::Value>> {
    let key = values::string(scope, method);
    site.get(scope, key)?.try_cast::<v8::Function>().ok()?.call(scope, site.into(), &[])
}
