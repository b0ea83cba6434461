//! `ctx.memory`.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::EffectKey;
use yao_store::{LocalMemory, MemoryOp, Scope, Store};
use yao_types::{Error, Limit, Result};

use super::reply::Eventually;
use crate::open_chats::OpenChat;
use crate::run::Run;

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ScopeName {
    User,
    Team,
    Chat,
    Context,
    Trace,
}

pub fn has_team(run: &Run) -> bool {
    run.request.identity.team_id.as_ref().is_some_and(|team| !team.is_empty())
}

/// `bytes` is the size of `op`.
pub fn apply(store: &Store, run: &Run, name: ScopeName, op: MemoryOp, bytes: usize) -> Result<Eventually<Value>> {
    let (request, identity) = (&run.request, &run.request.identity);
    if op.writes() && matches!(name, ScopeName::Context | ScopeName::Trace) {
        count_against_memory(run, bytes as u64)?;
    }
    let scope = match name {
        ScopeName::Context => return run.memory.apply(op).map(Eventually::Now),
        ScopeName::Trace => return request.trace_memory.apply(op).map(Eventually::Now),
        ScopeName::User => Scope::User(identity.user_id.clone()),
        ScopeName::Team => Scope::Team(identity.team_id.clone().ok_or_else(|| Error::hook("the caller has no team"))?),
        ScopeName::Chat => Scope::Chat { owner: identity.user_id.clone(), chat_id: request.chat_id.clone() },
    };
    let chat = request.open_chat.get().filter(|_| matches!(name, ScopeName::Chat));
    let writing = chat.map(OpenChat::begin_writing);
    // An `onFinish` outlasts the deletion of its chat. It finds that empty, and leaves nothing in it.
    if chat.is_some_and(|chat| chat.is_deleted()) {
        return LocalMemory::default().apply(op).map(Eventually::Now);
    }
    let (store, path) = (store.clone(), run.site.path.clone());
    Ok(Eventually::Later(Box::pin(async move {
        let _writing = writing;
        path.effect(|| key(name, &op), async { store.memory(&scope, op.clone()).await }).await
    })))
}

fn count_against_memory(run: &Run, bytes: u64) -> Result<()> {
    let most_mb = run.script_limits().memory_mb;
    if run.request.memory_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes > most_mb.saturating_mul(1 << 20) {
        let what = format_args!("the request wrote more than {most_mb} MB to memory.context");
        return Err(run.request.cancellation.fail(Error::limit(Limit::MemoryMb, what)));
    }
    Ok(())
}

/// What is written takes no part, so that a hook that now writes another value still replays.
fn key(scope: ScopeName, op: &MemoryOp) -> EffectKey {
    let mut arguments = json!(op);
    if let Some(fields) = arguments.as_object_mut() {
        fields.retain(|name, _| !matches!(name.as_str(), "value" | "values" | "ttl"));
        fields.insert("scope".into(), json!(scope));
    }
    EffectKey::arguments("ctx.memory", arguments)
}
