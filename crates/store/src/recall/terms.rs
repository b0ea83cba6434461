//! The terms under which an entry is indexed, and for which a query looks.
//!
//! These rules are part of the store's format: an entry is taken out of the index by working out its terms again, and
//! chats keep their folded titles. A change here needs a migration that rebuilds both.

use serde_json::Value;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use yao_types::Object;

/// Longer words are told apart by their beginnings.
const LONGEST_WORD: usize = 48;

/// Drops case and accents, so that `Café` and `cafe` are one word.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            // Accents, the optional vowel marks of Hebrew and Arabic, and the selectors that follow emoji.
            '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}' | '\u{64b}'..='\u{65f}' | '\u{fe00}'..='\u{fe0f}' => {}
            // Unicode does not take these apart.
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
    folded.nfc().collect()
}

/// The words of an entry's text, with repeats.
pub fn of_entry(text: &str) -> Vec<String> {
    words(text, |_| true)
}

/// The distinct words of a query. Two Chinese characters alone are one word, and its halves would match too much.
pub fn of_query(text: &str) -> Vec<String> {
    let mut words = words(text, |length| length != 2);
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

/// Where a script does not mark the ends of words, each pair of neighbours counts as one, and so does each character
/// of a run whose length passes `singles`.
fn words(text: &str, singles: impl Fn(usize) -> bool) -> Vec<String> {
    let letters: Vec<char> = fold(text).chars().collect();
    let mut words = Vec::new();
    for run in letters.chunk_by(|left, right| kind(*left) == kind(*right)) {
        match run.first().and_then(|first| kind(*first)) {
            Some(Script::Spaced) => words.push(run.iter().take(LONGEST_WORD).collect()),
            Some(Script::Unspaced) => {
                words.extend(run.windows(2).map(String::from_iter));
                words.extend(run.iter().filter(|_| singles(run.len())).map(char::to_string));
            }
            None => {}
        }
    }
    words
}

#[derive(PartialEq)]
enum Script {
    Spaced,
    Unspaced,
}

fn kind(letter: char) -> Option<Script> {
    if !letter.is_alphanumeric() && !is_combining_mark(letter) {
        return None;
    }
    Some(match u32::from(letter) {
        // Thai, Lao, Burmese and Khmer.
        0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x17ff => Script::Unspaced,
        // Chinese and Japanese, and Korean, whose endings join the word.
        0x3000..=0x9fff | 0xac00..=0xd7af | 0x20000..=0x3ffff => Script::Unspaced,
        _ => Script::Spaced,
    })
}
