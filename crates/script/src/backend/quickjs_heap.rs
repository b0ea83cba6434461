//! Has QuickJS ask before its heap grows.
//!
//! The engine takes small objects from blocks of 4 KB, so it comes here only for those blocks and for larger objects.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::null_mut;

use deno_core::v8;

use crate::heap;

/// How a `JSRuntime` begins. `free` and `usable_size` follow, and stay those of the C library.
#[repr(C)]
struct Allocator {
    calloc: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    malloc: unsafe extern "C" fn(*mut c_void, usize) -> *mut c_void,
    free: *const c_void,
    realloc: unsafe extern "C" fn(*mut c_void, *mut c_void, usize) -> *mut c_void,
}

unsafe extern "C" {
    fn v82jsc_malloc_size(runtime: *mut c_void) -> usize;
}

thread_local! {
    /// Null while the thread has no isolate whose growth is checked.
    static RUNTIME: Cell<*mut c_void> = const { Cell::new(null_mut()) };
    static ISOLATE: RefCell<Option<v8::IsolateHandle>> = const { RefCell::new(None) };
}

/// # Safety
///
/// `runtime` must be this thread's, and live until [`stop_checking`].
pub unsafe fn check_growth(runtime: *mut c_void, isolate: v8::IsolateHandle) {
    RUNTIME.set(runtime);
    ISOLATE.set(Some(isolate));
    // SAFETY: these call the same functions of the C library as those that they replace.
    let allocator = unsafe { &mut *runtime.cast::<Allocator>() };
    (allocator.calloc, allocator.malloc, allocator.realloc) = (calloc, malloc, realloc);
}

pub fn stop_checking() {
    RUNTIME.set(null_mut());
    ISOLATE.set(None);
}

/// The bytes in the heap of this thread's isolate.
pub fn heap_size() -> u64 {
    let runtime = RUNTIME.get();
    // SAFETY: it is alive for as long as it is set.
    if runtime.is_null() { 0 } else { unsafe { v82jsc_malloc_size(runtime) as u64 } }
}

/// A refusal stops the script too, as the engine's own limit does, or it could catch "out of memory".
fn may_allocate(bytes: usize) -> bool {
    let allowed = RUNTIME.get().is_null() || heap::may_grow(heap_size(), bytes as u64);
    if !allowed {
        ISOLATE.with_borrow(|isolate| isolate.as_ref().map(v8::IsolateHandle::terminate_execution));
    }
    allowed
}

unsafe extern "C" fn calloc(_: *mut c_void, count: usize, size: usize) -> *mut c_void {
    // SAFETY: it takes no pointers.
    if may_allocate(count.saturating_mul(size)) { unsafe { libc::calloc(count, size) } } else { null_mut() }
}

unsafe extern "C" fn malloc(_: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: it takes no pointers.
    if may_allocate(size) { unsafe { libc::malloc(size) } } else { null_mut() }
}

/// The whole new size counts, as the old block may have to be copied.
unsafe extern "C" fn realloc(_: *mut c_void, block: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the engine passes a block that it got from the C library.
    if may_allocate(size) { unsafe { libc::realloc(block, size) } } else { null_mut() }
}
