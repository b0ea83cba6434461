//! The ops behind `runtime-js/src/host.ts`. Each acts for the running session.
//!
//! A panic in an op aborts the process, and deno_core's way of throwing can panic on a full heap. So no op here
//! fails: an error is a value, which the script side throws.

use deno_core::{op2, v8};
use yao_types::json::well_formed;
use yao_types::{Error, Result};

use crate::active_script::ActiveScript;
use crate::backend::{self, with_text};
use crate::given::Given;
use crate::values::string;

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
        op_pack,
    ]
);

#[op2]
fn op_call<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    method: v8::Local<v8::String>,
    params: v8::Local<v8::String>,
) -> v8::Local<'s, v8::Value> {
    let reply = ActiveScript::running().map(|active| {
        with_text(scope, method, |method| with_text(scope, params, |params| active.call(method, &well_formed(params))))
    });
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
fn op_answer(scope: &mut v8::PinScope, #[smi] ask: u32, ok: bool, json: v8::Local<v8::String>) {
    if let Some(active) = ActiveScript::running() {
        active.answer(ask, with_text(scope, json, |json| settled(ok, json)));
    }
}

#[op2(fast)]
fn op_finish(scope: &mut v8::PinScope, ok: bool, json: v8::Local<v8::String>) {
    if let Some(active) = ActiveScript::running() {
        active.finish(with_text(scope, json, |json| settled(ok, json)));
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

/// Three lists: the messages as objects, the same objects again, and each one's role and text.
#[op2]
fn op_messages<'s>(scope: &mut v8::PinScope<'s, '_>) -> v8::Local<'s, v8::Value> {
    let active = ActiveScript::running();
    let messages = active.as_ref().map_or(&[][..], |active| &active.session.call.messages);
    let given = Vec::from_iter(messages.iter().map(Given::of));
    backend::new_messages(scope, &given).unwrap_or_else(|| v8::undefined(scope).into())
}

/// From `at` on, puts `index` and the next in the place of those `objects`, for as long as they come in order and have
/// not been touched. Gives how many that were.
#[op2(fast, reentrant)]
fn op_pack(
    scope: &mut v8::PinScope,
    packed: v8::Local<v8::Value>,
    objects: v8::Local<v8::Value>,
    originals: v8::Local<v8::Value>,
    #[smi] at: u32,
    #[smi] index: u32,
) -> u32 {
    backend::pack_untouched(scope, [packed, objects, originals], at, index)
}

fn settled(ok: bool, json: &str) -> Result<String> {
    if ok { Ok(well_formed(json).into_owned()) } else { Err(thrown(json)) }
}

/// Reads what `describe` in `errors.ts` wrote.
pub fn thrown(json: &str) -> Error {
    serde_json::from_str(&well_formed(json))
        .unwrap_or_else(|_| Error::hook("it threw a value that cannot be described"))
}
