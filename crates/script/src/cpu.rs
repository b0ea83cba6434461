//! A thread's CPU time and priority, within reach of any thread.
#![allow(unsafe_code)]

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct CpuClock {
    #[cfg(not(target_os = "macos"))]
    clock: libc::clockid_t,
    #[cfg(target_os = "macos")]
    thread: libc::mach_port_t,
}

#[cfg(not(target_os = "macos"))]
impl CpuClock {
    pub fn of_this_thread() -> Self {
        let mut clock = 0;
        // SAFETY: the thread is alive, and `clock` is valid to write.
        unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock) };
        Self { clock }
    }

    pub fn now(self) -> Duration {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is valid to write. The clock of a thread that has ended only gives an error.
        unsafe { libc::clock_gettime(self.clock, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }
}

#[cfg(target_os = "macos")]
impl CpuClock {
    pub fn of_this_thread() -> Self {
        // SAFETY: the thread is alive.
        Self { thread: unsafe { libc::pthread_mach_thread_np(libc::pthread_self()) } }
    }

    pub fn now(self) -> Duration {
        let mut count = libc::THREAD_BASIC_INFO_COUNT;
        // SAFETY: all zeros is a valid `thread_basic_info`, and `count` is its size.
        let info = unsafe {
            let mut info: libc::thread_basic_info = std::mem::zeroed();
            libc::thread_info(self.thread, libc::THREAD_BASIC_INFO as _, (&raw mut info).cast(), &mut count);
            info
        };
        let span = |time: libc::time_value_t| Duration::new(time.seconds as u64, time.microseconds as u32 * 1_000);
        span(info.user_time) + span(info.system_time)
    }
}

/// Only Linux has a priority for each thread. Elsewhere this does nothing.
#[derive(Clone, Copy)]
pub struct Priority {
    #[cfg(target_os = "linux")]
    thread: libc::pid_t,
}

impl Priority {
    pub fn of_this_thread() -> Self {
        Self {
            // SAFETY: it takes no arguments and cannot fail.
            #[cfg(target_os = "linux")]
            thread: unsafe { libc::gettid() },
        }
    }

    /// The thread must be alive, or its id could be another's.
    pub fn drop_to_lowest(self) {
        // SAFETY: it takes no pointers. If it is refused, the thread keeps its priority.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::setpriority(libc::PRIO_PROCESS, self.thread as libc::id_t, 19)
        };
    }
}
