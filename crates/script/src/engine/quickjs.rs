//! What QuickJS needs beyond the V8 API: a microtask drain that obeys a stop, and a stop that cannot be swallowed.
//!
//! This leans on the private layout of `v8x`, which is why deno_core's version is pinned exactly. The limits tests
//! fail if that layout changes.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use deno_core::v8;

/// The stack of an isolate's thread. Scripts may use half, which is about 6,000 frames.
pub const THREAD_STACK: usize = 8 << 20;
const SCRIPT_STACK: usize = THREAD_STACK / 2;

unsafe extern "C" {
    fn JS_GetRuntime(context: *mut c_void) -> *mut c_void;
    fn JS_ExecutePendingJob(runtime: *mut c_void, context: *mut *mut c_void) -> c_int;
    fn JS_SetMaxStackSize(runtime: *mut c_void, size: usize);
    fn JS_GetGCThreshold(runtime: *mut c_void) -> usize;
    fn JS_SetGCThreshold(runtime: *mut c_void, threshold: usize);
    fn JS_RunGC(runtime: *mut c_void);
    fn JS_NewStringLen(context: *mut c_void, text: *const u8, length: usize) -> JsValue;
}

/// What a `v8x` handle points at. Its scope frees the value.
#[repr(C)]
struct JsValue {
    pointer: *mut c_void,
    tag: i64,
}

const EXCEPTION_TAG: i64 = 6;

/// `None` if the heap is full. `v8::String::new` would first check the UTF-8 again, a byte at a time, which was a
/// fifth of the work for a long prompt.
pub fn new_string<'s>(scope: &v8::PinScope<'s, '_>, text: &str) -> Option<v8::Local<'s, v8::Value>> {
    let handle: v8::Local<v8::Value> = v8::Number::new(scope, 0.5).into();
    // SAFETY: the handle is a fresh heap slot that holds a number, which owns nothing, so it can take the string.
    unsafe {
        let string = JS_NewStringLen(context_of(scope), text.as_ptr(), text.len());
        (string.tag != EXCEPTION_TAG)
            .then(|| std::mem::transmute::<v8::Local<v8::Value>, *mut JsValue>(handle).write(string))?;
    }
    Some(handle)
}

fn context_of(scope: &v8::PinScope) -> *mut c_void {
    let context: *const v8::Context = &*scope.get_current_context();
    // SAFETY: a context's handle is a `JsValue` like any other, whose pointer is the `JSContext`.
    unsafe { (*context.cast::<JsValue>()).pointer }
}

/// Call this first thing in `main`, before any thread starts.
pub fn prepare_process() {
    // Otherwise the engine writes the bytecode of every hook to the user's cache folder.
    // SAFETY: there is no other thread yet to read the environment.
    unsafe { std::env::set_var("V82JSC_NO_BC_CACHE", "1") };
}

/// The engine's side of one isolate. Only [`Engine::brake`] may be called from another thread.
#[derive(Clone)]
pub struct Engine {
    runtime: *mut c_void,
    handle: v8::IsolateHandle,
}

// SAFETY: see `brake`. The worker takes the copy in its watch away before it drops the isolate.
unsafe impl Send for Engine {}

impl Engine {
    pub fn new(scope: &mut v8::PinScope) -> Self {
        // SAFETY: the context is alive.
        let runtime = unsafe { JS_GetRuntime(context_of(scope)) };
        let engine = Self { runtime, handle: scope.thread_safe_handle() };
        engine.set_stack(SCRIPT_STACK);
        engine
    }

    /// Stops the running script.
    ///
    /// The engine looks at its flag only every 10,000 steps, and a `Promise` executor swallows the stop. With no
    /// stack left as well, every call fails at once, so neither a loop of slow calls nor an executor outlasts it.
    pub fn brake(&self) {
        self.handle.terminate_execution();
        // The limit is the top of the stack less this size, so a negative size puts it above every frame.
        self.set_stack(THREAD_STACK.wrapping_neg());
    }

    /// Runs microtasks until there are none, or the script is stopped. The stock drain ignores a stop.
    pub fn drain(&self, scope: &mut v8::PinScope) {
        while !scope.is_execution_terminating() && self.run_job(scope) {}
        scope.clear_kept_objects();
    }

    /// Makes a stopped isolate usable again. Returns whether it could.
    pub fn release(&self, scope: &mut v8::PinScope) -> bool {
        // Under the brake a leftover job fails before it runs any script, so the queue can only shrink.
        self.brake();
        while self.run_job(scope) {}
        self.set_stack(SCRIPT_STACK);
        scope.cancel_terminate_execution();
        true
    }

    pub fn limit_heap(&self, isolate: &mut v8::Isolate, bytes: usize) {
        extern "C" fn unused(_: *mut c_void, limit: usize, _: usize) -> usize {
            limit
        }
        isolate.remove_near_heap_limit_callback(unused, bytes);
    }

    /// Collects garbage if a large session has raised the collector's threshold so near to `limit` that garbage
    /// alone could reach it, and fail an innocent one.
    pub fn tidy(&self, limit: usize) {
        // SAFETY: called on the isolate's thread, with no script running.
        unsafe {
            if JS_GetGCThreshold(self.runtime) > limit / 2 {
                JS_RunGC(self.runtime);
                // The next allocation sets it from the size of what is left.
                JS_SetGCThreshold(self.runtime, 0);
                #[cfg(all(target_os = "linux", target_env = "gnu"))]
                libc::malloc_trim(0);
            }
        }
    }

    fn run_job(&self, scope: &mut v8::PinScope) -> bool {
        // The scope frees the handles that callbacks make, and the `TryCatch` takes a failed job's exception.
        v8::scope!(let scope, scope);
        v8::tc_scope!(let scope, scope);
        let mut context = std::ptr::null_mut();
        // SAFETY: called on the isolate's thread, with no script running.
        let ran = unsafe { JS_ExecutePendingJob(self.runtime, &mut context) };
        if ran < 0 {
            scope.reset();
        }
        ran != 0
    }

    fn set_stack(&self, size: usize) {
        // SAFETY: this stores two aligned words, one of which the interpreter loads afresh at each call. Whichever
        // value a racing load sees, the call either goes ahead or throws an ordinary stack overflow.
        unsafe { JS_SetMaxStackSize(self.runtime, size) };
    }
}
