//! Runs that are kept only once somebody needs that: their client has left, or another asks after them.
//!
//! Most have their client to the end, and so cost the store no more than their chat's rows.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use yao_store::{KeepDemand, Sought};

/// When a run is written to the store, if it has not paused before.
pub enum When {
    /// Only a pause keeps it.
    Paused,
    FromStart,
    Demanded(Arc<Demand>),
}

#[derive(Default)]
pub struct Demand {
    /// If not, it is a stored response, which is kept at its end at the latest.
    pub outlives_client: bool,
    pub client_has_left: AtomicBool,
    pub is_made: CancellationToken,
    /// Nothing may be stored before the input has passed the rules.
    pub has_begun: CancellationToken,
}

/// This server's runs that can be demanded, and are not in the store yet.
#[derive(Default)]
pub struct Unkept(Mutex<HashMap<String, Entry>>);

struct Entry {
    owner: String,
    chat_id: String,
    demand: Arc<Demand>,
}

impl Unkept {
    pub fn add(&self, run_id: &str, owner: &str, chat_id: &str, demand: Arc<Demand>) {
        self.0.lock().insert(run_id.into(), Entry { owner: owner.into(), chat_id: chat_id.into(), demand });
    }

    pub fn remove(&self, run_id: &str) {
        self.0.lock().remove(run_id);
    }

    /// Gives whether there is any such run.
    pub fn demand(&self, KeepDemand { owner, of }: &KeepDemand) -> bool {
        let runs = self.0.lock();
        let found: Vec<&Entry> = match of {
            Sought::Run(id) => runs.get(id).into_iter().collect(),
            Sought::Chat(id) => runs.values().filter(|run| run.chat_id == *id).collect(),
        };
        found.into_iter().filter(|run| run.owner == *owner).inspect(|run| run.demand.is_made.cancel()).count() > 0
    }
}
