//! A JSON Schema cut down to what Claude can enforce. The rest of it is told to the model in descriptions.

use std::collections::HashMap;

use serde_json::{Value, json};
use yao_types::Object;

const STRING_FORMATS: [&str; 10] =
    ["date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"];
/// A client may send the schema, and references make it deeper than its JSON.
const MAX_DEPTH: usize = 128;

pub fn enforceable(schema: &Value) -> Value {
    let Some(keywords) = schema.as_object() else { return schema.clone() };
    let has_type = |name: &str| {
        schema["type"] == name || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|kind| kind == name))
    };
    // Branches may not stand beside a type or properties, so one side has to go.
    let has_properties = keywords.contains_key("properties");
    let branches = ["anyOf", "oneOf", "allOf"].into_iter().find(|key| schema[key].is_array() && !has_properties);
    let is_plain = branches.is_none() && !keywords.contains_key("$ref");
    let is_primitive = |value: &Value| !value.is_object() && !value.is_array();

    let (mut kept, mut described) = (Object::new(), Vec::new());
    for (key, value) in keywords {
        let (key, value) = match (key.as_str(), value) {
            ("$schema" | "$id" | "discriminator", _) | ("additionalProperties", Value::Bool(_)) => continue,
            ("type", _) if !is_plain => continue,
            (key @ ("$defs" | "definitions" | "properties"), Value::Object(schemas)) => {
                (key, schemas.iter().map(|(name, inner)| (name.clone(), enforceable(inner))).collect())
            }
            (key, Value::Array(list)) if Some(key) == branches => {
                (if key == "oneOf" { "anyOf" } else { key }, list.iter().map(enforceable).collect())
            }
            ("$ref", Value::String(target)) => ("$ref", target.replace("/oneOf/", "/anyOf/").into()),
            ("items", Value::Object(_)) if is_plain => ("items", enforceable(value)),
            (key @ ("description" | "title"), _) => (key, value.clone()),
            (key @ "enum", Value::Array(list)) if is_plain && list.iter().all(is_primitive) => (key, value.clone()),
            (key @ "const", _) if is_plain && is_primitive(value) => (key, value.clone()),
            (key @ "format", Value::String(name)) if is_plain && STRING_FORMATS.contains(&name.as_str()) => {
                (key, value.clone())
            }
            (key @ "minItems", _) if is_plain && value.as_u64().is_some_and(|least| least <= 1) => (key, value.clone()),
            (key @ ("type" | "required"), _) if is_plain => (key, value.clone()),
            _ => {
                described.push(format!("{key}: {value}"));
                continue;
            }
        };
        kept.insert(key.into(), value);
    }
    if is_plain && (has_type("object") || has_properties) {
        kept.entry("type").or_insert_with(|| "object".into());
        kept.entry("properties").or_insert_with(|| json!({}));
        kept.insert("additionalProperties".into(), false.into());
    }
    if !described.is_empty() {
        let own = schema["description"].as_str().map(|text| format!("{text}\n\n")).unwrap_or_default();
        kept.insert("description".into(), format!("{own}{{{}}}", described.join(", ")).into());
    }
    kept.into()
}

/// Whether a part of it has no fixed shape: a record, a tuple, an intersection, or a value of any kind.
pub fn is_open(schema: &Value) -> bool {
    let has = |key| schema.get(key).is_some();
    let has_shape = ["type", "$ref", "anyOf", "oneOf", "allOf", "enum", "const", "properties"].into_iter().any(has);
    let is_record = schema["type"] == "object"
        && (!has("properties") || schema.get("additionalProperties").is_some_and(|others| others != false));
    let is_loose_list = schema["type"] == "array" && (!has("items") || has("prefixItems"));
    let is_intersection = schema["allOf"].get(1).is_some();
    !has_shape || is_record || is_intersection || is_loose_list || parts(schema).chain(definitions(schema)).any(is_open)
}

/// Whether a `$ref` leads back to a schema that holds it.
pub fn is_recursive(root: &Value) -> bool {
    leads_back(root, root, &mut HashMap::new(), 0)
}

/// `followed` says of each reference whether the walk is still inside it.
fn leads_back<'a>(schema: &'a Value, root: &'a Value, followed: &mut HashMap<&'a str, bool>, depth: usize) -> bool {
    if depth > MAX_DEPTH {
        return true;
    }
    if let Some(pointer) = schema["$ref"].as_str().and_then(|target| target.strip_prefix('#')) {
        if let Some(is_inside) = followed.get(pointer) {
            return *is_inside;
        }
        followed.insert(pointer, true);
        if root.pointer(pointer).is_some_and(|target| leads_back(target, root, followed, depth + 1)) {
            return true;
        }
        followed.insert(pointer, false);
    }
    parts(schema).any(|part| leads_back(part, root, followed, depth + 1))
}

fn parts(schema: &Value) -> impl Iterator<Item = &Value> {
    let fields = schema["properties"].as_object().into_iter().flat_map(Object::values);
    let branches = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    fields.chain(branches).chain(schema.get("items"))
}

fn definitions(schema: &Value) -> impl Iterator<Item = &Value> {
    ["$defs", "definitions"].into_iter().filter_map(|key| schema[key].as_object()).flat_map(Object::values)
}
