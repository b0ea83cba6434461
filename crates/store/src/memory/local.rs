//! `ctx.memory.context`, which lives and dies with its request.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use serde_json::Value;
use yao_types::{Result, now_ms};

use super::rules::{self, Clock, StoredValue};
use super::{MemoryOp, Target};

const LIFETIME_MS: i64 = 30 * 60 * 1000;

#[derive(Default)]
pub struct LocalMemory(Mutex<BTreeMap<String, StoredValue>>);

impl LocalMemory {
    pub fn apply(&self, op: MemoryOp) -> Result<Value> {
        let now = now_ms();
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
