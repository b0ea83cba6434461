//! Tools' schemas in a form that providers take. MCP allows more, and one such tool would fail every request.
//!
//! What is offered may admit more than the original, against which arguments are still checked.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::{Value, json};
use yao_types::{Object, ToolSpec};

const BRANCHES: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const NOT_AT_THE_ROOT: [&str; 7] = ["allOf", "anyOf", "oneOf", "$ref", "not", "enum", "const"];
const MAPS_OF_SCHEMAS: [&str; 4] = ["properties", "patternProperties", "$defs", "definitions"];
const SCHEMAS: [&str; 6] = ["items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf"];

/// References may lead in a circle, or double at each step.
const REFERENCES_FOLLOWED: usize = 128;

/// `needs_schema` is for a protocol that wants one even where a tool takes nothing.
pub fn acceptable(tools: &[ToolSpec], needs_schema: bool) -> Cow<'_, [ToolSpec]> {
    let mut offered = Cow::Borrowed(tools);
    for (position, tool) in tools.iter().enumerate() {
        let schema = tool.parameters.as_ref().or(needs_schema.then_some(&Value::Null));
        let Some(schema) = schema.filter(|schema| !has_plain_root(schema) || lacks_items(schema)) else { continue };
        let mut rewritten = if has_plain_root(schema) { schema.clone() } else { with_plain_root(schema) };
        each_schema(&mut rewritten, &mut |inner| {
            if is_bare_array(inner) {
                inner["items"] = json!({});
            }
        });
        let tool = &mut offered.to_mut()[position];
        tool.parameters = Some(rewritten);
        // Merged alternatives have optional properties, which a strict schema may not.
        if schema.get("anyOf").or(schema.get("oneOf")).is_some() {
            tool.strict = None;
        }
    }
    offered
}

fn has_plain_root(schema: &Value) -> bool {
    schema["type"] == "object"
        && schema["properties"].is_object()
        && NOT_AT_THE_ROOT.iter().all(|key| schema.get(key).is_none())
}

fn with_plain_root(original: &Value) -> Value {
    let Fields { properties, mut required } = Fields::of(original, original, &mut { REFERENCES_FOLLOWED });
    required.retain(|name| name.as_str().is_some_and(|name| properties.contains_key(name)));
    let mut root = original.as_object().cloned().unwrap_or_default();
    root.retain(|key, _| !NOT_AT_THE_ROOT.contains(&key.as_str()) && key != "required" && key != "discriminator");
    root.insert("type".into(), "object".into());
    root.insert("properties".into(), properties.into());
    if !required.is_empty() {
        root.insert("required".into(), required.into());
    }
    let mut root = Value::Object(root);
    keep_referenced_branches(&mut root, original);
    root
}

#[derive(Default)]
struct Fields {
    properties: Object,
    required: Vec<Value>,
}

impl Fields {
    fn of(schema: &Value, root: &Value, references_left: &mut usize) -> Self {
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        let properties = schema["properties"].as_object().cloned().unwrap_or_default();
        let mut fields = Self { properties, required: list("required").cloned().collect() };
        let target = schema["$ref"].as_str().and_then(|reference| root.pointer(reference.strip_prefix('#')?));
        let target = target.filter(|_| *references_left > 0).inspect(|_| *references_left -= 1);
        for part in target.into_iter().chain(list("allOf")) {
            fields.add(Self::of(part, root, references_left), |own, other| combine("allOf", own, other));
        }
        for key in ["anyOf", "oneOf"] {
            let objects = list(key).filter(|branch| branch["type"].as_str().is_none_or(|kind| kind == "object"));
            let either = objects.map(|branch| Self::of(branch, root, references_left)).reduce(Self::or);
            // What the root says of a property holds in every branch.
            fields.add(either.unwrap_or_default(), |_, _| {});
        }
        fields
    }

    fn add(&mut self, other: Self, on_clash: fn(&mut Value, Value)) {
        for (name, schema) in other.properties {
            match self.properties.get_mut(&name) {
                Some(own) if *own != true && *own != json!({}) => on_clash(own, schema),
                _ => drop(self.properties.insert(name, schema)),
            }
        }
        for name in other.required {
            if !self.required.contains(&name) {
                self.required.push(name);
            }
        }
    }

    fn or(mut self, mut other: Self) -> Self {
        self.required.retain(|name| other.required.contains(name));
        other.required.clear();
        self.add(other, |own, other| combine("anyOf", own, other));
        self
    }
}

fn combine(keyword: &str, own: &mut Value, other: Value) {
    if *own == other {
        return;
    }
    match own.as_object_mut().filter(|own| own.len() == 1).and_then(|own| own.get_mut(keyword)?.as_array_mut()) {
        Some(list) if list.contains(&other) => {}
        Some(list) => list.push(other),
        None => *own = json!({ keyword: [own.take(), other] }),
    }
}

/// A reference into a branch that is gone now leads to a copy in `$defs`.
fn keep_referenced_branches(root: &mut Value, original: &Value) {
    for _ in 0..REFERENCES_FOLLOWED {
        let mut pointers = BTreeSet::new();
        each_schema(root, &mut |schema| {
            let Some(pointer) = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#')) else {
                return;
            };
            if pointer.split('/').nth(1).is_some_and(|first| BRANCHES.contains(&first)) {
                let reference = format!("#/$defs/{}", definition_name(pointer));
                pointers.insert(pointer.to_owned());
                schema["$ref"] = reference.into();
            }
        });
        if pointers.is_empty() || root.get("$defs").is_some_and(|definitions| !definitions.is_object()) {
            return;
        }
        for pointer in pointers {
            let definition = &mut root["$defs"][definition_name(&pointer)];
            if definition.is_null() {
                *definition = original.pointer(&pointer).cloned().unwrap_or_else(|| json!({}));
            }
        }
    }
}

fn definition_name(pointer: &str) -> String {
    pointer.replace(['/', '~', '%'], "_")
}

/// OpenAI refuses a list with no `items`, at any depth.
fn is_bare_array(schema: &Value) -> bool {
    let kind = &schema["type"];
    let is_array = kind == "array" || kind.as_array().is_some_and(|kinds| kinds.iter().any(|kind| kind == "array"));
    is_array && schema.get("items").is_none()
}

fn lacks_items(schema: &Value) -> bool {
    is_bare_array(schema)
        || schema.as_object().into_iter().flatten().any(|(key, inner)| match inner {
            Value::Object(map) if MAPS_OF_SCHEMAS.contains(&key.as_str()) => map.values().any(lacks_items),
            _ if !SCHEMAS.contains(&key.as_str()) => false,
            Value::Array(list) => list.iter().any(lacks_items),
            one => lacks_items(one),
        })
}

fn each_schema(schema: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    visit(schema);
    for (key, inner) in schema.as_object_mut().into_iter().flatten() {
        match inner {
            Value::Object(map) if MAPS_OF_SCHEMAS.contains(&key.as_str()) => {
                map.values_mut().for_each(|one| each_schema(one, visit));
            }
            _ if !SCHEMAS.contains(&key.as_str()) => {}
            Value::Array(list) => list.iter_mut().for_each(|one| each_schema(one, visit)),
            one => each_schema(one, visit),
        }
    }
}
