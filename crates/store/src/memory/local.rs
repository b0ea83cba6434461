//! `ctx.memory.context`, which lives and dies with its request.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_types::{Result, now_ms};

use super::rules::{self, Clock, StoredValue};
use super::{MemoryOp, Target};

const LIFETIME_MS: i64 = 30 * 60 * 1000;

#[derive(Default)]
pub struct LocalMemory(Mutex<BTreeMap<String, StoredValue>>);

/// Each value with the milliseconds that it has left, so that none expires while its run waits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SavedMemory(BTreeMap<String, (Value, Option<i64>)>);

impl LocalMemory {
    pub fn save(&self) -> SavedMemory {
        let (now, kept) = (now_ms(), self.0.lock());
        let left = |stored: &StoredValue| stored.expires_at.map(|end| end - now);
        SavedMemory(kept.iter().map(|(key, stored)| (key.clone(), (stored.content.to_value(), left(stored)))).collect())
    }

    pub fn restore(&self, SavedMemory(saved): SavedMemory) {
        let now = now_ms();
        let stored = |value: Value, left: Option<i64>| StoredValue {
            content: value.into(),
            expires_at: left.map(|left| left.saturating_add(now)),
        };
        *self.0.lock() = saved.into_iter().map(|(key, (value, left))| (key, stored(value, left))).collect();
    }

    pub fn apply(&self, op: MemoryOp) -> Result<Value> {
        self.apply_at(op, now_ms())
    }

    /// `now` is Unix time in milliseconds.
    pub fn apply_at(&self, op: MemoryOp, now: i64) -> Result<Value> {
        let mut kept = self.0.lock();
        match op.target() {
            Target::All => kept.clear(),
            Target::Matching(pattern) => kept.retain(|key, _| !rules::matches(pattern, key)),
            Target::Keys => {
                kept.retain(|_, stored| stored.is_live(now));
                return Ok(op.report(kept.keys().cloned().collect()));
            }
            Target::Key(key) => {
                let (key, mut stored) = (key.to_owned(), kept.remove(key));
                let answer = rules::apply(op, &mut stored, Clock { now, lifetime: Some(LIFETIME_MS) });
                kept.extend(stored.map(|stored| (key, stored)));
                return answer;
            }
        }
        Ok(Value::Null)
    }
}
