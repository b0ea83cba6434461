//! `limits.total_memory_mb`: the bound on the whole process's memory.
//!
//! What can grow quickly, such as a body, an isolate's heap or an answer, takes a [`Reservation`] before it does.
//! All else is seen in the process's resident size, which counts whenever it is the larger figure.

mod allocator;
mod budget;
mod process;
mod reservation;

pub use allocator::{Allocator, list_allocations};
pub use budget::{Budget, Demand, Usage};
pub use process::{give_back, release_program_pages};
pub use reservation::{Reservation, SMALL};

/// For data that is read in pieces and then handed on, so that no one holder could reserve for it. It asks for room for
/// two more copies of the `bytes` so far, which count through the resident size.
pub fn check_reading(bytes: usize) -> yao_types::Result<()> {
    let copies = 2 * bytes as u64;
    if copies > SMALL { MEMORY.check(copies, Demand::Large) } else { Ok(()) }
}

/// There is one process, so all its engines share one budget. It has no bound until it is given one.
pub static MEMORY: Budget = Budget::new(process::resident_bytes, give_back);
