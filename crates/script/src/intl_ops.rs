//! The ops behind `Intl`. `runtime-js/src/intl/ops.ts` is the script side.

use std::panic::{UnwindSafe, catch_unwind};

use deno_core::op2;
use serde_json::{Value, json};
use yao_intl::Error;

deno_core::extension!(intl, ops = [op_intl_resolve, op_intl_apply, op_intl_compare, op_intl_ask]);

/// What `op_intl_compare` returns if it cannot compare. `op_intl_apply` then gives the reason.
const FAILED: i32 = 2;

#[op2]
#[string]
fn op_intl_resolve(#[string] spec: &str) -> String {
    reply(|| yao_intl::resolve(spec))
}

#[op2]
#[string]
fn op_intl_apply(#[string] spec: &str, #[string] input: &str, in_parts: bool) -> String {
    reply(|| yao_intl::apply(spec, input, in_parts))
}

/// A sort calls this very often, so it takes no JSON.
#[op2(fast)]
fn op_intl_compare(#[string] spec: &str, #[string] left: &str, #[string] right: &str) -> i32 {
    let order = catch_unwind(|| yao_intl::compare(spec, left, right));
    if let Ok(Ok(order)) = order { order as i32 } else { FAILED }
}

#[op2]
#[string]
fn op_intl_ask(#[string] question: &str) -> String {
    reply(|| yao_intl::ask(question))
}

/// A panic that left an op would end the process.
fn reply(work: impl FnOnce() -> yao_intl::Result<Value> + UnwindSafe) -> String {
    let reply = match catch_unwind(work) {
        Ok(Ok(value)) => return format!(r#"{{"ok":{value}}}"#),
        Ok(Err(Error::Range(message))) => json!({ "rangeError": message }),
        Ok(Err(Error::Type(message))) => json!({ "typeError": message }),
        Err(_) => json!({ "rangeError": "Intl failed on this input" }),
    };
    reply.to_string()
}
