//! How much is in use, and who may have more.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use yao_types::{Error, Limit, Result};

use crate::process;

/// How old a reading of the resident size may be.
const READING_LASTS: Duration = Duration::from_millis(10);
/// Giving back takes some milliseconds, so a flood of refusals must not each ask for it.
const BETWEEN_GIVING_BACK: Duration = Duration::from_millis(50);

/// What memory is wanted for. Each is refused before the next, so large runs leave room for small ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// Work that can wait for what others free.
    Waiting,
    Large,
    NewRequest,
    Small,
}

impl Demand {
    fn ceiling(self, total: u64) -> u64 {
        match self {
            Self::Waiting => total - total / 4,
            Self::Large => total - total / 8,
            Self::NewRequest => total - total / 16,
            Self::Small => total,
        }
    }
}

/// In bytes.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    pub used: u64,
    pub total: u64,
}

impl Usage {
    pub fn is_high(self) -> bool {
        self.used > self.total / 2
    }
}

pub struct Budget {
    total: AtomicU64,
    reserved: AtomicU64,
    unreserved: Mutex<Unreserved>,
    read_resident: fn() -> Option<u64>,
    give_back: fn(),
}

/// The resident memory that no reservation stands for.
struct Unreserved {
    bytes: u64,
    /// As it was before any request. A reservation that is not filled yet would hide that much.
    at_start: Option<u64>,
    read_at: Option<Instant>,
    given_back_at: Option<Instant>,
}

impl Budget {
    pub(crate) const fn new(read_resident: fn() -> Option<u64>, give_back: fn()) -> Self {
        let unreserved = Mutex::new(Unreserved { bytes: 0, at_start: None, read_at: None, given_back_at: None });
        Self { total: AtomicU64::new(u64::MAX), reserved: AtomicU64::new(0), unreserved, read_resident, give_back }
    }

    /// `None` is three quarters of the container's limit, or else of the machine's memory.
    pub fn set_total_mb(&self, total_mb: Option<u64>) {
        let default = || process::available_bytes().map_or(u64::MAX, |available| available / 4 * 3);
        self.total.store(total_mb.map_or_else(default, |mb| mb.saturating_mul(1 << 20)), Relaxed);
        let bytes = self.unreserved();
        self.unreserved.lock().at_start.get_or_insert(bytes);
    }

    pub fn total(&self) -> u64 {
        self.total.load(Relaxed)
    }

    pub fn usage(&self) -> Usage {
        Usage { used: self.reserved.load(Relaxed) + self.unreserved(), total: self.total.load(Relaxed) }
    }

    /// Whether so many more bytes could be had now. It sets nothing aside.
    pub fn check(&self, bytes: u64, demand: Demand) -> Result<()> {
        self.take(bytes, demand).map(|()| self.release(bytes))
    }

    pub(crate) fn take(&self, bytes: u64, demand: Demand) -> Result<()> {
        let total = self.total.load(Relaxed);
        let fits = || {
            let room = demand.ceiling(total).saturating_sub(self.unreserved());
            let more = |reserved: u64| reserved.checked_add(bytes).filter(|sum| *sum <= room);
            self.reserved.fetch_update(Relaxed, Relaxed, more).is_ok()
        };
        if fits() || (self.give_back_freed() && fits()) {
            return Ok(());
        }
        let what = format_args!("the server has too little of its {} MB of memory left", total >> 20);
        Err(Error::limit(Limit::TotalMemoryMb, what))
    }

    pub(crate) fn take_regardless(&self, bytes: u64) {
        self.reserved.fetch_add(bytes, Relaxed);
    }

    pub(crate) fn release(&self, bytes: u64) {
        self.reserved.fetch_sub(bytes, Relaxed);
    }

    fn unreserved(&self) -> u64 {
        let (mut unreserved, now) = (self.unreserved.lock(), Instant::now());
        if unreserved.read_at.is_none_or(|then| now - then >= READING_LASTS) {
            unreserved.read_at = Some(now);
            if let Some(resident) = (self.read_resident)() {
                let beyond = resident.saturating_sub(self.reserved.load(Relaxed));
                unreserved.bytes = beyond.max(unreserved.at_start.unwrap_or(0));
            }
        }
        unreserved.bytes
    }

    /// Returns whether the resident size may have fallen.
    fn give_back_freed(&self) -> bool {
        let mut unreserved = self.unreserved.lock();
        let is_due = unreserved.given_back_at.is_none_or(|then| then.elapsed() >= BETWEEN_GIVING_BACK);
        if is_due {
            (self.give_back)();
            (unreserved.read_at, unreserved.given_back_at) = (None, Some(Instant::now()));
        }
        is_due
    }
}
