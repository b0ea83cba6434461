//! `ctx.memory`.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use yao_store::{LocalMemory, MemoryOp, Scope, Store};
use yao_types::{Error, Limit, Result};

use super::reply::Eventually;
use crate::open_chats::OpenChat;
use crate::recording;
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
        ScopeName::Context => return run.memory.apply_at(op, run.site.path.now_ms()).map(Eventually::Now),
        ScopeName::Trace => return request.trace_memory.apply_at(op, run.site.path.now_ms()).map(Eventually::Now),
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
    let (store, recorded) = (store.clone(), run.site.path.is_recorded().then(|| run.forked("(memory)")));
    Ok(Eventually::Later(Box::pin(async move {
        let _writing = writing;
        let Some(run) = recorded else { return store.memory(&scope, op).await };
        let (name, live) = (json!(name), store.memory(&scope, op.clone()));
        Box::pin(recording::memory::apply(&run, name.as_str().unwrap_or_default(), &op, live)).await
    })))
}

fn count_against_memory(run: &Run, bytes: u64) -> Result<()> {
    let most_mb = run.script_limits().memory_mb;
    let written = run.request.memory_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
    if written > most_mb.saturating_mul(1 << 20) {
        let what = format_args!("the request wrote more than {most_mb} MB to memory.context");
        return Err(run.request.cancellation.fail(Error::limit(Limit::MemoryMb, what)));
    }
    let mut reservation = run.request.reservation.lock();
    let held = reservation.bytes() + bytes;
    reservation.cover(held)
}
