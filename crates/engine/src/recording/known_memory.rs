//! What a replay knows of stored memory, from what it has written and read.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use serde_json::Value;
use yao_store::{LocalMemory, MemoryOp, MemoryTarget};

/// By the names of the scopes.
#[derive(Default)]
pub struct KnownMemory(Mutex<HashMap<String, Known>>);

#[derive(Default)]
struct Known {
    values: LocalMemory,
    keys: HashSet<String>,
    was_cleared: bool,
}

impl KnownMemory {
    /// `None` if the answer depends on what the store holds.
    pub fn apply(&self, scope: &str, op: &MemoryOp) -> Option<Value> {
        self.0.lock().entry(scope.into()).or_default().apply(op)
    }

    /// Takes in what the `answer` to `op` shows of its key.
    pub fn learn(&self, scope: &str, op: &MemoryOp, answer: &Value) {
        let shown = match op {
            MemoryOp::Get { key } | MemoryOp::Incr { key, .. } if !answer.is_null() => {
                MemoryOp::Set { key: key.clone(), value: answer.clone(), ttl: None }
            }
            MemoryOp::Get { key } | MemoryOp::GetDel { key } if !key.contains('*') => {
                MemoryOp::Del { key: key.clone() }
            }
            _ => return,
        };
        self.apply(scope, &shown);
    }
}

impl Known {
    fn apply(&mut self, op: &MemoryOp) -> Option<Value> {
        let is_known = match op.target() {
            MemoryTarget::All => {
                self.was_cleared = true;
                true
            }
            MemoryTarget::Matching(_) => true,
            MemoryTarget::Keys => self.was_cleared,
            MemoryTarget::Key(key) => {
                self.keys.extend(matches!(op, MemoryOp::Set { .. } | MemoryOp::Del { .. }).then(|| key.to_owned()));
                self.was_cleared || self.keys.contains(key)
            }
        };
        is_known.then(|| self.values.apply(op.clone()).ok())?
    }
}
