//! The mends of each connector and model, kept until the app is reloaded.

use parking_lot::RwLock;
use yao_types::Connector;

use super::{Mend, Mends};

/// Class agents can name any number of providers, and any keys in `raw`. What is not kept is learned again.
const MODELS_KEPT: usize = 256;
const MENDS_KEPT: usize = 64;

#[derive(Default)]
pub struct Memory(RwLock<Vec<Entry>>);

struct Entry {
    id: String,
    base_url: String,
    model: String,
    mends: Mends,
}

impl Entry {
    fn is_for(&self, connector: &Connector) -> bool {
        self.model == connector.model && self.id == connector.id && self.base_url == connector.base_url
    }
}

impl Memory {
    pub fn recall(&self, connector: &Connector) -> Mends {
        self.0.read().iter().find(|entry| entry.is_for(connector)).map(|entry| entry.mends.clone()).unwrap_or_default()
    }

    /// Warns, unless another request has learned the same.
    pub fn learn(&self, connector: &Connector, mend: &Mend) {
        let mut is_new = false;
        self.change(connector, |mends| {
            is_new = mends.is_open_to(mend) && mends.list.len() < MENDS_KEPT;
            if is_new {
                *mends = mends.with(mend.clone());
            }
        });
        if is_new {
            tracing::warn!("connector {:?}: to suit the model {:?}, {mend}", connector.id, connector.model);
        }
    }

    pub fn note_reasoning_field(&self, connector: &Connector, is_short: bool) {
        self.change(connector, |mends| mends.short_reasoning_field = is_short);
    }

    pub fn clear(&self) {
        self.0.write().clear();
    }

    fn change(&self, connector: &Connector, change: impl FnOnce(&mut Mends)) {
        let mut entries = self.0.write();
        if let Some(entry) = entries.iter_mut().find(|entry| entry.is_for(connector)) {
            return change(&mut entry.mends);
        }
        if entries.len() >= MODELS_KEPT {
            entries.remove(0);
        }
        let mut mends = Mends::default();
        change(&mut mends);
        let Connector { id, base_url, model, .. } = connector;
        entries.push(Entry { id: id.clone(), base_url: base_url.clone(), model: model.clone(), mends });
    }
}
