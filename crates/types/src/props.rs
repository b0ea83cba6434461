//! Applies a delta to a message's props, so that history holds what the client ended up showing.

use serde_json::Value;

use crate::{Chunk, DeltaAction, Object};

/// Stored props must stay within the depth that a JSON parser reads back.
const PATH_DEPTH: usize = 32;

impl Chunk {
    /// Makes the message what it is after `delta`.
    pub fn apply(&mut self, delta: &Self) {
        if !delta.kind.is_empty() && (delta.type_change || delta.delta_action == Some(DeltaAction::Replace)) {
            self.kind = delta.kind.clone();
        }
        apply(&mut self.props, delta);
    }
}

fn apply(props: &mut Object, delta: &Chunk) {
    let path = delta.delta_path.as_deref().unwrap_or_default();
    let mut keys: Vec<&str> = path.split('.').filter(|key| !key.is_empty()).take(PATH_DEPTH).collect();
    // Yao's guides write paths from the message, and its clients read them from the props.
    if keys.first() == Some(&"props") {
        keys.remove(0);
    }
    let change = change_at(&delta.props, &keys);
    let mut root = Value::Object(std::mem::take(props));
    let target = keys.iter().fold(&mut root, |value, key| child(value, key));
    match delta.delta_action.unwrap_or_default() {
        DeltaAction::Append => append(target, change),
        DeltaAction::Merge => merge(target, change),
        DeltaAction::Replace | DeltaAction::Set => *target = change,
    }
    if let Value::Object(changed) = root {
        *props = changed;
    }
}

/// The delta's value for the path: what its props hold there, or else their only value, or else all of them.
fn change_at(props: &Object, keys: &[&str]) -> Value {
    let Some((first, rest)) = keys.split_first() else { return props.clone().into() };
    let at_path = rest.iter().fold(props.get(*first), |value, key| match value? {
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        other => other.get(key),
    });
    let named =
        || keys.last().and_then(|last| props.get(*last)).or_else(|| props.get("content").or(props.get("value")));
    at_path.or_else(|| named().filter(|_| props.len() == 1)).cloned().unwrap_or_else(|| props.clone().into())
}

/// Makes the child if it is missing. An index past the end of a list adds one item, and never a gap.
fn child<'a>(value: &'a mut Value, key: &str) -> &'a mut Value {
    let index = key.parse::<usize>().ok();
    match (&*value, index) {
        (Value::Object(_), _) | (Value::Array(_), Some(_)) => {}
        (_, Some(0)) => *value = Value::Array(Vec::new()),
        _ => *value = Value::Object(Object::new()),
    }
    match value {
        Value::Array(items) => {
            let index = index.unwrap_or_default().min(items.len());
            if index == items.len() {
                items.push(Value::Null);
            }
            &mut items[index]
        }
        object => &mut object[key],
    }
}

fn append(target: &mut Value, change: Value) {
    match (target, change) {
        (Value::String(text), Value::String(more)) => text.push_str(&more),
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (Value::Array(items), item) => items.push(item),
        (Value::Object(fields), Value::Object(more)) => {
            more.into_iter().for_each(|(key, value)| append(fields.entry(key).or_insert(Value::Null), value));
        }
        (target, change) => *target = change,
    }
}

fn merge(target: &mut Value, change: Value) {
    match (target, change) {
        (Value::Object(fields), Value::Object(more)) => {
            more.into_iter().for_each(|(key, value)| merge(fields.entry(key).or_insert(Value::Null), value));
        }
        (target, change) => *target = change,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn applied(props: &Value, action: &str, path: &str, change: Value) -> Value {
        let delta = json!({ "type": "x", "props": change, "delta_action": action, "delta_path": path });
        let mut props = props.as_object().cloned().unwrap();
        apply(&mut props, &serde_json::from_value(delta).unwrap());
        props.into()
    }

    #[test]
    fn each_action_does_what_a_client_would() {
        let table = json!({ "title": "T", "rows": [{ "name": "a" }], "meta": { "x": 1 } });
        let check = |action, path, change, pointer, expected: Value| {
            assert_eq!(applied(&table, action, path, change).pointer(pointer), Some(&expected), "{action} {path}");
        };
        check("append", "", json!({ "title": "ea" }), "/title", json!("Tea"));
        check("append", "rows", json!({ "rows": [1] }), "/rows", json!([{ "name": "a" }, 1]));
        check("append", "rows.0.name", json!({ "content": "b" }), "/rows/0/name", json!("ab"));
        check("merge", "props", json!({ "meta": { "y": 2 } }), "/meta", json!({ "x": 1, "y": 2 }));
        check("merge", "meta", json!({ "y": 2 }), "/meta", json!({ "x": 1, "y": 2 }));
        check("set", "props.rows.999999999", json!({ "value": 2 }), "/rows", json!([{ "name": "a" }, 2]));
        check("replace", "", json!({ "only": 1 }), "", json!({ "only": 1 }));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn appending_in_pieces_is_appending_at_once(pieces: Vec<String>, path in "(props)?|(props\\.)?content") {
            let appended = |props, piece: &String| applied(&props, "append", &path, json!({ "content": piece }));
            prop_assert_eq!(pieces.iter().fold(json!({ "content": "" }), appended), json!({ "content": pieces.concat() }));
        }

        #[test]
        fn a_set_is_read_back_and_leaves_the_rest(earlier in prop::collection::vec("[ab0](\\.[ab0]){0,3}", 0..6), path in "[ab0](\\.[ab0]){0,3}") {
            let set = |props: Value, path: &String, value| applied(&props, "set", path, json!({ "value": value }));
            let props = set(earlier.iter().fold(json!({ "kept": true }), |props, path| set(props, path, 1)), &path, 2);
            prop_assert_eq!(props.pointer(&format!("/{}", path.replace('.', "/"))), Some(&json!(2)));
            prop_assert_eq!(&props["kept"], &json!(true));
        }

        #[test]
        fn merging_twice_is_merging_once(path in "([ab]\\.){0,2}", key in "[c-e]", value: i32) {
            let once = applied(&json!({ "a": { "b": 1 } }), "merge", &path, json!({ &key: value }));
            prop_assert_eq!(applied(&once, "merge", &path, json!({ &key: value })), once);
        }
    }
}
