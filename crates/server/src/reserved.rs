//! Bytes that count against `total_memory_mb` for as long as anybody holds them.

use axum::body::Bytes;
use yao_budget::Reservation;

pub struct Reserved {
    bytes: Vec<u8>,
    _memory: Reservation,
}

impl Reserved {
    pub fn new(bytes: Vec<u8>, memory: Reservation) -> Self {
        Self { bytes, _memory: memory }
    }
}

impl AsRef<[u8]> for Reserved {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl From<Reserved> for Bytes {
    fn from(reserved: Reserved) -> Self {
        Self::from_owner(reserved)
    }
}
