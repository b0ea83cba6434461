//! Stored memory in a recorded run. Where a replay's writes differ from the recorded ones, it works out the answers that
//! it can from what it has written and read, and stops at the others.

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_journal::EffectKey;
use yao_store::{MemoryOp, MemoryTarget};
use yao_types::Result;

use super::answers::adapted;
use super::writes::Writes;
use crate::run::Run;

#[derive(Serialize, Deserialize)]
struct Answer {
    value: Value,
    /// The writes that it depends on.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    after: String,
}

/// `live` does `op` in the store.
pub async fn apply(
    run: &Run,
    scope: &str,
    op: &MemoryOp,
    live: impl Future<Output = Result<Value>> + Send,
) -> Result<Value> {
    let Some(recorder) = run.site.path.recorder() else { return run.site.path.effect(|| key(scope, op), live).await };
    let known = &run.request.known_memory;
    // Only when the answer comes, since that is the order which a replay keeps.
    let note = || {
        let after = writes_before(run, scope, op);
        (after, recorder.replay_mode().and_then(|_| known.apply(scope, op)))
    };
    let noted = Mutex::new(None);
    let once = || noted.lock().get_or_insert_with(note).clone();
    let live = async { live.await.map(|value| Answer { value, after: once().0 }) };
    let adapt = |recorded: Option<Answer>| {
        let (after, worked_out) = once();
        recorded.filter(|recorded| recorded.after == after).or(worked_out.map(|value| Answer { value, after }))
    };
    let Answer { value, .. } = adapted(run, || key(scope, op), live, adapt).await?;
    if recorder.replay_mode().is_some() {
        known.learn(scope, op, &value);
    }
    Ok(value)
}

/// What is written takes no part, so that a hook that now writes another value still replays.
fn key(scope: &str, op: &MemoryOp) -> EffectKey {
    let mut arguments = without_values(op);
    arguments["scope"] = scope.into();
    let key = EffectKey::arguments("ctx.memory", arguments);
    if op.writes() { key.listed_as(format!("a write to memory.{scope}"), json!(op)) } else { key.unlisted() }
}

fn without_values(op: &MemoryOp) -> Value {
    let mut arguments = json!(op);
    if let Some(fields) = arguments.as_object_mut() {
        fields.retain(|name, _| !matches!(name.as_str(), "value" | "values" | "ttl"));
    }
    arguments
}

/// The writes that the answer to `op` depends on. It is then added to them.
fn writes_before(run: &Run, scope: &str, op: &MemoryOp) -> String {
    let (to_any_key, to_many_keys) = (Writes::to(run, format_args!("any of {scope}")), Writes::to(run, scope));
    let (own, before) = match op.target() {
        MemoryTarget::Keys => return to_any_key.so_far(),
        MemoryTarget::All | MemoryTarget::Matching(_) => (to_many_keys, String::new()),
        MemoryTarget::Key(key) => {
            let own = Writes::to(run, format_args!("{key:?} of {scope}"));
            let before = own.so_far() + &to_many_keys.so_far();
            (own, before)
        }
    };
    if op.writes() {
        own.add(&json!(op));
        to_any_key.add(&without_values(op));
    }
    // The length that these give depends on their own values too.
    let compares_values = matches!(op, MemoryOp::Pull { .. } | MemoryOp::PullAll { .. } | MemoryOp::AddToSet { .. });
    if compares_values { before + &own.so_far() } else { before }
}
