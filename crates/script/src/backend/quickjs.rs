//! What QuickJS needs beyond the V8 API: a microtask drain that obeys a stop, and a stop that cannot be swallowed.
//!
//! This leans on the private layout of `v8x`, which is why deno_core and `deno_v8` are pinned exactly. The
//! limits tests fail if that layout changes.
#![allow(unsafe_code)]

#[path = "quickjs_handles.rs"]
mod handles;
#[path = "quickjs_heap.rs"]
mod heap;
#[path = "quickjs_messages.rs"]
mod messages;

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::Once;
use std::sync::atomic::{AtomicPtr, Ordering};

use deno_core::v8;

use self::handles::context_of;
pub use self::handles::{evaluate_quickly, file_of_frame, new_string, with_text};
use self::heap::JS_GetRuntime;
pub use self::heap::{OwnHeap, heap_size};
pub use self::messages::{new_messages, pack_untouched};

/// The stack of an isolate's thread. Scripts may use half, which is about 6,000 frames.
pub const THREAD_STACK: usize = 8 << 20;
const SCRIPT_STACK: usize = THREAD_STACK / 2;

/// The limit is the top of the stack less its size, so a negative size puts it above every frame.
const NO_STACK: usize = THREAD_STACK.wrapping_neg();

/// Nothing else here uses it, and by default it is ignored.
const STOP_SIGNAL: c_int = libc::SIGURG;

thread_local! {
    /// This thread's runtime while it is being stopped, or else null, so that a late or stray signal does nothing.
    /// It needs no initialiser and no destructor, so a signal handler may read it.
    static STOPPING: AtomicPtr<c_void> = const { AtomicPtr::new(null_mut()) };
}

unsafe extern "C" {
    fn JS_ExecutePendingJob(runtime: *mut c_void, context: *mut *mut c_void) -> c_int;
    fn JS_SetMaxStackSize(runtime: *mut c_void, size: usize);
    fn JS_GetGCThreshold(runtime: *mut c_void) -> usize;
    fn JS_SetGCThreshold(runtime: *mut c_void, threshold: usize);
    fn JS_RunGC(runtime: *mut c_void);
}

/// Keeps the engine from writing the bytecode of every hook to the user's cache folder. Only `main` calls it: Rust
/// tests get the variable from `.cargo/config.toml`.
///
/// # Safety
///
/// The process must have no other thread yet.
pub unsafe fn prepare_process() {
    // SAFETY: there is no other thread to read the environment.
    unsafe { std::env::set_var("V82JSC_NO_BC_CACHE", "1") };
}

/// Stops an isolate's script from any thread. It must not be used once the isolate has been dropped.
pub struct StopHandle {
    isolate: v8::IsolateHandle,
    runtime: *mut c_void,
    thread: libc::pthread_t,
    /// That thread's `STOPPING`.
    stopping: *const AtomicPtr<c_void>,
}

// SAFETY: `runtime` is only handed back to its own thread, and `stopping` is atomic.
unsafe impl Send for StopHandle {}

impl StopHandle {
    /// The engine looks at its flag only every 10,000 steps, and a `Promise` executor swallows the stop. With no
    /// stack left as well, every call fails at once, so neither a loop of slow calls nor an executor outlasts it.
    ///
    /// The stack limit is a plain field that the interpreter reads, so a signal has its own thread write it.
    pub fn interrupt(&self) {
        self.isolate.terminate_execution();
        // SAFETY: the thread is alive, since the worker takes this handle out of its watch before it ends.
        unsafe {
            (*self.stopping).store(self.runtime, Ordering::SeqCst);
            libc::pthread_kill(self.thread, STOP_SIGNAL);
        }
    }
}

extern "C" fn on_stop_signal(_: c_int) {
    let runtime = STOPPING.with(|stopping| stopping.load(Ordering::SeqCst));
    if !runtime.is_null() {
        // SAFETY: the runtime is alive and this is its thread. The call only stores two words, and the interpreter
        // loads the limit afresh for each call that a script makes.
        unsafe { JS_SetMaxStackSize(runtime, NO_STACK) };
    }
}

fn listen_for_stops() {
    static INSTALL: Once = Once::new();
    // SAFETY: all zeros is a valid `sigaction` and `sigset_t`, and the handler neither locks nor allocates.
    unsafe {
        INSTALL.call_once(|| {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_stop_signal as extern "C" fn(c_int) as libc::sighandler_t;
            action.sa_flags = libc::SA_RESTART;
            libc::sigaction(STOP_SIGNAL, &action, null_mut());
        });
        // A signal that the parent process had blocked is still blocked here.
        let mut signals: libc::sigset_t = std::mem::zeroed();
        libc::sigaddset(&mut signals, STOP_SIGNAL);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &signals, null_mut());
    }
}

fn forget_stop() {
    STOPPING.with(|stopping| stopping.store(null_mut(), Ordering::SeqCst));
}

/// The engine's side of one isolate. It stays on that isolate's thread, and is dropped before it.
pub struct Backend {
    runtime: *mut c_void,
    isolate: v8::IsolateHandle,
}

impl Drop for Backend {
    fn drop(&mut self) {
        heap::stop_checking();
        forget_stop();
    }
}

impl Backend {
    pub fn new(scope: &mut v8::PinScope) -> Self {
        listen_for_stops();
        let context = context_of(scope);
        // SAFETY: the context is alive.
        let backend = Self { runtime: unsafe { JS_GetRuntime(context) }, isolate: scope.thread_safe_handle() };
        // SAFETY: the backend is dropped before the context.
        unsafe { heap::check_growth(context, backend.isolate.clone()) };
        backend.set_stack(SCRIPT_STACK);
        backend
    }

    pub fn stop_handle(&self) -> StopHandle {
        StopHandle {
            isolate: self.isolate.clone(),
            runtime: self.runtime,
            // SAFETY: it takes no arguments and cannot fail.
            thread: unsafe { libc::pthread_self() },
            stopping: STOPPING.with(std::ptr::from_ref),
        }
    }

    /// Runs microtasks until there are none, or the script is stopped. The stock drain ignores a stop.
    pub fn drain(&self, scope: &mut v8::PinScope) {
        while !scope.is_execution_terminating() && self.run_job(scope) {}
        scope.clear_kept_objects();
    }

    /// Makes a stopped isolate usable again. Returns whether it could.
    pub fn release(&self, scope: &mut v8::PinScope) -> bool {
        // With no stack a leftover job fails before it runs any script, so the queue can only shrink.
        scope.terminate_execution();
        self.set_stack(NO_STACK);
        while self.run_job(scope) {}
        forget_stop();
        self.set_stack(SCRIPT_STACK);
        scope.cancel_terminate_execution();
        true
    }

    /// Whether a large session has raised the collector's threshold so near to `limit` that garbage alone could
    /// reach it, and fail a later one.
    pub fn collects_too_late(&self, limit: usize) -> bool {
        // SAFETY: called on the isolate's thread.
        unsafe { JS_GetGCThreshold(self.runtime) > limit / 2 }
    }

    pub fn collect_garbage(&self) {
        // SAFETY: called on the isolate's thread, with no script running.
        unsafe {
            JS_RunGC(self.runtime);
            // The next allocation sets it from the size of what is left.
            JS_SetGCThreshold(self.runtime, 0);
        }
    }

    fn run_job(&self, scope: &mut v8::PinScope) -> bool {
        // The scope frees the handles that callbacks make, and the `TryCatch` takes a failed job's exception.
        v8::scope!(let scope, scope);
        v8::tc_scope!(let scope, scope);
        let mut context = null_mut();
        // SAFETY: called on the isolate's thread, with no script running.
        let ran = unsafe { JS_ExecutePendingJob(self.runtime, &mut context) };
        if ran < 0 {
            scope.reset();
        }
        ran != 0
    }

    fn set_stack(&self, size: usize) {
        // SAFETY: called on the isolate's thread.
        unsafe { JS_SetMaxStackSize(self.runtime, size) };
    }
}
