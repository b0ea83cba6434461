//! The digest by which a stored list finds an item. It is stored, so it can never change.

use serde_json::Value;
use sha2::{Digest, Sha256};

/// The same for two values of one list if they are equal as `Value`s are: the order of an object's keys does not count,
/// 1 differs from 1.0, and 0.0 equals -0.0.
pub fn digest(list: i64, value: &Value) -> String {
    let mut hash = Sha256::new_with_prefix(list.to_be_bytes());
    add(&mut hash, value);
    let half = hash.finalize().iter().take(16).fold(0, |half, byte| half << 8 | u128::from(*byte));
    format!("{half:032x}")
}

fn add(hash: &mut Sha256, value: &Value) {
    match value {
        Value::Null => add_head(hash, b'n', 0),
        Value::Bool(flag) => add_head(hash, b'b', u64::from(*flag)),
        Value::Number(number) => match (number.as_u64(), number.as_i64()) {
            (Some(whole), _) => add_head(hash, b'+', whole),
            (None, Some(negative)) => add_head(hash, b'-', negative.unsigned_abs()),
            (None, None) => add_head(hash, b'f', number.as_f64().filter(|real| *real != 0.0).map_or(0, f64::to_bits)),
        },
        Value::String(text) => add_text(hash, text),
        Value::Array(items) => {
            add_head(hash, b'a', items.len() as u64);
            items.iter().for_each(|item| add(hash, item));
        }
        Value::Object(fields) => {
            add_head(hash, b'o', fields.len() as u64);
            let mut fields = Vec::from_iter(fields);
            fields.sort_unstable_by_key(|(name, _)| *name);
            for (name, field) in fields {
                add_text(hash, name);
                add(hash, field);
            }
        }
    }
}

fn add_text(hash: &mut Sha256, text: &str) {
    add_head(hash, b's', text.len() as u64);
    hash.update(text);
}

fn add_head(hash: &mut Sha256, kind: u8, number: u64) {
    hash.update([kind]);
    hash.update(number.to_be_bytes());
}
