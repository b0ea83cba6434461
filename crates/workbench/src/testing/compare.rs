//! Comparing JSON by its structure, and finding JSON in a model's text.

use std::borrow::Cow;

use regex::Regex;
use serde_json::Value;
use yao_engine::extract_json;

use crate::as_text;

/// Key order does not matter, and 1 is 1.0.
pub fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) if left.is_f64() || right.is_f64() => {
            left.as_f64() == right.as_f64()
        }
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, left)| right.get(key).is_some_and(|right| same(left, right)))
        }
        _ => left == right,
    }
}

/// Whether `actual` has all that `wanted` has, at any depth. A string `regex:<pattern>` matches by pattern.
pub fn includes(actual: &Value, wanted: &Value) -> Result<bool, regex::Error> {
    let all = |pairs: Vec<(Option<&Value>, &Value)>| {
        let each = |(actual, wanted): (Option<&Value>, _)| actual.map_or(Ok(false), |actual| includes(actual, wanted));
        pairs.into_iter().map(each).find(|held| *held != Ok(true)).unwrap_or(Ok(true))
    };
    if let Some(pattern) = wanted.as_str().and_then(|text| text.strip_prefix("regex:")) {
        return Ok(Regex::new(pattern)?.is_match(&as_text(actual)));
    }
    match (actual, wanted) {
        (Value::Object(actual), Value::Object(wanted)) => {
            all(wanted.iter().map(|(key, value)| (actual.get(key), value)).collect())
        }
        (Value::Array(actual), Value::Array(wanted)) if actual.len() == wanted.len() => {
            all(actual.iter().map(Some).zip(wanted).collect())
        }
        _ => Ok(same(actual, wanted)),
    }
}

/// The JSON that a string is or holds, bare or in a code fence. Anything else stays as it is.
pub fn json_in(value: &Value) -> Cow<'_, Value> {
    let found = value.as_str().and_then(|text| serde_json::from_str(text).ok().or_else(|| extract_json(text)));
    found.map_or(Cow::Borrowed(value), Cow::Owned)
}

/// The value at a path such as `$.a.b[0]`, or null.
pub fn at_path<'a>(value: &'a Value, path: &str) -> &'a Value {
    let path = path.strip_prefix('$').filter(|rest| rest.is_empty() || rest.starts_with(['.', '['])).unwrap_or(path);
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    steps.fold(value, |value, step| match step.parse::<usize>() {
        Ok(index) if value.is_array() => &value[index],
        _ => &value[step],
    })
}

pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn equality_is_by_structure() {
        assert!(same(&json!({ "a": [1], "b": 2.0 }), &json!({ "b": 2, "a": [1.0] })));
        assert!(!same(&json!({ "a": 1 }), &json!({ "a": 1, "b": null })));
        assert!(!same(&json!(9_007_199_254_740_993_u64), &json!(9_007_199_254_740_992_u64)));
    }

    #[test]
    fn inclusion_goes_to_any_depth() {
        let actual = json!({ "order": { "id": "A-17", "items": [{ "n": 1, "tea": "green" }] }, "ok": true });
        assert_eq!(includes(&actual, &json!({ "order": { "id": "regex:^A-\\d+$", "items": [{ "n": 1 }] } })), Ok(true));
        assert_eq!(includes(&actual, &json!({ "order": { "items": [] } })), Ok(false));
        assert_eq!(includes(&actual, &json!({ "missing": null })), Ok(false));
        assert!(includes(&actual, &json!({ "ok": "regex:(" })).is_err());
    }

    #[test]
    fn json_is_found_in_prose_and_fences() {
        for text in [r#"{"a":[5]}"#, "See [1]:\n```json\n{\"a\": [5]}\n```", r#"It is {so} {"a":[5]}, I think"#] {
            assert_eq!(at_path(&json_in(&text.into()), "$.a[0]"), 5, "{text}");
        }
        assert_eq!(at_path(&json!({ "$ref": [1] }), "$ref[0]"), 1);
        assert_eq!(at_path(&json!({ "a": 1 }), "a.b[3]"), &Value::Null);
    }
}
