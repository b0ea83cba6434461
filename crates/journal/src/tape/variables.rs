//! The variables that a recorded run has read. Their keys stay off the tape, and a replay does without them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use yao_redact::Keys;

use super::format::Variable;
use super::key::digest;

pub struct Variables {
    pub keys: Arc<Keys>,
    /// Those for which scripts get the placeholder.
    pub placeholders: BTreeSet<String>,
    read: Mutex<BTreeMap<String, String>>,
}

impl Variables {
    pub fn new(keys: Arc<Keys>, placeholders: BTreeSet<String>) -> Self {
        Self { keys, placeholders, read: Mutex::default() }
    }

    pub fn note_read(&self, name: &str, value: &str) {
        self.read.lock().insert(name.to_owned(), value.to_owned());
    }

    pub fn hide_keys(&self, value: &mut Value) {
        self.keys.hide(value, &self.read.lock());
    }

    pub fn name_values(&self, value: &mut Value) {
        self.keys.name_variables(value, &self.read.lock());
    }

    /// `inputs` gives all that the run was told, with its keys still in it.
    pub fn for_tape(&self, inputs: impl FnOnce() -> String) -> BTreeMap<String, Variable> {
        let inputs = std::cell::LazyCell::new(inputs);
        let kind = |name: &String, value: &String| match self.keys.is_in_variable(name) {
            _ if self.placeholders.contains(name) => Variable::Placeholder,
            true if inputs.contains(value) => Variable::Placeholder,
            true => Variable::Key,
            false => Variable::Plain(digest(value)),
        };
        self.read.lock().iter().map(|(name, value)| (name.clone(), kind(name, value))).collect()
    }
}
