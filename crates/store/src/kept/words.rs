//! A status as a column holds it: the word that clients read.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use yao_types::Result;

use crate::fault::fault;
use crate::sql::Record;

pub fn word(status: impl Serialize) -> String {
    json!(status).as_str().unwrap_or_default().to_owned()
}

pub fn take_word<T: DeserializeOwned>(record: &mut Record) -> Result<T> {
    serde_json::from_value(record.take::<String>()?.into()).map_err(|error| fault(error.to_string()))
}
