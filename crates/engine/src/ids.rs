//! The forms of chat ids and trace ids.

use chrono::Datelike;

/// Sixteen characters that are hard to misread.
pub fn new_chat_id() -> String {
    const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZabcdefghijkmnpqrstuvwxyz";
    uuid::Uuid::new_v4()
        .as_bytes()
        .iter()
        .map(|byte| char::from(ALPHABET[usize::from(*byte) % ALPHABET.len()]))
        .collect()
}

/// Yao's form: the date, then twelve digits.
pub fn new_trace_id() -> String {
    let today = chrono::Utc::now().date_naive();
    format!("{:04}{:02}{:02}{:012}", today.year(), today.month(), today.day(), fastrand::u64(..1_000_000_000_000))
}
