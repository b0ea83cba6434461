//! From a document to a typed value, reporting every field that is wrong and not only the first.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::conform::Shape;
use super::parsed::{Document, child, hint, odd_colon, steps};
use crate::reader::Reader;

/// Given the pointer to a wrong value, the pointer to what may be left out with only a warning.
pub type Leniency = fn(&str) -> Option<String>;

/// Every wrong value is an error.
pub fn strict(_: &str) -> Option<String> {
    None
}

impl Reader<'_> {
    /// Reads a whole file, with a warning for each key that `shape` does not have.
    pub fn decode_file<T: DeserializeOwned>(
        &mut self,
        file: &mut Document,
        shape: &Shape,
        lenient: Leniency,
    ) -> Option<T> {
        for key in file.conform(shape) {
            self.warn(file.place(&key.pointer), key.message);
        }
        self.decode(file, "", lenient)
    }

    /// Reads what is at `pointer`. A wrong field is reported and taken out of `file`, so a value may come with errors.
    pub fn decode<T: DeserializeOwned>(&mut self, file: &mut Document, pointer: &str, lenient: Leniency) -> Option<T> {
        let mut reported = Vec::new();
        loop {
            let error = match serde_path_to_error::deserialize(file.value.pointer(pointer)?) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let at = error.path().iter().fold(pointer.to_owned(), |at, segment| match segment {
                Segment::Seq { index } => child(&at, index),
                Segment::Map { key } => child(&at, key),
                Segment::Enum { .. } | Segment::Unknown => at,
            });
            let cause = error.inner().to_string();
            let missing = cause.strip_prefix("missing field `").map(|name| child(&at, name.trim_end_matches('`')));
            if missing.is_some_and(|field| reported.contains(&field)) {
                return None;
            }
            // A key with nothing after it counts as absent.
            if !file.has(&at) && remove(&mut file.value, &at) {
                continue;
            }
            let message = describe(&at, &cause, file.value.pointer(&at));
            let dropped = match lenient(&at) {
                Some(dropped) => {
                    self.warn(file.place(&at), format!("{message}; it is ignored"));
                    dropped
                }
                None => {
                    self.error(file.place(&at), message);
                    whole_list(&file.value, &at).to_owned()
                }
            };
            if dropped == pointer || !remove(&mut file.value, &dropped) {
                return None;
            }
            reported.push(dropped);
        }
    }
}

/// `pointer`, or the list that it is an item of. Taking out one item would shift the places of those after it.
fn whole_list<'a>(root: &Value, pointer: &'a str) -> &'a str {
    match pointer.rsplit_once('/') {
        Some((parent, _)) if root.pointer(parent).is_some_and(Value::is_array) => whole_list(root, parent),
        _ => pointer,
    }
}

/// Takes a key out of its object.
fn remove(root: &mut Value, pointer: &str) -> bool {
    let (Some((parent, _)), Some(key)) = (pointer.rsplit_once('/'), steps(pointer).pop()) else { return false };
    root.pointer_mut(parent).and_then(Value::as_object_mut).is_some_and(|object| object.shift_remove(&key).is_some())
}

/// serde's message in plain words, and without the value, which may be a key.
fn describe(pointer: &str, cause: &str, found: Option<&Value>) -> String {
    let cause = match cause.rsplit_once(", expected ").filter(|_| cause.starts_with("invalid ")) {
        Some((_, expected)) => format!("expected {}, found {}", plain(expected), kind(found.unwrap_or(&Value::Null))),
        None => cause.replace("unknown variant", "unknown choice").replace("missing field", "missing key"),
    };
    let cause = cause + hint(found.and_then(Value::as_str).and_then(odd_colon));
    if pointer.is_empty() { cause } else { format!("`{}`: {cause}", steps(pointer).join(".")) }
}

fn plain(expected: &str) -> &str {
    match expected {
        "f64" | "a JSON number" => "a number",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i64" => "a whole number",
        "a nonzero u32" => "a whole number, 1 or more",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        "a map" => "an object",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "true or false",
        Value::Number(number) if number.as_f64().is_some_and(|number| number < 0.0) => "a negative number",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
