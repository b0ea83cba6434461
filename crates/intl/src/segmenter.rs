//! `Intl.Segmenter`.

use icu_segmenter::options::{SentenceBreakOptions, WordBreakOptions};
use icu_segmenter::{GraphemeClusterSegmenter, SentenceSegmenter, WordSegmenter};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Result;
use crate::negotiate::Chosen;
use crate::service::{Output, Request, Service};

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
        let mut options = WordBreakOptions::default();
        options.content_locale = Some(&self.chosen.locale.id);
        // The dictionaries for scripts that have no spaces would add 3 MB to the binary.
        let segmenter = WordSegmenter::try_new_for_non_complex_scripts(options)?;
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
