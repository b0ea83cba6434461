//! Values on their way into a statement and out of a row.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use yao_types::Result;

use crate::fault::fault;

/// Postgres cannot hold NUL in text, so NUL is stored as this character and `0`, and this character as itself and `1`.
const ESCAPE: char = '\u{1}';

/// Postgres cannot index more than about 2,700 bytes, and an index here has up to three keys.
const LONGEST_KEY: usize = 256;

/// Even an absent value has a type, which Postgres needs to prepare the statement.
#[derive(Debug)]
pub enum Param<'a> {
    Integer(Option<i64>),
    Text(Option<Cow<'a, str>>),
    Bytes(&'a [u8]),
    Vector(&'a [f32]),
    Integers(&'a [i64]),
    Texts(Vec<Cow<'a, str>>),
}

/// Text of any length that goes into an index. Long text is replaced by its digest, so it cannot be read back.
pub struct Key<'a>(pub &'a str);

impl<'a> Key<'a> {
    pub fn stored(self) -> Cow<'a, str> {
        if self.0.len() <= LONGEST_KEY {
            return escape(self.0);
        }
        let digest: String = Sha256::digest(self.0).iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{ESCAPE}#{digest}").into()
    }
}

/// A value that is stored as JSON text.
pub struct Json<T>(pub T);

fn escape(text: &str) -> Cow<'_, str> {
    if text.contains('\0') || text.contains(ESCAPE) {
        text.replace(ESCAPE, "\u{1}1").replace('\0', "\u{1}0").into()
    } else {
        text.into()
    }
}

fn unescape(text: String) -> String {
    if text.contains(ESCAPE) { text.replace("\u{1}0", "\0").replace("\u{1}1", "\u{1}") } else { text }
}

macro_rules! into_param {
    ($($value:ident: $type:ty => $param:expr;)*) => {
        $(impl<'a> From<$type> for Param<'a> {
            fn from($value: $type) -> Self {
                $param
            }
        })*
    };
}

into_param! {
    number: i64 => Self::Integer(Some(number));
    number: Option<i64> => Self::Integer(number);
    count: usize => Self::Integer(Some(count.try_into().unwrap_or(i64::MAX)));
    flag: bool => Self::Integer(Some(flag.into()));
    text: &'a str => Self::Text(Some(escape(text)));
    text: &'a String => Self::Text(Some(escape(text)));
    text: Option<&'a str> => Self::Text(text.map(escape));
    text: &'a Option<String> => Self::Text(text.as_deref().map(escape));
    key: Key<'a> => Self::Text(Some(key.stored()));
    key: Option<Key<'a>> => Self::Text(key.map(Key::stored));
    keys: Vec<Key<'a>> => Self::Texts(keys.into_iter().map(Key::stored).collect());
    bytes: &'a [u8] => Self::Bytes(bytes);
    vector: &'a [f32] => Self::Vector(vector);
    numbers: &'a [i64] => Self::Integers(numbers);
}

impl<T: Serialize> From<Json<T>> for Param<'_> {
    fn from(json: Json<T>) -> Self {
        // JSON has no raw control characters, so there is nothing to escape.
        Self::Text(serde_json::to_string(&json.0).ok().map(Cow::Owned))
    }
}

impl<T: Serialize> From<Option<Json<T>>> for Param<'_> {
    fn from(json: Option<Json<T>>) -> Self {
        json.map_or(Self::Text(None), Self::from)
    }
}

#[derive(Debug)]
pub enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

/// One row of a result, read from left to right.
#[derive(Default)]
pub struct Record(std::vec::IntoIter<Cell>);

impl Record {
    pub fn new(cells: Vec<Cell>) -> Self {
        Self(cells.into_iter())
    }

    pub fn take<T: FromCell>(&mut self) -> Result<T> {
        self.0.next().and_then(T::from_cell).ok_or_else(|| {
            fault(format!("the store holds a value that cannot be read as {}", std::any::type_name::<T>()))
        })
    }

    pub fn json<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.take().map(|Json(value)| value)
    }
}

pub trait FromCell: Sized {
    fn from_cell(cell: Cell) -> Option<Self>;
}

macro_rules! from_cell {
    ($($type:ty: $cell:pat => $value:expr;)*) => {
        $(impl FromCell for $type {
            fn from_cell(cell: Cell) -> Option<Self> {
                if let $cell = cell { Some($value) } else { None }
            }
        })*
    };
}

from_cell! {
    i64: Cell::Integer(number) => number;
    bool: Cell::Integer(number) => number != 0;
    f64: Cell::Real(number) => number;
    String: Cell::Text(text) => unescape(text);
    Vec<u8>: Cell::Bytes(bytes) => bytes;
    // Text exactly as it is stored, to look up another row by it.
    Param<'_>: Cell::Text(text) => Param::Text(Some(text.into()));
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: Cell) -> Option<Self> {
        if let Cell::Null = cell { Some(None) } else { T::from_cell(cell).map(Some) }
    }
}

impl<T: DeserializeOwned> FromCell for Json<T> {
    fn from_cell(cell: Cell) -> Option<Self> {
        let text = Option::<String>::from_cell(cell)?;
        yao_types::json::parse_own(text.as_deref().unwrap_or("null")).ok().map(Json)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn escaping_removes_nul_and_loses_nothing(text in "[\\x00\\x0101#a]{0,12}") {
            let stored = super::escape(&text).into_owned();
            prop_assert!(!stored.contains('\0'));
            prop_assert_eq!(super::unescape(stored), text);
        }
    }
}
