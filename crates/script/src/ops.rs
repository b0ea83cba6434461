//! The ops behind `runtime-js/src/host.ts`. Each acts for the running session.
//!
//! A panic in an op aborts the process, and deno_core's way of throwing can panic on a full heap. So no op here
//! fails: an error is a value, which the script side throws.

use std::borrow::Cow;

use deno_core::{op2, v8};
use yao_types::json::well_formed;
use yao_types::{Error, Result, Role};

use crate::active_script::ActiveScript;
use crate::values::{array, string};

deno_core::extension!(
    host,
    ops = [
        op_call,
        op_wait,
        op_abort,
        op_answer,
        op_finish,
        op_renew_cpu,
        op_set_cpu_aside,
        op_restore_cpu,
        op_messages,
    ]
);

#[op2]
fn op_call<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    #[string] method: &str,
    #[string] params: &str,
) -> v8::Local<'s, v8::Value> {
    let reply = ActiveScript::running().map(|active| active.call(method, &well_formed(params)));
    string(scope, reply.as_deref().unwrap_or_default())
}

#[op2]
fn op_wait<'s>(scope: &mut v8::PinScope<'s, '_>, #[smi] ticket: u32) -> v8::Local<'s, v8::Value> {
    string(scope, ActiveScript::running().map(|active| active.wait(ticket)).as_deref().unwrap_or_default())
}

#[op2(fast)]
fn op_abort(#[smi] ticket: u32) {
    if let Some(active) = ActiveScript::running() {
        active.abort(ticket);
    }
}

#[op2(fast)]
fn op_answer(#[smi] ask: u32, ok: bool, #[string] json: &str) {
    if let Some(active) = ActiveScript::running() {
        active.answer(ask, settled(ok, json));
    }
}

#[op2(fast)]
fn op_finish(ok: bool, #[string] json: &str) {
    if let Some(active) = ActiveScript::running() {
        active.finish(settled(ok, json));
    }
}

#[op2(fast)]
fn op_renew_cpu() {
    if let Some(active) = ActiveScript::running() {
        active.renew_cpu();
    }
}

#[op2(fast)]
fn op_set_cpu_aside(for_package: bool) {
    if let Some(active) = ActiveScript::running() {
        active.set_cpu_aside(for_package);
    }
}

#[op2(fast)]
fn op_restore_cpu() {
    if let Some(active) = ActiveScript::running() {
        active.restore_cpu();
    }
}

/// Two items for each message: the number of its role and its text, or -1 and its JSON if it has more than those.
#[op2]
fn op_messages<'s>(scope: &mut v8::PinScope<'s, '_>) -> v8::Local<'s, v8::Value> {
    const ROLES: [Role; 3] = [Role::User, Role::Assistant, Role::System];
    let active = ActiveScript::running();
    let messages = active.as_ref().map_or(&[][..], |active| &active.session.call.messages);
    let mut items = Vec::with_capacity(messages.len() * 2);
    for message in messages {
        let (role, text) = match (ROLES.iter().position(|role| *role == message.role), message.plain_text()) {
            (Some(role), Some(text)) => (role as i32, Cow::Borrowed(text)),
            _ => (-1, serde_json::to_string(message).unwrap_or_default().into()),
        };
        items.extend([v8::Integer::new(scope, role).into(), string(scope, &text)]);
    }
    array(scope, &items)
}

fn settled(ok: bool, json: &str) -> Result<String> {
    if ok { Ok(well_formed(json).into_owned()) } else { Err(thrown(json)) }
}

/// Reads what `describe` in `errors.ts` wrote.
pub fn thrown(json: &str) -> Error {
    serde_json::from_str(&well_formed(json))
        .unwrap_or_else(|_| Error::hook("it threw a value that cannot be described"))
}
