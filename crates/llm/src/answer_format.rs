//! The `response_format` that asks for a value of any JSON Schema.
//!
//! Providers want an object at the top, and enforce only OpenAI's strict subset. What is sent may admit more than the
//! original, against which the answer is still checked.

use serde_json::{Value, json};
use yao_types::Object;

/// The one field of the object that is put around any other kind of value.
const FIELD: &str = "value";
const DEFINITIONS: [&str; 2] = ["$defs", "definitions"];
/// Where the schema goes if it is wrapped and refers to itself.
const OWN_DEFINITION: &str = "whole_answer";

/// OpenAI's limit.
const MAX_NESTING: usize = 10;
const FORMATS: [&str; 9] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];
const KEPT: [&str; 12] = [
    "type",
    "title",
    "description",
    "enum",
    "const",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minItems",
    "maxItems",
];
/// These give a value its shape, so a schema cannot do without them.
const NEVER_STRICT: [&str; 5] = ["allOf", "if", "patternProperties", "prefixItems", "dependentSchemas"];

pub struct AnswerFormat {
    schema: Value,
    is_strict: bool,
    is_wrapped: bool,
}

impl AnswerFormat {
    pub fn new(schema: &Value) -> Self {
        let mut schema = schema.as_object().cloned().unwrap_or_default();
        schema.shift_remove("$schema");
        let is_object = schema.get("type").is_some_and(|kind| kind == "object");
        let is_wrapped =
            !is_object || ["anyOf", "oneOf", "$ref", "enum", "nullable"].iter().any(|key| schema.contains_key(*key));
        let schema = if is_wrapped { wrapped(schema) } else { schema.into() };
        let strict = strict(&schema, 0);
        Self { is_strict: strict.is_some(), schema: strict.unwrap_or(schema), is_wrapped }
    }

    pub fn response_format(&self) -> Object {
        let format = json!({ "name": "answer", "schema": self.schema, "strict": self.is_strict });
        Object::from_iter([("type".to_owned(), "json_schema".into()), ("json_schema".to_owned(), format)])
    }

    /// A model that is not held to the format may leave the wrapper out.
    pub fn value_in(&self, mut answer: Value) -> Value {
        let wrapper = answer.as_object_mut().filter(|fields| self.is_wrapped && fields.len() == 1);
        wrapper.and_then(|fields| fields.shift_remove(FIELD)).unwrap_or(answer)
    }
}

fn wrapped(schema: Object) -> Value {
    let mut inner = Value::Object(schema);
    let refers_to_itself = move_references(&mut inner);
    let mut root = json!({ "type": "object", "properties": {}, "required": [FIELD], "additionalProperties": false });
    for key in DEFINITIONS {
        if let Some(definitions @ Value::Object(_)) =
            inner.as_object_mut().and_then(|keywords| keywords.shift_remove(key))
        {
            root[key] = definitions;
        }
    }
    if refers_to_itself {
        root["$defs"][OWN_DEFINITION] =
            std::mem::replace(&mut inner, json!({ "$ref": format!("#/$defs/{OWN_DEFINITION}") }));
    }
    root["properties"][FIELD] = inner;
    root
}

/// Points each reference into the schema itself at [`OWN_DEFINITION`], and says whether there was one.
fn move_references(schema: &mut Value) -> bool {
    let mut moved = false;
    if let Some(Value::String(target)) = schema.get_mut("$ref")
        && let Some(pointer) = target.strip_prefix('#')
        && !pointer.split('/').nth(1).is_some_and(|first| DEFINITIONS.contains(&first))
    {
        (*target, moved) = (format!("#/$defs/{OWN_DEFINITION}{pointer}"), true);
    }
    match schema {
        Value::Object(fields) => fields.values_mut().for_each(|inner| moved |= move_references(inner)),
        Value::Array(items) => items.iter_mut().for_each(|inner| moved |= move_references(inner)),
        _ => {}
    }
    moved
}

/// Every object is closed and all its fields are required, with `null` for one that may be absent. Other bounds are
/// told in descriptions. `None` if the shape is open, as a record's is. `depth` counts the objects and lists around it.
fn strict(schema: &Value, depth: usize) -> Option<Value> {
    let keywords = schema.as_object().filter(|all| NEVER_STRICT.iter().all(|key| !all.contains_key(*key)))?;
    if let Some(target) = schema["$ref"].as_str() {
        let is_whole = matches!(Vec::from_iter(target.split('/'))[..], ["#"] | ["#", "$defs" | "definitions", _]);
        return is_whole.then(|| json!({ "$ref": target }));
    }
    let (mut kept, mut described) = (Object::new(), Vec::new());
    for (key, value) in keywords {
        let (key, value) = match key.as_str() {
            "$id" | "required" | "properties" | "nullable" | "discriminator" => continue,
            "additionalProperties" if value == false => continue,
            "additionalProperties" => return None,
            "$defs" | "definitions" => {
                let each = value.as_object()?.iter().map(|(name, inner)| Some((name.clone(), strict(inner, depth)?)));
                (key.as_str(), each.collect::<Option<_>>()?)
            }
            "anyOf" | "oneOf" => {
                ("anyOf", value.as_array()?.iter().map(|one| strict(one, depth)).collect::<Option<_>>()?)
            }
            "items" => ("items", strict(value, depth + 1)?),
            "format" if value.as_str().is_some_and(|name| FORMATS.contains(&name)) => ("format", value.clone()),
            // zod spells a format out as a pattern too.
            "pattern" if keywords.contains_key("format") => continue,
            key if KEPT.contains(&key) => (key, value.clone()),
            _ => {
                described.push(format!("{key}: {value}"));
                continue;
            }
        };
        kept.insert(key.into(), value);
    }
    if !described.is_empty() {
        let own = schema["description"].as_str().map(|text| format!("{text}\n\n")).unwrap_or_default();
        kept.insert("description".into(), format!("{own}{{{}}}", described.join(", ")).into());
    }
    let kept = with_shape(kept.into(), schema, depth)?;
    Some(if schema["nullable"] == true { or_null(kept) } else { kept })
}

/// Gives `kept` the type and the fields that `schema` has or implies.
fn with_shape(mut kept: Value, schema: &Value, depth: usize) -> Option<Value> {
    if kept.get("anyOf").is_some() {
        kept.as_object_mut()?.shift_remove("type");
        return schema.get("properties").is_none().then_some(kept);
    }
    if kept.get("type").is_none() {
        let choices = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
        let mut kinds: Vec<_> = choices.map(scalar_type).collect::<Option<_>>()?;
        kinds.extend(schema.get("properties").map(|_| "object"));
        kinds.sort_unstable();
        kinds.dedup();
        kept["type"] = if kinds.len() > 1 { json!(kinds) } else { json!(kinds.first()?) };
    }
    if has_type(&kept, "object") {
        let fields = schema["properties"].as_object().filter(|_| depth < MAX_NESTING)?;
        let is_required =
            |name: &str| schema["required"].as_array().is_some_and(|all| all.iter().any(|one| one == name));
        let each = fields.iter().map(|(name, inner)| {
            let inner = strict(inner, depth + 1)?;
            Some((name.clone(), if is_required(name) { inner } else { or_null(inner) }))
        });
        kept["properties"] = each.collect::<Option<_>>()?;
        kept["required"] = fields.keys().cloned().collect();
        kept["additionalProperties"] = false.into();
    }
    (!has_type(&kept, "array") || kept.get("items").is_some()).then_some(kept)
}

fn or_null(mut schema: Value) -> Value {
    let nothing = json!({ "type": "null" });
    match schema.get_mut("anyOf").and_then(Value::as_array_mut) {
        Some(choices) if choices.contains(&nothing) => {}
        Some(choices) => choices.push(nothing),
        None => return if has_type(&schema, "null") { schema } else { json!({ "anyOf": [schema, nothing] }) },
    }
    schema
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|kind| kind == name))
}

fn scalar_type(value: &Value) -> Option<&'static str> {
    match value {
        Value::Null => Some("null"),
        Value::Bool(_) => Some("boolean"),
        Value::Number(_) => Some("number"),
        Value::String(_) => Some("string"),
        Value::Array(_) | Value::Object(_) => None,
    }
}
