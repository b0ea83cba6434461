//! `Intl.Segmenter`.

use icu_segmenter::options::{SentenceBreakOptions, WordBreakOptions};
use icu_segmenter::{GraphemeClusterSegmenter, SentenceSegmenter, WordSegmenter};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::negotiate::Chosen;
use crate::service::{Output, Request, Service};

/// Words in scripts that have no spaces are found by a dictionary or a small model, and both are slow.
const MOST_UNSPACED: usize = 20_000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    granularity: Granularity,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Granularity {
    #[default]
    Grapheme,
    Word,
    Sentence,
}

pub struct Segmenter {
    chosen: Chosen,
    granularity: Granularity,
}

impl Segmenter {
    pub fn new(request: &Request) -> Result<Self> {
        let Options { granularity } = request.options()?;
        Ok(Self { chosen: Chosen::new(request, &[])?, granularity })
    }

    fn words(&self, text: &[u16]) -> Result<Vec<(usize, bool)>> {
        if text.iter().filter(|unit| is_unspaced(**unit)).count() > MOST_UNSPACED {
            let scripts = "Chinese, Japanese, Thai, Lao, Khmer or Burmese";
            return Err(Error::range(format!("words are found in at most {MOST_UNSPACED} characters of {scripts}")));
        }
        let mut options = WordBreakOptions::default();
        options.content_locale = Some(&self.chosen.locale.id);
        let segmenter = WordSegmenter::try_new_auto(options)?;
        let ends = segmenter.as_borrowed().segment_utf16(text).iter_with_word_type().skip(1);
        Ok(ends.map(|(end, kind)| (end, kind.is_word_like())).collect())
    }
}

impl Service for Segmenter {
    fn resolved(&self) -> Value {
        json!({ "locale": self.chosen.tag, "granularity": self.granularity })
    }

    /// Gives where each segment ends, in UTF-16 units. The end of a word, as against a space or a sign, is negative.
    fn apply(&self, input: &str) -> Result<Output> {
        let text: Vec<u16> = serde_json::from_str::<String>(input)?.encode_utf16().collect();
        Ok(Output::Value(match self.granularity {
            Granularity::Grapheme => GraphemeClusterSegmenter::new().segment_utf16(&text).skip(1).collect(),
            Granularity::Word => {
                let ends = self.words(&text)?.into_iter();
                ends.map(|(end, is_word)| if is_word { -(end as i64) } else { end as i64 }).collect()
            }
            Granularity::Sentence => {
                let mut options = SentenceBreakOptions::default();
                options.content_locale = Some(&self.chosen.locale.id);
                SentenceSegmenter::try_new(options)?.as_borrowed().segment_utf16(&text).skip(1).collect()
            }
        }))
    }
}

/// The last range is the first halves of the rarer Chinese characters.
fn is_unspaced(unit: u16) -> bool {
    matches!(unit, 0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x1aaf | 0x2e80..=0x9fff | 0xa9e0..=0xaadf | 0xf900..=0xfaff | 0xd840..=0xd8bf)
}
