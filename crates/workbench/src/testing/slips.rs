//! Unknown keys are ignored, as in Yao. But a misspelt one can leave a case checking nothing, and passing for ever.

use serde_json::Value;
use yao_types::{Object, nearest};

pub fn refuse_in_case(case: &Object) -> Result<(), String> {
    let has_check = case.contains_key("assert") || case.contains_key("expected");
    match case.keys().find(|key| !has_check && key.starts_with("assert")) {
        Some(longer_name) => Err(message(longer_name, "assert")),
        None => refuse(Some(case), &["assert", "expected", "replies"]),
    }
}

pub fn refuse_in_assertion(kind: &str, assertion: &Value) -> Result<(), String> {
    let in_value: &[&str] = match kind {
        "tool_called" => &["arguments"],
        "tool_result" => &["result"],
        _ => &[],
    };
    // A misspelt `negate` that is false changes nothing.
    let has_true = assertion.as_object().is_some_and(|fields| fields.values().any(|value| *value == true));
    refuse(assertion.as_object(), if has_true { &["type", "value", "negate"] } else { &["type", "value"] })?;
    refuse(assertion["value"].as_object(), in_value)
}

/// Fails on a key that is nearly one of `crucial`, unless that one is there too.
fn refuse(object: Option<&Object>, crucial: &[&str]) -> Result<(), String> {
    let Some(object) = object else { return Ok(()) };
    for key in object.keys() {
        if let Some(meant) = nearest(key, crucial.iter().copied()).filter(|meant| !object.contains_key(*meant)) {
            return Err(message(key, meant));
        }
    }
    Ok(())
}

fn message(key: &str, meant: &str) -> String {
    format!("unknown key {key:?}; did you mean {meant:?}?")
}
