//! Corrects two slips that models make: `null` for an argument that they mean to leave out, and a list or an object
//! sent as JSON text. A value that is valid as it is stays as it is.

use jsonschema::ValidatorMap;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use yao_types::Object;
use yao_types::json::well_formed;

/// A `$ref` may lead in a circle, and unions multiply.
const MAX_DEPTH: usize = 128;
const MAX_STEPS: usize = 100_000;

/// The corrected arguments, if there was anything to correct. They may still be invalid.
pub fn corrected(schema: &Value, args: &Value) -> Option<Value> {
    if !may_have_slip(args) {
        return None;
    }
    let validators = jsonschema::validator_map_for(schema).ok()?;
    let mut args = args.clone();
    let corrections = Walk { root: schema, validators, depth: 0, steps: 0 }.correct("#", &mut args);
    (corrections > 0).then_some(args)
}

fn may_have_slip(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim_start().starts_with(['[', '{']),
        Value::Array(items) => items.iter().any(may_have_slip),
        Value::Object(fields) => fields.values().any(may_have_slip),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Its methods take a schema as a pointer `at` into `root`, and give the number of corrections that they made.
struct Walk<'a> {
    root: &'a Value,
    validators: ValidatorMap,
    depth: usize,
    steps: usize,
}

impl Walk<'_> {
    fn correct(&mut self, at: &str, value: &mut Value) -> usize {
        self.steps += 1;
        if self.depth == MAX_DEPTH || self.steps > MAX_STEPS || self.admits(at, value) {
            return 0;
        }
        let Some(schema) = at.strip_prefix('#').and_then(|pointer| self.root.pointer(pointer)) else { return 0 };
        self.depth += 1;
        let mut corrections = usize::from(parse_text(schema, value));
        corrections += self.follow_references(at, schema, value);
        corrections += match value {
            Value::Object(fields) => self.correct_fields(at, schema, fields),
            Value::Array(items) => self.correct_items(at, schema, items),
            _ => 0,
        };
        corrections += self.follow_choices(at, schema, value);
        self.depth -= 1;
        corrections
    }

    fn admits(&self, at: &str, value: &Value) -> bool {
        self.validators.get(at).is_none_or(|validator| validator.is_valid(value))
    }

    fn follow_references(&mut self, at: &str, schema: &Value, value: &mut Value) -> usize {
        let target = schema["$ref"].as_str().map(|target| percent_decode_str(target).decode_utf8_lossy().into_owned());
        target.into_iter().chain(listed(at, schema, "allOf")).map(|part| self.correct(&part, value)).sum()
    }

    fn follow_choices(&mut self, at: &str, schema: &Value, value: &mut Value) -> usize {
        let unions = ["anyOf", "oneOf"].map(|keyword| self.correct_for_closest(&listed(at, schema, keyword), value));
        let taken = if self.admits(&format!("{at}/if"), value) { "then" } else { "else" };
        let conditional = schema.get("if").map_or(0, |_| self.correct(&format!("{at}/{taken}"), value));
        unions.iter().sum::<usize>() + conditional
    }

    /// The closest branch is the one that leaves the fewest errors, and then the one that changes least.
    fn correct_for_closest(&mut self, branches: &[String], value: &mut Value) -> usize {
        if branches.iter().any(|branch| self.admits(branch, value)) {
            return 0;
        }
        let attempts = branches.iter().map(|branch| {
            let mut attempt = value.clone();
            let corrections = self.correct(branch, &mut attempt);
            let errors = self.validators.get(branch).map_or(0, |validator| validator.iter_errors(&attempt).count());
            (errors, corrections, attempt)
        });
        let closest = attempts.min_by_key(|&(errors, corrections, _)| (errors, corrections == 0, corrections));
        let Some((_, corrections, attempt)) = closest else { return 0 };
        *value = attempt;
        corrections
    }

    fn correct_fields(&mut self, at: &str, schema: &Value, fields: &mut Object) -> usize {
        let is_required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
        let mut corrections = 0;
        fields.retain(|name, field| {
            let Some(own) = schema_of_field(at, schema, name) else { return true };
            let is_absent = field.is_null() && !is_required(name) && !self.admits(&own, field);
            corrections += if is_absent { 1 } else { self.correct(&own, field) };
            !is_absent
        });
        corrections
    }

    fn correct_items(&mut self, at: &str, schema: &Value, items: &mut [Value]) -> usize {
        // Before draft 2020-12, a tuple is a list in `items`.
        let (first, rest) =
            if schema["items"].is_array() { ("items", "additionalItems") } else { ("prefixItems", "items") };
        let schemas = listed(at, schema, first).into_iter().chain(std::iter::repeat(format!("{at}/{rest}")));
        items.iter_mut().zip(schemas).map(|(item, own)| self.correct(&own, item)).sum()
    }
}

/// Parses a text that holds the list or the object that `schema` asks for.
fn parse_text(schema: &Value, value: &mut Value) -> bool {
    let wants = |kind: &str| {
        schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.contains(&kind.into()))
    };
    match value.as_str().and_then(|text| serde_json::from_str(&well_formed(text)).ok()) {
        Some(list @ Value::Array(_)) if wants("array") => *value = list,
        Some(object @ Value::Object(_)) if wants("object") => *value = object,
        _ => return false,
    }
    true
}

fn schema_of_field(at: &str, schema: &Value, name: &str) -> Option<String> {
    let within = |keyword: &str, key: &str| format!("{at}/{keyword}/{}", key.replace('~', "~0").replace('/', "~1"));
    if schema["properties"].get(name).is_some() {
        return Some(within("properties", name));
    }
    let matches = |pattern: &&String| {
        let validator = jsonschema::validator_for(&serde_json::json!({ "pattern": pattern }));
        validator.is_ok_and(|validator| validator.is_valid(&name.into()))
    };
    match schema["patternProperties"].as_object().and_then(|patterns| patterns.keys().find(matches)) {
        Some(pattern) => Some(within("patternProperties", pattern)),
        None => schema["additionalProperties"].is_object().then(|| format!("{at}/additionalProperties")),
    }
}

/// The pointers to the schemas in a keyword that holds a list of them.
fn listed(at: &str, schema: &Value, keyword: &str) -> Vec<String> {
    (0..schema[keyword].as_array().map_or(0, Vec::len)).map(|index| format!("{at}/{keyword}/{index}")).collect()
}
