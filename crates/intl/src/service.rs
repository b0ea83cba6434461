//! What all of `Intl`'s constructors have in common.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::parts::Parts;

pub trait Service {
    fn resolved(&self) -> Value;

    /// `input` is JSON, of a shape that each service chooses.
    fn apply(&self, input: &str) -> Result<Output>;

    fn compare(&self, _left: &str, _right: &str) -> Result<Ordering> {
        Err(Error::Type("only a Collator compares".into()))
    }
}

pub enum Output {
    Text(Parts),
    Value(Value),
}

/// A constructor's arguments.
pub struct Request {
    pub locales: Vec<String>,
    pub options: Value,
}

impl Request {
    /// Those of the options that `T` has fields for.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T> {
        serde_path_to_error::deserialize(&self.options).map_err(|error| {
            let cause = error.inner().to_string().replace("unknown variant", "got");
            Error::range(format!("invalid option {}: {cause}", error.path()))
        })
    }
}

/// A whole number option, if it is given.
pub fn within(name: &str, value: Option<i16>, least: i16, most: i16) -> Result<Option<i16>> {
    match value {
        Some(value) if !(least..=most).contains(&value) => {
            Err(Error::range(format!("{name} must be from {least} to {most}, not {value}")))
        }
        value => Ok(value),
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Width {
    #[default]
    Long,
    Short,
    Narrow,
}

impl Display for Width {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
