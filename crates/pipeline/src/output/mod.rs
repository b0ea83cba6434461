//! Everything that a request says. A [`Voice`] writes to the request's one [`Output`], which numbers the messages,
//! keeps them for the history, and emits their frames.

mod delta;
mod floor;
mod held;
mod ledger;
mod loading;
mod narrator;
mod route;
mod tap;
mod thinking;
mod voice;

use std::sync::Arc;

use parking_lot::Mutex;
use yao_store::Row;

pub use self::floor::Floor;
use self::ledger::Ledger;
pub use self::narrator::{Narrator, Style};
pub use self::tap::OnChunk;
pub use self::voice::Voice;
use crate::budget::Halt;

/// Frames are emitted under the ledger's lock, so that their order is the order of their ids.
pub struct Output(Mutex<Ledger>);

impl Output {
    pub fn new(output_mb: u64, halt: Arc<Halt>) -> Self {
        Self(Mutex::new(Ledger::new(output_mb, halt)))
    }

    /// Ends the messages that are still open. From then on, work that has not yet been dropped is not heard.
    pub fn close(&self) {
        self.0.lock().close();
    }

    /// Puts rows that are no messages, such as tool results, in the transcript at this point.
    pub fn note_rows(&self, rows: Vec<Row>) {
        self.0.lock().note_rows(rows);
    }

    /// The transcript, with every delta applied.
    pub fn take_rows(&self) -> Vec<Row> {
        self.0.lock().take_rows()
    }
}
