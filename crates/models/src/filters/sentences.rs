//! Cuts a stream of text into sentences and lines. It never looks ahead, so a sentence need not wait for the next.

use std::mem::take;

const LONGEST_SENTENCE: usize = 4 << 10;

/// Each ends a sentence at once: scripts that use these put no space after them, or use them for nothing else.
const ENDS: [char; 9] = ['\n', '。', '！', '？', '｡', '।', '؟', '۔', '።'];
/// Each ends a sentence if white space follows, perhaps after some of [`CLOSERS`].
const STOPS: [char; 4] = ['.', '!', '?', '…'];
const CLOSERS: [char; 9] = ['"', '\'', ')', ']', '*', '_', '”', '’', '»'];

#[derive(Default)]
pub struct Sentences {
    unfinished: String,
    is_after_stop: bool,
}

impl Sentences {
    pub fn push(&mut self, text: &str, mut whole: impl FnMut(String)) {
        for character in text.chars() {
            if self.unfinished.len() + character.len_utf8() > LONGEST_SENTENCE {
                let words = self.unfinished.trim_end_matches(|character: char| !character.is_whitespace()).len();
                let rest = self.unfinished.split_off(if words == 0 { self.unfinished.len() } else { words });
                whole(std::mem::replace(&mut self.unfinished, rest));
            }
            self.unfinished.push(character);
            if ENDS.contains(&character) || (self.is_after_stop && character.is_whitespace()) {
                whole(take(&mut self.unfinished));
            }
            self.is_after_stop = STOPS.contains(&character) || (self.is_after_stop && CLOSERS.contains(&character));
        }
    }

    pub fn finish(&mut self) -> Option<String> {
        Some(take(self).unfinished).filter(|rest| !rest.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str, piece_size: usize) -> Vec<String> {
        let (mut sentences, mut all) = (Sentences::default(), Vec::new());
        for piece in text.chars().collect::<Vec<_>>().chunks(piece_size) {
            sentences.push(&String::from_iter(piece), |sentence| all.push(sentence));
        }
        all.into_iter().chain(sentences.finish()).collect()
    }

    #[test]
    fn any_split_gives_the_same_sentences() {
        let expected =
            ["It is 3.5 kg. ", "See a.example/x?y=1, \"now!\" ", "a list:\n", "\n", "你好。", "再见！", "Bye"];
        for piece_size in 1..60 {
            assert_eq!(cut(&expected.concat(), piece_size), expected);
        }
    }

    #[test]
    fn a_long_one_is_cut_between_words_if_it_has_any() {
        for (word, ending) in [("word ", " "), ("字", "字")] {
            let text = word.repeat(5000);
            let pieces = cut(&text, 7);
            assert!(pieces.iter().all(|piece| piece.len() <= LONGEST_SENTENCE && piece.ends_with(ending)));
            assert_eq!(pieces.concat(), text);
        }
    }
}
