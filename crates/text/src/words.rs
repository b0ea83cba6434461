//! Where words begin and end, and which spellings count as one.
//!
//! These rules are part of the store's format: a memory is taken out of the index by working out its words again, and
//! chats keep their folded titles. A change here needs a migration that rebuilds both.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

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

/// The words of a text that is to be found, with repeats.
pub fn of_text(text: &str) -> Vec<String> {
    split(text, |_| true)
}

/// The words of a query. Two Chinese characters alone are one word, and its halves would match too much.
pub fn of_query(text: &str) -> Vec<String> {
    split(text, |length| length != 2)
}

/// Where a script does not mark the ends of words, each pair of neighbours counts as one, and so does each character
/// of a run whose length passes `singles`.
fn split(text: &str, singles: impl Fn(usize) -> bool) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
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
