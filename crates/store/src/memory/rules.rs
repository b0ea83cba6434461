//! What each operation does to one key, the same in every scope.

use std::ops::Range;

use serde_json::Value;
use yao_types::{Error, Result};

use super::MemoryOp;
use super::list::List;

/// What a key holds.
pub struct StoredValue {
    pub content: Content,
    pub expires_at: Option<i64>,
}

impl StoredValue {
    pub fn is_live(&self, now: i64) -> bool {
        self.expires_at.is_none_or(|end| end > now)
    }
}

pub enum Content {
    List(List),
    /// Never an array.
    Other(Value),
}

impl From<Value> for Content {
    fn from(value: Value) -> Self {
        if let Value::Array(items) = value { Self::List(items.into()) } else { Self::Other(value) }
    }
}

impl Content {
    pub fn to_value(&self) -> Value {
        match self {
            Self::List(list) => list.items().iter().cloned().collect(),
            Self::Other(value) => value.clone(),
        }
    }

    pub fn into_value(self) -> Value {
        match self {
            Self::List(list) => Value::Array(list.into_items()),
            Self::Other(value) => value,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub now: i64,
    /// The scope's default, in milliseconds. `None` is for ever.
    pub lifetime: Option<i64>,
}

impl Clock {
    fn with_expiry(self, content: Content, ttl: Option<f64>) -> StoredValue {
        let lifetime = match ttl {
            Some(ttl) if ttl > 0.0 => Some(ttl.ceil() as i64),
            Some(ttl) if ttl < 0.0 => None,
            _ => self.lifetime,
        };
        StoredValue { content, expires_at: lifetime.map(|lifetime| self.now.saturating_add(lifetime)) }
    }
}

/// Applies `op` to what its key holds, and gives its answer. A failure changes nothing.
pub fn apply(op: MemoryOp, stored: &mut Option<StoredValue>, clock: Clock) -> Result<Value> {
    stored.take_if(|stored| !stored.is_live(clock.now));
    Ok(match op {
        MemoryOp::Get { .. } => stored.as_ref().map(|stored| stored.content.to_value()).into(),
        MemoryOp::Has { .. } => stored.is_some().into(),
        MemoryOp::GetDel { .. } => stored.take().map(|stored| stored.content.into_value()).into(),
        MemoryOp::Del { .. } => {
            *stored = None;
            Value::Null
        }
        MemoryOp::Set { value, ttl, .. } => {
            *stored = Some(clock.with_expiry(value.into(), ttl));
            Value::Null
        }
        MemoryOp::Incr { by, .. } => {
            let content = &mut stored.get_or_insert_with(|| clock.with_expiry(Value::Null.into(), None)).content;
            let count = match content {
                Content::Other(value) => value.as_i64().unwrap_or_else(|| value.as_f64().unwrap_or(0.0) as i64),
                Content::List(_) => 0,
            };
            *content = Content::Other(count.saturating_add(by).into());
            content.to_value()
        }
        op => match stored {
            Some(StoredValue { content: Content::List(list), .. }) => apply_to_list(op, list)?,
            Some(_) => return Err(not_a_list(&op)),
            None => {
                let mut list = List::default();
                let answer = apply_to_list(op, &mut list)?;
                *stored = (!list.items().is_empty()).then(|| clock.with_expiry(Content::List(list), None));
                answer
            }
        },
    })
}

fn apply_to_list(op: MemoryOp, list: &mut List) -> Result<Value> {
    let length = list.items().len();
    match op {
        MemoryOp::ArrayLen { .. } => {}
        MemoryOp::Push { values, .. } => values.into_iter().for_each(|value| list.push(value)),
        MemoryOp::AddToSet { values, .. } => values.into_iter().for_each(|value| list.push_if_new(value)),
        MemoryOp::Pull { value, .. } => list.remove_all(&[value]),
        MemoryOp::PullAll { values, .. } => list.remove_all(&values),
        MemoryOp::Pop { position, .. } => return Ok(list.pop(position < 0).into()),
        MemoryOp::ArraySet { key, index, value } => {
            list.replace(index_to_set(&key, index, length)?, value);
            return Ok(Value::Null);
        }
        MemoryOp::ArrayGet { .. } => return Ok(list.items().range(span(&op, length)).next().cloned().into()),
        op => return Ok(list.items().range(span(&op, length)).cloned().collect()),
    }
    Ok(list.items().len().into())
}

/// The indexes of the items that a read gives.
pub fn span(op: &MemoryOp, length: usize) -> Range<usize> {
    let (skip, limit) = match *op {
        MemoryOp::ArrayGet { index, .. } => (index, i64::from(index >= 0)),
        MemoryOp::ArraySlice { skip, limit, .. } => (skip, limit),
        MemoryOp::ArrayPage { page, .. } if page < 1 => (0, 0),
        MemoryOp::ArrayPage { page, page_size, .. } => ((page - 1).saturating_mul(page_size), page_size),
        _ => (0, i64::MAX),
    };
    let count = |number: i64| usize::try_from(number).unwrap_or(0).min(length);
    count(skip)..(count(skip) + count(limit)).min(length)
}

pub fn index_to_set(key: &str, index: i64, length: usize) -> Result<usize> {
    let outside = || Error::hook(format!("memory: the list `{key}` has no index {index}; its length is {length}"));
    usize::try_from(index).ok().filter(|index| *index < length).ok_or_else(outside)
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
