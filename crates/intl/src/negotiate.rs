//! Chooses a formatter's locale from those that were asked for.

use icu_locale::extensions::unicode::{Key, Value};
use icu_locale::{Locale, LocaleCanonicalizer, locale};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::service::Request;
use crate::table;

/// Far longer than any tag in use.
const LONGEST_TAG: usize = 256;

pub struct Chosen {
    /// As `resolvedOptions()` gives it.
    pub tag: String,
    /// With the keywords that hold, whether they came from the tag or from an option.
    pub locale: Locale,
}

/// Both matchers take the first locale that has data.
#[derive(Deserialize)]
enum Matcher {
    #[serde(rename = "lookup", alias = "best fit")]
    Lookup,
}

#[derive(Deserialize)]
struct Options {
    #[serde(rename = "localeMatcher")]
    _matcher: Option<Matcher>,
}

impl Chosen {
    /// `keywords` are the `-u-` keys that matter to the formatter, each with the option that overrides it.
    pub fn new(request: &Request, keywords: &[(Key, Option<&str>)]) -> Result<Self> {
        request.options::<Options>()?;
        let asked = parse_all(&request.locales)?.into_iter().find(table::is_known).unwrap_or(locale!("en-US"));
        let mut locale = Locale::from(asked.id);
        let mut reported = locale.clone();
        for &(key, option) in keywords {
            let in_tag = asked.extensions.unicode.keywords.get(&key).cloned();
            let Some(value) = option.map(keyword_value).transpose()?.or(in_tag.clone()) else { continue };
            if in_tag.as_ref() == Some(&value) {
                reported.extensions.unicode.keywords.set(key, value.clone());
            }
            locale.extensions.unicode.keywords.set(key, value);
        }
        Ok(Self { tag: reported.to_string(), locale })
    }

    pub fn keyword(&self, key: Key) -> Option<String> {
        self.locale.extensions.unicode.keywords.get(&key).map(Value::to_string)
    }
}

pub fn keyword_value(text: &str) -> Result<Value> {
    let value = Some(text).filter(|text| (1..=LONGEST_TAG).contains(&text.len())).and_then(|text| text.parse().ok());
    value.ok_or_else(|| Error::range(format!("{text:.40} is not a valid value for a locale's option")))
}

pub fn parse(tag: &str) -> Result<Locale> {
    let locale = Some(tag).filter(|tag| tag.len() <= LONGEST_TAG).and_then(|tag| tag.parse().ok());
    let invalid = || Error::range(format!("\"{tag:.40}\" is not a language tag, such as \"en-US\""));
    Ok(canonical(locale.ok_or_else(invalid)?))
}

pub fn parse_all(tags: &[String]) -> Result<Vec<Locale>> {
    tags.iter().map(|tag| parse(tag)).collect()
}

pub fn canonical(mut locale: Locale) -> Locale {
    LocaleCanonicalizer::new_extended().canonicalize(&mut locale);
    locale
}
