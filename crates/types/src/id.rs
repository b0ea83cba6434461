//! Ids.

/// A short string that needs no allocation: `M1`, `C12`, `text`.
pub type Id = compact_str::CompactString;

pub fn new_uuid() -> String {
    uuid::Uuid::new_v4().hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()).to_owned()
}
