//! `ctx.memory`: JSON values by key. The rules are in `rules`; `stored` and `local` are two places to keep the values.

mod counts;
mod digest;
mod list;
mod local;
mod rows;
mod rules;
mod stored;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use local::{LocalMemory, SavedMemory};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scope {
    User(String),
    Team(String),
    Chat { owner: String, chat_id: String },
}

/// A method of a scope. Changing a counter or a list keeps its expiry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "op")]
pub enum MemoryOp {
    Get {
        key: String,
    },
    /// `ttl` is in milliseconds. None or 0 is the scope's default, and a negative one is for ever.
    Set {
        key: String,
        #[serde(default)]
        value: Value,
        #[ts(optional)]
        ttl: Option<f64>,
    },
    Has {
        key: String,
    },
    /// A `*` in the key stands for any text.
    Del {
        key: String,
    },
    GetDel {
        key: String,
    },
    Keys,
    Len,
    Clear,
    Incr {
        key: String,
        by: i64,
    },
    /// This and the three other ways to add or remove values give the list's new length.
    Push {
        key: String,
        values: Vec<Value>,
    },
    /// Takes the last value, or with a negative `position` the first.
    Pop {
        key: String,
        position: i64,
    },
    Pull {
        key: String,
        #[serde(default)]
        value: Value,
    },
    PullAll {
        key: String,
        values: Vec<Value>,
    },
    AddToSet {
        key: String,
        values: Vec<Value>,
    },
    ArrayLen {
        key: String,
    },
    ArrayGet {
        key: String,
        index: i64,
    },
    ArraySet {
        key: String,
        index: i64,
        #[serde(default)]
        value: Value,
    },
    ArraySlice {
        key: String,
        skip: i64,
        limit: i64,
    },
    /// Pages count from 1.
    ArrayPage {
        key: String,
        page: i64,
        page_size: i64,
    },
    ArrayAll {
        key: String,
    },
}

/// What an operation works on.
pub enum Target<'a> {
    Key(&'a str),
    /// It lists or counts the keys.
    Keys,
    /// It removes every key.
    All,
    /// It removes the keys that match a pattern.
    Matching(&'a str),
}

impl MemoryOp {
    /// Whether the operation can change what is kept.
    pub fn writes(&self) -> bool {
        use MemoryOp::*;
        match self {
            Get { .. } | Has { .. } | Keys | Len => false,
            ArrayLen { .. } | ArrayGet { .. } | ArraySlice { .. } | ArrayPage { .. } | ArrayAll { .. } => false,
            Set { .. } | Del { .. } | GetDel { .. } | Clear | Incr { .. } => true,
            Push { .. } | Pop { .. } | Pull { .. } | PullAll { .. } | AddToSet { .. } | ArraySet { .. } => true,
        }
    }

    pub fn target(&self) -> Target<'_> {
        use MemoryOp::*;
        match self {
            Keys | Len => Target::Keys,
            Clear => Target::All,
            Del { key } if key.contains('*') => Target::Matching(key),
            Get { key } | Set { key, .. } | Has { key } | Del { key } | GetDel { key } | Incr { key, .. } => {
                Target::Key(key)
            }
            Push { key, .. } | Pop { key, .. } | Pull { key, .. } | PullAll { key, .. } | AddToSet { key, .. } => {
                Target::Key(key)
            }
            ArrayLen { key } | ArrayAll { key } | ArrayGet { key, .. } | ArraySet { key, .. } => Target::Key(key),
            ArraySlice { key, .. } | ArrayPage { key, .. } => Target::Key(key),
        }
    }

    /// Whether it fails on a value that is no list.
    fn is_for_lists(&self) -> bool {
        use MemoryOp::*;
        match self {
            Get { .. } | Set { .. } | Has { .. } | Del { .. } | GetDel { .. } | Incr { .. } => false,
            Keys | Len | Clear => false,
            ArrayLen { .. } | ArrayGet { .. } | ArraySlice { .. } | ArrayPage { .. } | ArrayAll { .. } => true,
            Push { .. } | Pop { .. } | Pull { .. } | PullAll { .. } | AddToSet { .. } | ArraySet { .. } => true,
        }
    }

    /// The answer of an operation whose target is [`Target::Keys`].
    fn report(&self, keys: Vec<String>) -> Value {
        if *self == Self::Len { keys.len().into() } else { keys.into() }
    }
}
