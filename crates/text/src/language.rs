//! The stems by which a language's words are matched, and the words that say nothing of a topic.

use frostem::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use yao_types::unknown_name;

use crate::words::{self, fold};

/// These are matched by their characters, and the words in Latin letters among them are most often English.
const UNSPACED: [(&str, &str); 4] = [("chinese", "zh"), ("japanese", "ja"), ("korean", "ko"), ("thai", "th")];
const NO_STEMMING: &str = "none";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Language(Option<Algorithm>);

impl Default for Language {
    fn default() -> Self {
        Self(Some(Algorithm::English))
    }
}

impl Language {
    /// From its name in English or its code, as in `German`, `de` or `de-AT`.
    pub fn named(written: &str) -> Result<Self, String> {
        let tag = written.trim().to_lowercase();
        match tag.split(['-', '_']).next().unwrap_or_default() {
            NO_STEMMING => Ok(Self(None)),
            name if UNSPACED.iter().any(|(long, code)| [*long, *code].contains(&name)) => Ok(Self::default()),
            name => Algorithm::from_name(name).map(|algorithm| Self(Some(algorithm))).map_err(|_| {
                let stemmed = Algorithm::all().iter().map(|algorithm| algorithm.name());
                unknown_name("language", written, stemmed.chain(UNSPACED.map(|(name, _)| name)).chain([NO_STEMMING]))
            }),
        }
    }

    pub fn name(self) -> &'static str {
        self.0.map_or(NO_STEMMING, Algorithm::name)
    }

    /// The stem of each word of a text, with repeats.
    pub fn terms(self, text: &str) -> Vec<String> {
        self.stems(&words::of_text(&lower_case(text)))
    }

    /// The distinct stems of a query, without its stop words unless it has no others.
    pub fn query_terms(self, query: &str) -> Vec<String> {
        let (stop_words, mut words) = (self.stop_words(), words::of_query(&lower_case(query)));
        let is_telling = |word: &String| !stop_words.contains(&word.as_str());
        if words.iter().any(is_telling) {
            words.retain(is_telling);
        }
        let mut stems = self.stems(&words);
        stems.sort_unstable();
        stems.dedup();
        stems
    }

    fn stems(self, words: &[String]) -> Vec<String> {
        let stem = |word: &String| match self.0 {
            None => fold(word),
            // Its rules know no accents, so `résumé` would keep the ending that `resume` loses.
            Some(Algorithm::English) => Stemmer::new(Algorithm::English).stem(&fold(word)).into_owned(),
            Some(algorithm) => fold(&Stemmer::new(algorithm).stem(word)),
        };
        words.iter().map(stem).filter(|stem| !stem.is_empty()).collect()
    }

    fn stop_words(self) -> &'static [&'static str] {
        let is_own = |code: &&&str| Algorithm::from_name(code).is_ok_and(|algorithm| Some(algorithm) == self.0);
        stop_words::available_languages().iter().find(is_own).and_then(stop_words::lookup).unwrap_or_default()
    }
}

/// With its accents, which stemmers read, and without the soft hyphens that would cut a word in two.
fn lower_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkc().filter(|letter| *letter != '\u{ad}').flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_a_word_share_a_term() {
        for (language, query, text) in [
            ("english", "How do I exchange it?", "Exchanged"),
            ("english", "resumes", "Résumé"),
            ("de-AT", "Wo ist das Haus?", "Häu\u{ad}ser"),
            ("French", "échanger", "e\u{301}changées"),
            ("ru", "книга", "Книгами"),
            ("none", "CAFE", "café"),
        ] {
            let language = Language::named(language).unwrap();
            assert_eq!(language.query_terms(query), language.terms(text), "{query}");
        }
    }

    #[test]
    fn a_query_of_stop_words_alone_keeps_them() {
        assert_eq!(Language::default().query_terms("To be or not to be"), ["be", "not", "or", "to"]);
    }
}
