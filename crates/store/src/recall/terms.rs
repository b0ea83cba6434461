//! The terms under which a memory is indexed, and for which a query looks.
//!
//! These rules are part of the store's format: an entry is taken out of the index by working out its terms again.

use serde_json::Value;
use sha2::{Digest, Sha256};
use yao_text::words::{self, fold};
use yao_types::Object;

use super::entry::text_field;

/// What the index holds of one entry.
pub struct Terms {
    /// With repeats.
    pub all: Vec<String>,
    /// It is only compared with those of the dataset's other entries, and counts up to 255.
    pub length: usize,
}

/// Works out an entry's terms from its payload.
pub type TermsOf = fn(&Object) -> Terms;

pub fn of_memory(payload: &Object) -> Terms {
    let words = words::of_text(&fold(text_field(payload, "text")));
    Terms { length: words.len(), all: [words, of_fields(payload)].concat() }
}

/// The distinct words of a query.
pub fn of_query(text: &str) -> Vec<String> {
    let mut words = words::of_query(&fold(text));
    words.sort_unstable();
    words.dedup();
    words
}

/// One term for each field of a payload or a filter, equal for equal values and never equal to a word.
pub fn of_fields(fields: &Object) -> Vec<String> {
    let term = |(name, value): (&String, &Value)| {
        let mut field = serde_json::json!([name, value]);
        field.sort_all_objects();
        let digest = Sha256::digest(field.to_string());
        format!("={:x}", digest.iter().take(16).fold(0_u128, |number, byte| number << 8 | u128::from(*byte)))
    };
    fields.iter().map(term).collect()
}
