//! Gives each QuickJS runtime a heap of our own, which is asked before it grows and is freed whole.
//!
//! `v8x` never lets go of the functions that it makes from templates, which are all of deno_core's ops. Each of those
//! holds its context, and that every built-in and module, so the engine by itself leaves a megabyte behind. The
//! templates themselves are another 100 KB, from Rust's allocator, and are freed here too.
//!
//! The engine takes small objects from blocks of 4 KB, so it comes here only for those blocks and for larger objects.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::null_mut;

use deno_core::{Extension, v8};
use mimalloc::sys as mi;

use super::handles::JsValue;
use super::{JS_SetGCThreshold, JS_SetMaxStackSize, NO_STACK};
use crate::heap::{self, Verdict, Wanted};

/// How a `JSRuntime` begins.
#[repr(C)]
#[derive(Clone, Copy)]
struct Allocator {
    calloc: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    malloc: unsafe extern "C" fn(*mut c_void, usize) -> *mut c_void,
    free: unsafe extern "C" fn(*mut c_void, *mut c_void),
    realloc: unsafe extern "C" fn(*mut c_void, *mut c_void, usize) -> *mut c_void,
    usable_size: unsafe extern "C" fn(*const c_void) -> usize,
}

unsafe extern "C" {
    fn v8__Isolate__GetCurrent() -> *mut c_void;
    fn v8__Isolate__GetCurrentContext(isolate: *mut c_void) -> *const JsValue;
    pub fn JS_GetRuntime(context: *mut c_void) -> *mut c_void;
    fn v8__Data__IsFunctionTemplate(address: *const c_void) -> bool;
    fn v8__Data__IsObjectTemplate(address: *const c_void) -> bool;
    fn JS_TriggerInterrupt(context: *mut c_void);
    fn v82jsc_malloc_size(runtime: *mut c_void) -> usize;
}

thread_local! {
    static BLOCKS: Cell<*mut mi::mi_heap_t> = const { Cell::new(null_mut()) };
    /// The engine's own, for the few blocks that it had before ours took over.
    static EARLIER: Cell<Option<Allocator>> = const { Cell::new(None) };
    /// The context of this thread's isolate, while its growth is checked.
    static CHECKED: Cell<*mut c_void> = const { Cell::new(null_mut()) };
    static ISOLATE: RefCell<Option<v8::IsolateHandle>> = const { RefCell::new(None) };
}

/// The heap of this thread's one isolate. It is made before that, and dropped after it.
pub struct OwnHeap {
    blocks: *mut mi::mi_heap_t,
    templates: Vec<*mut u8>,
}

impl OwnHeap {
    pub fn new() -> Option<Self> {
        // SAFETY: it takes no arguments.
        BLOCKS.set(unsafe { mi::mi_heap_new() });
        Some(BLOCKS.get()).filter(|blocks| !blocks.is_null()).map(|blocks| Self { blocks, templates: Vec::new() })
    }

    /// Runs `start`, which makes the runtime, and takes over the templates that it makes.
    pub fn own_templates_of<T>(&mut self, start: impl FnOnce() -> T) -> T {
        let (started, addresses) = yao_budget::list_allocations(start);
        // SAFETY: both only look the address up in a table of this thread's templates.
        let is_template = |address: &*mut u8| unsafe {
            v8__Data__IsFunctionTemplate(address.cast()) || v8__Data__IsObjectTemplate(address.cast())
        };
        self.templates = addresses.iter().copied().filter(is_template).collect();
        started
    }

    /// Puts it in place at the earliest moment that deno_core offers, before the polyfills are loaded.
    pub fn extension(&self) -> Extension {
        Extension { name: "heap", global_template_middleware: Some(take_over), ..Extension::default() }
    }
}

impl Drop for OwnHeap {
    fn drop(&mut self) {
        // SAFETY: the runtime is gone, and nothing else was given these blocks.
        unsafe { mi::mi_heap_destroy(self.blocks) };
        for template in &self.templates {
            // SAFETY: it was listed, so it is mimalloc's, and this thread makes no other isolate. The pinned `v8x` frees
            // none. With one that does, this would free them twice.
            unsafe { mi::mi_free(template.cast()) };
        }
    }
}

fn take_over<'s>(
    _: &mut v8::PinScope<'s, '_, ()>,
    template: v8::Local<'s, v8::ObjectTemplate>,
) -> v8::Local<'s, v8::ObjectTemplate> {
    // SAFETY: the scope's isolate is the current one, and has its context from the start. No script has run yet.
    unsafe {
        let context = (*v8__Isolate__GetCurrentContext(v8__Isolate__GetCurrent())).pointer;
        let ours = Allocator { calloc, malloc, free, realloc, usable_size };
        EARLIER.set(Some(JS_GetRuntime(context).cast::<Allocator>().replace(ours)));
    }
    template
}

/// # Safety
///
/// `context` must be this thread's, and live until [`stop_checking`].
pub unsafe fn check_growth(context: *mut c_void, isolate: v8::IsolateHandle) {
    CHECKED.set(context);
    ISOLATE.set(Some(isolate));
}

pub fn stop_checking() {
    CHECKED.set(null_mut());
    ISOLATE.set(None);
}

/// The bytes in the heap of this thread's isolate.
pub fn heap_size() -> u64 {
    let context = CHECKED.get();
    // SAFETY: it is alive for as long as it is set.
    if context.is_null() { 0 } else { unsafe { v82jsc_malloc_size(JS_GetRuntime(context)) as u64 } }
}

/// The engine's own limit is not used. It fails allocations of any size, and lets the script go on for 10,000 steps.
fn may_allocate(bytes: usize, replaces: usize) -> bool {
    let context = CHECKED.get();
    if context.is_null() {
        return true;
    }
    let verdict = heap::judge(heap_size(), Wanted { bytes: bytes as u64, replaces: replaces as u64 });
    if verdict != Verdict::Give {
        // SAFETY: it is alive for as long as it is set.
        unsafe { stop_script(context) };
    }
    verdict != Verdict::RefuseAndStop
}

/// # Safety
///
/// `context` must be this thread's, and alive. The engine may be in the midst of anything: this only stores numbers.
unsafe fn stop_script(context: *mut c_void) {
    ISOLATE.with_borrow(|isolate| isolate.as_ref().map(v8::IsolateHandle::terminate_execution));
    unsafe {
        let runtime = JS_GetRuntime(context);
        // These end a loop, and every call and parser.
        JS_TriggerInterrupt(context);
        JS_SetMaxStackSize(runtime, NO_STACK);
        // Making the "out of memory" error could start a collection, which crashes on an object that is being resized.
        JS_SetGCThreshold(runtime, usize::MAX);
    }
}

/// The allocator that `block` is from, unless that is ours.
fn earlier_owner(block: *const c_void) -> Option<Allocator> {
    // SAFETY: it takes any address.
    if unsafe { mi::mi_any_heap_contains(block) } { None } else { EARLIER.get() }
}

// SAFETY, for these five: the engine calls them on its own thread, with blocks that it was given, while `BLOCKS` is alive.

unsafe extern "C" fn calloc(_: *mut c_void, count: usize, size: usize) -> *mut c_void {
    let allowed = may_allocate(count.saturating_mul(size), 0);
    if allowed { unsafe { mi::mi_heap_calloc(BLOCKS.get(), count, size) } } else { null_mut() }
}

unsafe extern "C" fn malloc(_: *mut c_void, size: usize) -> *mut c_void {
    if may_allocate(size, 0) { unsafe { mi::mi_heap_malloc(BLOCKS.get(), size) } } else { null_mut() }
}

unsafe extern "C" fn free(opaque: *mut c_void, block: *mut c_void) {
    match earlier_owner(block) {
        Some(earlier) => unsafe { (earlier.free)(opaque, block) },
        None => unsafe { mi::mi_free(block) },
    }
}

unsafe extern "C" fn realloc(opaque: *mut c_void, block: *mut c_void, size: usize) -> *mut c_void {
    match earlier_owner(block) {
        _ if !may_allocate(size, unsafe { usable_size(block) }) => null_mut(),
        Some(earlier) => unsafe { (earlier.realloc)(opaque, block, size) },
        None => unsafe { mi::mi_heap_realloc(BLOCKS.get(), block, size) },
    }
}

unsafe extern "C" fn usable_size(block: *const c_void) -> usize {
    match earlier_owner(block) {
        Some(earlier) => unsafe { (earlier.usable_size)(block) },
        None => unsafe { mi::mi_usable_size(block) },
    }
}

#[cfg(test)]
mod tests {
    use deno_core::{JsRuntime, RuntimeOptions};

    use super::*;

    #[global_allocator]
    static ALLOCATOR: yao_budget::Allocator = yao_budget::Allocator;

    #[test]
    fn the_three_templates_of_each_op_are_found() {
        let mut heap = OwnHeap::new().unwrap();
        let options = RuntimeOptions { extensions: vec![heap.extension()], ..Default::default() };
        let runtime = heap.own_templates_of(|| JsRuntime::new(options));
        assert!(heap.templates.len() >= 3 * runtime.op_names().len(), "{} were found", heap.templates.len());
    }
}
