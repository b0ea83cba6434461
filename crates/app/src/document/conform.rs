//! Holding a file against its type's schema: unknown keys are reported, and slips with only one meaning are mended.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Number, Value};
use yao_types::{Object, did_you_mean};

use super::parsed::{Document, Syntax, child, same_key};

/// The JSON Schema of a kind of file, with no references in it.
pub struct Shape(Value);

impl Shape {
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        Self(settings.into_generator().into_root_schema_for::<T>().to_value())
    }

    pub fn schema(&self) -> &Value {
        &self.0
    }
}

/// A key that the schema does not have.
pub struct UnknownKey {
    pub pointer: String,
    pub message: String,
}

impl Document {
    /// Mends the letter case of keys and of fixed choices, and gives the keys that are still unknown.
    pub fn conform(&mut self, shape: &Shape) -> Vec<UnknownKey> {
        let mut walk = Walk { unquoted_text: self.syntax == Syntax::Yaml, unknown: Vec::new() };
        walk.value(&mut self.value, &[&shape.0], "");
        walk.unknown
    }
}

struct Walk {
    /// In YAML, `user_id: 1001` means the text.
    unquoted_text: bool,
    unknown: Vec<UnknownKey>,
}

impl Walk {
    /// `value` should match one of `schemas`.
    fn value(&mut self, value: &mut Value, schemas: &[&Value], pointer: &str) {
        let choices: Vec<&Value> = schemas.iter().flat_map(|schema| alternatives(schema)).collect();
        let allows = |kind: &str| choices.iter().any(|choice| listed(&choice["type"]).any(|listed| listed == kind));
        match value {
            Value::Object(object) => self.object(object, &choices, pointer),
            Value::Array(items) => {
                let schemas: Vec<_> = choices.iter().filter_map(|choice| choice.get("items")).collect();
                for (index, item) in items.iter_mut().enumerate() {
                    self.value(item, &schemas, &child(pointer, index));
                }
            }
            Value::String(text)
                if is_option(pointer)
                    && !allows("string")
                    && (allows("number") || allows("integer"))
                    && let Some(number) = number_in(text) =>
            {
                *value = number.into();
                self.value(value, schemas, pointer);
            }
            Value::String(text) => {
                let mut fixed =
                    choices.iter().flat_map(|choice| listed(&choice["enum"]).chain(listed(&choice["const"])));
                if let Some(choice) = fixed.find(|choice| same_key(choice, text)) {
                    *text = choice.to_owned();
                }
            }
            Value::Number(number) if allows("integer") => {
                if let Some(whole) = number.as_f64().filter(|float| number.is_f64() && float.fract() == 0.0) {
                    *value = (whole as i64).into();
                }
            }
            // Not a fraction, whose digits as written are lost: 1.10 would become "1.1".
            Value::Number(number) if self.unquoted_text && allows("string") && !number.is_f64() => {
                *value = number.to_string().into();
            }
            _ => {}
        }
    }

    fn object(&mut self, object: &mut Object, choices: &[&Value], pointer: &str) {
        let properties: Vec<&Object> = choices.iter().filter_map(|choice| choice["properties"].as_object()).collect();
        let others: Vec<&Value> = choices.iter().filter_map(|choice| choice.get("additionalProperties")).collect();
        let known = || properties.iter().flat_map(|properties| properties.keys().map(String::as_str));

        if others.is_empty() && !properties.is_empty() {
            let strangers = object.keys().filter(|key| *key != "$schema" && !known().any(|name| name == *key));
            for key in strangers.cloned().collect::<Vec<_>>() {
                match known().find(|name| same_key(name, &key) && !object.contains_key(*name)) {
                    Some(name) => {
                        let value = object.shift_remove(&key);
                        object.extend(value.map(|value| (name.to_owned(), value)));
                    }
                    None => self.unknown.push(UnknownKey {
                        pointer: child(pointer, &key),
                        message: format!("unknown key {key:?}{}", did_you_mean(&key, known())),
                    }),
                }
            }
        }
        for (key, value) in object {
            let own: Vec<&Value> = properties.iter().filter_map(|properties| properties.get(key)).collect();
            self.value(value, if own.is_empty() { &others } else { &own }, &child(pointer, key));
        }
    }
}

/// Files written for Yao may have the numbers of `options` in quotes.
fn is_option(pointer: &str) -> bool {
    pointer.rsplit('/').nth(1) == Some("options")
}

fn number_in(text: &str) -> Option<Number> {
    let text = text.trim();
    text.parse().ok().or_else(|| Number::from_f64(text.parse().ok()?))
}

fn alternatives(schema: &Value) -> Vec<&Value> {
    let nested = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|keyword| schema[keyword].as_array()).flatten();
    std::iter::once(schema).chain(nested.flat_map(alternatives)).collect()
}

/// The strings in a keyword that holds one or a list.
fn listed(keyword: &Value) -> impl Iterator<Item = &str> {
    keyword.as_array().map_or(std::slice::from_ref(keyword), Vec::as_slice).iter().filter_map(Value::as_str)
}
