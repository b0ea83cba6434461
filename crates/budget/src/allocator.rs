//! The program's allocator: mimalloc, which can also list what one call has allocated.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::mem::ManuallyDrop;

use mimalloc::MiMalloc;

pub struct Allocator;

thread_local! {
    static IS_LISTING: Cell<bool> = const { Cell::new(false) };
    /// It has no destructor, since registering one may allocate.
    static LISTED: Cell<ManuallyDrop<Vec<*mut u8>>> = const { Cell::new(ManuallyDrop::new(Vec::new())) };
}

/// Runs `work`, and gives each address that this thread got from `alloc` meanwhile, once, whether or not it has been freed.
/// There are none unless [`Allocator`] is the global one.
pub fn list_allocations<T>(work: impl FnOnce() -> T) -> (T, Vec<*mut u8>) {
    IS_LISTING.set(true);
    let result = work();
    IS_LISTING.set(false);
    let mut addresses = ManuallyDrop::into_inner(LISTED.take());
    addresses.sort_unstable();
    addresses.dedup();
    (result, addresses)
}

#[cold]
fn list(address: *mut u8) {
    // The list's own growth is left out.
    IS_LISTING.set(false);
    let mut addresses = LISTED.take();
    addresses.push(address);
    LISTED.set(addresses);
    IS_LISTING.set(true);
}

// SAFETY: each call is passed on as it is.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let address = unsafe { MiMalloc.alloc(layout) };
        if IS_LISTING.get() {
            list(address);
        }
        address
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { MiMalloc.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_call_allocates_on_its_own_thread_is_listed() {
        let layout = Layout::new::<u64>();
        // SAFETY: the layout has a size.
        let allocate = || unsafe { Allocator.alloc(layout) };
        let before = allocate();
        let ((own, others), listed) =
            list_allocations(|| (allocate(), std::thread::scope(|it| it.spawn(|| allocate().addr()).join().unwrap())));
        let after = allocate();
        assert_eq!(listed, [own]);
        assert_eq!(list_allocations(|| ()).1, []);
        for block in [before, own, own.with_addr(others), after] {
            // SAFETY: each is from `allocate`.
            unsafe { Allocator.dealloc(block, layout) };
        }
    }
}
