//! Keeps the digits of numbers that a script, or a [`Value`], would round.
//!
//! A script rounds past 53 bits, and a `Value` past 64 bits or 17 digits. A number that no `Value` can hold travels in
//! one as a marked string, which [`unmark`] makes a number again in the JSON text.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::json::well_formed;
use crate::new_uuid;

/// A float holds every number that has no more digits than this.
const EXACT_DIGITS: usize = 15;
const FIRST_INEXACT_INTEGER: f64 = (1u64 << 53) as f64;
/// Of a list's items, for each item of its copy. It keeps a long list from costing quadratic time.
const NEIGHBOURS_COMPARED: usize = 256;

/// It never leaves the process, so no text can pass for a marked number.
static MARK: LazyLock<String> = LazyLock::new(new_uuid);

/// Gives each number in `copy` that is a rounded one of `original` its digits back.
///
/// A number is matched by its place. One that has moved is matched by its value, unless several round to that.
pub fn restore(original: &Value, copy: &mut Value) {
    let mut by_value = HashMap::new();
    index(original, &mut by_value);
    if !by_value.is_empty() {
        restore_at(Some(original), copy, &by_value);
    }
}

/// Like [`restore`], from the JSON text that `copy` came from. What comes of it must pass [`unmark`].
pub fn restore_marked(json: &str, copy: &mut Value) {
    let is_long = |run: &str| run.len() > EXACT_DIGITS;
    if json.split(|letter: char| !letter.is_ascii_digit() && letter != '.').any(is_long)
        && let Some(original) = parse_marked(json)
    {
        restore(&original, copy);
    }
}

/// JSON text with each marked string as the number that it stands for.
pub fn unmark(json: &str) -> Cow<'_, str> {
    let opening = format!("\"{}", *MARK);
    let Some((start, rest)) = json.split_once(&opening) else { return json.into() };
    rest.split(&opening).fold(start.to_owned(), |text, piece| text + &piece.replacen('"', "", 1)).into()
}

fn parse_marked(json: &str) -> Option<Value> {
    let json = well_formed(json);
    let mut value = serde_json::from_str(&json).ok()?;
    mark(&mut value, json.trim());
    Some(value)
}

fn mark(value: &mut Value, written: &str) {
    match value {
        Value::Number(number) if number.is_f64() && written.matches(char::is_numeric).count() > EXACT_DIGITS => {
            *value = format!("{}{written}", *MARK).into();
        }
        // A list or an object that was sent as text may have been parsed in the copy.
        Value::String(text) if text.trim_start().starts_with(['[', '{']) => {
            if let Some(parsed) = parse_marked(text) {
                *value = parsed;
            }
        }
        Value::Array(items) => {
            let written: Vec<&RawValue> = serde_json::from_str(written).unwrap_or_default();
            items.iter_mut().zip(written).for_each(|(item, written)| mark(item, written.get()));
        }
        Value::Object(fields) => {
            for (key, written) in serde_json::from_str::<HashMap<String, &RawValue>>(written).unwrap_or_default() {
                fields.get_mut(&key).into_iter().for_each(|field| mark(field, written.get()));
            }
        }
        _ => {}
    }
}

/// The number as a script has it.
fn rounded(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.strip_prefix(&*MARK)?.parse().ok())
}

fn is_long(value: &Value) -> bool {
    rounded(value).is_some_and(|float| value.is_string() || float.abs() >= FIRST_INEXACT_INTEGER)
}

/// The long numbers by the bits of their rounded value. `None` where different ones share it.
type ByValue<'a> = HashMap<u64, Option<&'a Value>>;

fn index<'a>(value: &'a Value, by_value: &mut ByValue<'a>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| index(item, by_value)),
        Value::Object(fields) => fields.values().for_each(|field| index(field, by_value)),
        _ => {
            if let Some(float) = rounded(value).filter(|_| is_long(value)) {
                let only = by_value.entry(float.to_bits()).or_insert(Some(value));
                *only = only.filter(|only| *only == value);
            }
        }
    }
}

fn restore_at(original: Option<&Value>, copy: &mut Value, by_value: &ByValue<'_>) {
    match copy {
        Value::Object(fields) => {
            for (key, field) in fields {
                restore_at(original.and_then(|original| original.get(key)), field, by_value);
            }
        }
        Value::Array(items) => {
            let sources = sources(original.and_then(Value::as_array).map_or(&[], Vec::as_slice), items);
            items.iter_mut().zip(sources).for_each(|(item, source)| restore_at(source, item, by_value));
        }
        Value::Number(number) => {
            let in_place = original.filter(|original| rounded(original) == number.as_f64());
            let exact = in_place.or_else(|| *by_value.get(&number.as_f64()?.to_bits())?);
            if let Some(exact) = exact.filter(|exact| is_long(exact)) {
                copy.clone_from(exact);
            }
        }
        _ => {}
    }
}

/// The item that each copy came from, in a list that may have been edited, filtered, sorted or added to.
fn sources<'a>(originals: &'a [Value], copies: &[Value]) -> Vec<Option<&'a Value>> {
    let mut unused: Vec<_> = originals.iter().filter(|original| shares_long_number(original, original)).collect();
    let most_alike: Vec<_> = (0..copies.len()).map(|at| take_most_alike(&mut unused, &copies[at..])).collect();

    let is_exact = |(source, copy): (&Option<&Value>, _)| source.is_none_or(|source| differences(source, copy) == 0);
    let is_only_reordered = unused.is_empty() && most_alike.iter().zip(copies).all(is_exact);
    let is_in_place = |(original, copy)| shares_long_number(original, copy) || !shares_long_number(original, original);
    if originals.len() == copies.len() && !is_only_reordered && originals.iter().zip(copies).all(is_in_place) {
        return originals.iter().map(Some).collect();
    }
    most_alike
}

/// The source of the first of `copies`. Of equals, it is the first, unless some were dropped: nothing says which.
fn take_most_alike<'a>(unused: &mut Vec<&'a Value>, copies: &[Value]) -> Option<&'a Value> {
    let distance =
        |original: &Value, copy: &Value| shares_long_number(original, copy).then(|| differences(original, copy));
    let (copy, near) = (copies.first()?, || unused.iter().take(NEIGHBOURS_COMPARED));
    let (least, at) = near().enumerate().filter_map(|(at, original)| Some((distance(original, copy)?, at))).min()?;
    let equals: Vec<_> = near().filter(|original| distance(original, copy) == Some(least)).collect();
    let claimants = copies.iter().filter(|copy| distance(unused[at], copy).is_some_and(|distance| distance <= least));
    let is_certain =
        equals.iter().all(|equal| **equal == unused[at]) || claimants.take(equals.len()).count() == equals.len();
    is_certain.then(|| unused.remove(at))
}

/// How many values of `original` are not in their place in `copy`, as a script sees them.
fn differences(original: &Value, copy: &Value) -> usize {
    match original {
        Value::Object(fields) => fields.iter().map(|(key, field)| differences(field, &copy[key])).sum(),
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| differences(item, &copy[at])).sum(),
        _ => usize::from(original != copy && rounded(original).is_none_or(|float| rounded(copy) != Some(float))),
    }
}

fn shares_long_number(original: &Value, copy: &Value) -> bool {
    match original {
        Value::Object(fields) => fields.iter().any(|(key, field)| shares_long_number(field, &copy[key])),
        Value::Array(items) => {
            let copies = copy.as_array().map_or(&[][..], Vec::as_slice);
            items.iter().any(|item| copies.iter().any(|copy| shares_long_number(item, copy)))
        }
        _ => is_long(original) && rounded(original) == rounded(copy),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn through_a_script(value: &Value) -> Value {
        match value {
            Value::Number(number) => json!(number.as_f64()),
            Value::Array(items) => items.iter().map(through_a_script).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), through_a_script(field))).collect(),
            other => other.clone(),
        }
    }

    #[test]
    fn of_numbers_that_round_alike_none_is_taken_for_another() {
        let (one, other) = (1234567890123456789_u64, 1234567890123456790_u64);
        let restored = |original: Value, copy: Value| {
            let mut copy = through_a_script(&copy);
            restore(&original, &mut copy);
            copy
        };
        assert_eq!(restored(json!([one, other]), json!([other])), json!([other as f64]));
        assert_eq!(restored(json!([one, other]), json!([0.5, one, other])), json!([0.5, one, other]));
        let edited = json!([[one, "b"], [other, "c"]]);
        assert_eq!(restored(json!([[one, "a"], [other, "b"]]), edited.clone()), edited);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn rows_that_a_script_filters_and_reverses_keep_their_digits(
            rows in prop::collection::vec(("-?(1234567890123456|[1-9][0-9]{15,30})[0-9]{3}(\\.[0-9]{1,20})?", any::<bool>()), 0..8),
        ) {
            let written = |(at, (id, _)): (usize, &(String, bool))| format!(r#"{{"id":{id},"name":"{at}"}}"#);
            let list = |rows: Vec<String>| format!("[{}]", rows.join(","));
            let json = list(rows.iter().enumerate().map(written).collect());
            let original: Value = serde_json::from_str(&json).unwrap();

            let kept = || rows.iter().enumerate().filter(|(_, (_, is_kept))| *is_kept).rev();
            let mut copy: Value = kept().map(|(at, _)| through_a_script(&original[at])).collect();
            restore(&original, &mut copy);
            restore_marked(&json, &mut copy);
            prop_assert_eq!(unmark(&copy.to_string()).into_owned(), list(kept().map(written).collect()));
        }
    }
}
