//! `ctx.memory`.

use serde::{Deserialize, Serialize};
use serde_json::json;
use yao_script::Reply;
use yao_store::{MemoryOp, Scope};
use yao_types::{Error, Result};

use super::{Params, later, now};
use crate::record::Key;
use crate::run::Run;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ScopeName {
    User,
    Team,
    Chat,
    Context,
    Trace,
}

pub fn call(run: &Run, name: &str, call: Params) -> Result<Reply> {
    let exchange = &run.exchange;
    let identity = &exchange.identity;
    if name == "hasTeam" {
        return now(&identity.team_id.as_ref().is_some_and(|team| !team.is_empty()));
    }
    let (scope_name, op): (ScopeName, MemoryOp) = call.parse()?;
    if op.writes() && matches!(scope_name, ScopeName::Context | ScopeName::Trace) {
        exchange
            .budget
            .keep_in_memory(&run.assistant.limits, call.json.len())
            .map_err(|error| exchange.halt.fail(error))?;
    }
    let scope = match scope_name {
        ScopeName::Context => return now(&run.memory.apply(op)?),
        ScopeName::Trace => return now(&exchange.trace_memory.apply(op)?),
        ScopeName::User => Scope::User(identity.user_id.clone()),
        ScopeName::Team => Scope::Team(identity.team_id.clone().ok_or_else(|| Error::hook("the caller has no team"))?),
        ScopeName::Chat => Scope::Chat { owner: identity.user_id.clone(), chat_id: exchange.chat_id.clone() },
    };
    let run = run.clone();
    later(async move {
        let live = async { run.exchange.engine.store().memory(&scope, op.clone()).await };
        run.effect(|| key(scope_name, &op), live).await
    })
}

/// What is written takes no part, so that a hook that now writes another value still replays.
fn key(scope: ScopeName, op: &MemoryOp) -> Key {
    let mut arguments = json!(op);
    if let Some(fields) = arguments.as_object_mut() {
        fields.retain(|name, _| !matches!(name.as_str(), "value" | "values" | "ttl"));
        fields.insert("scope".into(), json!(scope));
    }
    Key::arguments("ctx.memory", arguments)
}
