//! What each operation does to one key, the same in every scope.

use serde_json::Value;
use yao_types::{Error, Result};

use super::MemoryOp;

/// What a key holds.
pub struct StoredValue {
    pub value: Value,
    pub expires_at: Option<i64>,
}

impl StoredValue {
    pub fn is_live(&self, now: i64) -> bool {
        self.expires_at.is_none_or(|end| end > now)
    }
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub now: i64,
    /// The scope's default, in milliseconds. `None` is for ever.
    pub lifetime: Option<i64>,
}

impl Clock {
    fn with_expiry(self, value: Value, ttl: Option<f64>) -> StoredValue {
        let lifetime = match ttl {
            Some(ttl) if ttl > 0.0 => Some(ttl.ceil() as i64),
            Some(ttl) if ttl < 0.0 => None,
            _ => self.lifetime,
        };
        StoredValue { value, expires_at: lifetime.map(|lifetime| self.now.saturating_add(lifetime)) }
    }
}

/// Applies `op` to what its key holds, and gives its answer. A failure changes nothing.
pub fn apply(op: MemoryOp, stored: &mut Option<StoredValue>, clock: Clock) -> Result<Value> {
    stored.take_if(|stored| !stored.is_live(clock.now));
    Ok(match op {
        MemoryOp::Get { .. } => stored.as_ref().map(|stored| stored.value.clone()).into(),
        MemoryOp::Has { .. } => stored.is_some().into(),
        MemoryOp::GetDel { .. } => stored.take().map(|stored| stored.value).into(),
        MemoryOp::Del { .. } => {
            *stored = None;
            Value::Null
        }
        MemoryOp::Set { value, ttl, .. } => {
            *stored = Some(clock.with_expiry(value, ttl));
            Value::Null
        }
        MemoryOp::Incr { by, .. } => {
            let counter = &mut stored.get_or_insert_with(|| clock.with_expiry(Value::Null, None)).value;
            let count = counter.as_i64().unwrap_or_else(|| counter.as_f64().unwrap_or(0.0) as i64);
            *counter = count.saturating_add(by).into();
            counter.clone()
        }
        op => match stored {
            Some(StoredValue { value: Value::Array(list), .. }) => apply_to_list(op, list)?,
            Some(_) => return Err(not_a_list(&op)),
            None => {
                let mut list = Vec::new();
                let answer = apply_to_list(op, &mut list)?;
                *stored = (!list.is_empty()).then(|| clock.with_expiry(list.into(), None));
                answer
            }
        },
    })
}

fn apply_to_list(op: MemoryOp, list: &mut Vec<Value>) -> Result<Value> {
    let count = |number: i64| usize::try_from(number).unwrap_or(0);
    let slice = |skip, limit| list.iter().skip(count(skip)).take(count(limit)).cloned().collect();
    match op {
        MemoryOp::ArrayAll { .. } => return Ok(list.as_slice().into()),
        MemoryOp::ArraySlice { skip, limit, .. } => return Ok(slice(skip, limit)),
        MemoryOp::ArrayPage { page, .. } if page < 1 => return Ok(slice(0, 0)),
        MemoryOp::ArrayPage { page, page_size, .. } => {
            return Ok(slice((page - 1).saturating_mul(page_size), page_size));
        }
        MemoryOp::ArrayGet { index, .. } => return Ok(item(list, index).cloned().into()),
        MemoryOp::ArraySet { key, index, value } => {
            let length = list.len();
            let outside =
                || Error::hook(format!("memory: the list `{key}` has no index {index}; its length is {length}"));
            *item(list, index).ok_or_else(outside)? = value;
            return Ok(Value::Null);
        }
        MemoryOp::Pop { position, .. } if position < 0 && !list.is_empty() => return Ok(list.remove(0)),
        MemoryOp::Pop { .. } => return Ok(list.pop().into()),
        MemoryOp::Push { values, .. } => list.extend(values),
        MemoryOp::Pull { value, .. } => list.retain(|item| *item != value),
        MemoryOp::PullAll { values, .. } => list.retain(|item| !values.contains(item)),
        MemoryOp::AddToSet { values, .. } => {
            for value in values {
                if !list.contains(&value) {
                    list.push(value);
                }
            }
        }
        _ => {}
    }
    Ok(list.len().into())
}

fn item(list: &mut [Value], index: i64) -> Option<&mut Value> {
    list.get_mut(usize::try_from(index).ok()?)
}

fn not_a_list(op: &MemoryOp) -> Error {
    let key = if let super::Target::Key(key) = op.target() { key } else { "" };
    Error::hook(format!("memory: `{key}` holds a value that is not a list"))
}

/// Whether `key` matches a pattern in which `*` stands for any text.
pub fn matches(pattern: &str, key: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == key };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = key.strip_prefix(start).and_then(|key| key.strip_suffix(end));
    between.and_then(|key| middle.split('*').try_fold(key, |key, part| Some(key.split_once(part)?.1))).is_some()
}
