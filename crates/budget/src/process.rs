//! What the system says of this process's memory, and how freed memory goes back to it.

use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The container's limit, or else the machine's memory.
pub fn available_bytes() -> Option<u64> {
    static AVAILABLE: LazyLock<Option<u64>> = LazyLock::new(|| {
        let (mut system, id) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory();
        let only_this = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, only_this);
        let group = system.process(id).and_then(|process| process.cgroup_limits()).or_else(|| system.cgroup_limits());
        Some(group.map_or(system.total_memory(), |group| group.total_memory)).filter(|bytes| *bytes > 0)
    });
    *AVAILABLE
}

/// Without the pages of the program itself, which the system can drop and read again. Only Linux says.
#[allow(unsafe_code)]
pub fn resident_bytes() -> Option<u64> {
    let line = std::fs::read_to_string("/proc/self/statm").ok()?;
    let mut pages = line.split(' ').skip(1).map(str::parse::<u64>);
    let (resident, of_files) = (pages.next()?.ok()?, pages.next()?.ok()?);
    // SAFETY: it takes no pointers.
    let page = u64::try_from(unsafe { libc::sysconf(libc::_SC_PAGESIZE) }).ok()?;
    Some(resident.saturating_sub(of_files) * page)
}

/// Allocators keep what has been freed until they are next asked for more, which after a burst may be never.
#[allow(unsafe_code)]
pub fn give_back() {
    mimalloc::collect(true);
    // SAFETY: it takes no pointers.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0)
    };
}

/// Takes the program's own pages out of the resident size. Those that are needed again come back from the system's cache.
#[allow(unsafe_code)]
pub fn release_program_pages() {
    #[cfg(target_os = "linux")]
    {
        // The linker puts these around the code and the constants.
        unsafe extern "C" {
            static __executable_start: u8;
            static etext: u8;
        }
        let (start, end) = (&raw const __executable_start, &raw const etext);
        // Short of the last page, whatever its size, as data may share that.
        let length = (end.addr() - start.addr()).saturating_sub(64 << 10);
        // SAFETY: these pages are read-only, and so are still as the file has them.
        unsafe { libc::madvise(start.cast_mut().cast(), length, libc::MADV_DONTNEED) };
    }
}
