//! The same API as `quickjs.rs`, on V8 itself. It type-checks, and is otherwise untested.

use std::sync::OnceLock;

use deno_core::v8;

use crate::given::Given;

pub const THREAD_STACK: usize = 8 << 20;

/// # Safety
///
/// The process must have no other thread yet.
#[allow(unsafe_code)]
pub unsafe fn prepare_process() {
    deno_core::JsRuntime::init_platform(None);
}

pub fn new_string<'s>(scope: &v8::PinScope<'s, '_>, text: &str) -> Option<v8::Local<'s, v8::Value>> {
    v8::String::new(scope, text).map(Into::into)
}

pub fn with_text<T>(scope: &v8::PinScope, string: v8::Local<v8::String>, read: impl FnOnce(&str) -> T) -> T {
    read(&string.to_rust_string_lossy(scope))
}

pub fn new_messages<'s>(scope: &mut v8::PinScope<'s, '_>, given: &[Given<'_>]) -> Option<v8::Local<'s, v8::Value>> {
    let (mut messages, mut originals) = (Vec::new(), Vec::new());
    for Given { role, text } in given {
        let message = v8::Object::new(scope);
        for (key, value) in [("role", *role), ("content", text)] {
            let (key, value) = (v8::String::new(scope, key)?, new_string(scope, value)?);
            message.create_data_property(scope, key.into(), value)?;
            originals.push(value);
        }
        messages.push(message.into());
    }
    let lists = [&messages, &messages, &originals].map(|items| v8::Array::new_with_elements(scope, items).into());
    Some(v8::Array::new_with_elements(scope, &lists).into())
}

/// V8 compiles the script's own loop.
pub fn pack_untouched(_: &mut v8::PinScope, _lists: [v8::Local<v8::Value>; 3], _at: u32, _index: u32) -> u32 {
    0
}

pub fn evaluate_quickly<'s>(
    scope: &v8::PinScope<'s, '_>,
    name: &str,
    code: &str,
    _bytecode: Option<&OnceLock<Box<[u8]>>>,
) -> Option<v8::Local<'s, v8::Value>> {
    crate::values::evaluate(scope, name, code)
}

pub fn file_of_frame(scope: &mut v8::PinScope, depth: u8) -> Option<String> {
    let stack = v8::StackTrace::current_stack_trace(scope, usize::from(depth) + 1)?;
    let frame = (usize::from(depth) < stack.get_frame_count()).then(|| stack.get_frame(scope, depth.into()))??;
    Some(frame.get_script_name(scope)?.to_rust_string_lossy(scope))
}

/// V8 keeps its own.
pub struct OwnHeap;

impl OwnHeap {
    pub fn new() -> Option<Self> {
        Some(Self)
    }

    pub fn own_templates_of<T>(&mut self, start: impl FnOnce() -> T) -> T {
        start()
    }

    pub fn extension(&self) -> deno_core::Extension {
        deno_core::Extension { name: "heap", ..Default::default() }
    }
}

/// Not known, so `memory_mb` is not enforced, and heaps count against `total_memory_mb` only through the resident size.
pub fn heap_size() -> u64 {
    0
}

pub struct StopHandle(v8::IsolateHandle);

impl StopHandle {
    pub fn interrupt(&self) {
        self.0.terminate_execution();
    }
}

pub struct Backend {
    handle: v8::IsolateHandle,
}

impl Backend {
    pub fn new(scope: &mut v8::PinScope) -> Self {
        Self { handle: scope.thread_safe_handle() }
    }

    pub fn stop_handle(&self) -> StopHandle {
        StopHandle(self.handle.clone())
    }

    pub fn drain(&self, scope: &mut v8::PinScope) {
        scope.perform_microtask_checkpoint();
    }

    /// V8 cannot discard the microtasks that a stop leaves, so the isolate is replaced.
    pub fn release(&self, _: &mut v8::PinScope) -> bool {
        false
    }

    pub fn collects_too_late(&self, _limit: usize) -> bool {
        false
    }

    pub fn collect_garbage(&self) {}
}
