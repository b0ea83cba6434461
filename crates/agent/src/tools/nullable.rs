//! OpenAPI's `nullable: true`, which JSON Schema does not have.

use serde_json::{Value, json};
use yao_types::Object;

/// Keywords whose value is data, and no schema.
const DATA: [&str; 5] = ["const", "default", "enum", "example", "examples"];
/// Keywords whose keys are the author's own names.
const NAMED: [&str; 5] = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
/// Keywords that may refuse `null`, and that cannot be made to admit it.
const STRICT: [&str; 8] = ["$ref", "allOf", "oneOf", "not", "const", "if", "then", "else"];

/// Rewrites each nullable schema, at any depth, so that `null` is valid for it.
pub fn admit_null(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(admit_null),
        Value::Object(keywords) => {
            for (keyword, value) in keywords.iter_mut().filter(|(keyword, _)| !DATA.contains(&keyword.as_str())) {
                match value {
                    Value::Object(named) if NAMED.contains(&keyword.as_str()) => {
                        named.values_mut().for_each(admit_null);
                    }
                    _ => admit_null(value),
                }
            }
            if keywords.get("nullable") == Some(&Value::Bool(true)) {
                widen(keywords);
            }
        }
        _ => {}
    }
}

/// As much as possible stays in its place, where a `$ref` may point to it.
fn widen(keywords: &mut Object) {
    if let Some(name) = keywords.get_mut("type").filter(|name| name.is_string()) {
        *name = json!([name.take()]);
    }
    for (keyword, null) in [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({ "type": "null" }))] {
        if let Some(Value::Array(choices)) = keywords.get_mut(keyword)
            && !choices.contains(&null)
        {
            choices.push(null);
        }
    }
    let strict: Object = STRICT.into_iter().filter_map(|keyword| keywords.shift_remove_entry(keyword)).collect();
    if !strict.is_empty() {
        keywords.extend([("if".to_owned(), json!({ "type": "null" })), ("else".to_owned(), strict.into())]);
    }
}
