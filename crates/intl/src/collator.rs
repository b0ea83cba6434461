//! `Intl.Collator`.

use std::cmp::Ordering;

use icu_collator::CollatorBorrowed;
use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::{CollationCaseFirst, CollationNumericOrdering};
use icu_locale::extensions::unicode::key;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::negotiate::Chosen;
use crate::service::{Output, Request, Service};

pub const COLLATIONS: [&str; 10] =
    ["compat", "dict", "emoji", "eor", "phonebk", "pinyin", "stroke", "trad", "unihan", "zhuyin"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    usage: Usage,
    sensitivity: Sensitivity,
    ignore_punctuation: Option<bool>,
    collation: Option<String>,
    numeric: Option<bool>,
    case_first: Option<String>,
}

/// ICU4X ships no rules for searching, so both compare as for sorting.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Usage {
    #[default]
    Sort,
    Search,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Sensitivity {
    Base,
    Accent,
    Case,
    #[default]
    Variant,
}

pub struct Collator {
    chosen: Chosen,
    options: Options,
    collator: CollatorBorrowed<'static>,
}

impl Collator {
    pub fn new(request: &Request) -> Result<Self> {
        let options: Options = request.options()?;
        if options.case_first.as_deref().is_some_and(|first| !["upper", "lower", "false"].contains(&first)) {
            return Err(Error::range("invalid option caseFirst: expected one of `upper`, `lower`, `false`"));
        }
        let keywords = [
            (key!("co"), options.collation.as_deref()),
            (key!("kf"), options.case_first.as_deref()),
            (key!("kn"), options.numeric.map(|numeric| if numeric { "true" } else { "false" })),
        ];
        let chosen = Chosen::new(request, &keywords)?;
        if let Some(name) =
            chosen.keyword(key!("co")).filter(|name| name != "default" && !COLLATIONS.contains(&&**name))
        {
            return Err(Error::unsupported(format!("the collation \"{name}\"")));
        }
        let mut settings = CollatorOptions::default();
        settings.strength = Some(match options.sensitivity {
            Sensitivity::Base | Sensitivity::Case => Strength::Primary,
            Sensitivity::Accent => Strength::Secondary,
            Sensitivity::Variant => Strength::Tertiary,
        });
        settings.case_level = matches!(options.sensitivity, Sensitivity::Case).then_some(CaseLevel::On);
        settings.alternate_handling = options
            .ignore_punctuation
            .map(|ignore| if ignore { AlternateHandling::Shifted } else { AlternateHandling::NonIgnorable });
        let collator = CollatorBorrowed::try_new((&chosen.locale).into(), settings)?;
        Ok(Self { chosen, options, collator })
    }
}

impl Service for Collator {
    fn resolved(&self) -> Value {
        let settings = self.collator.resolved_options();
        json!({
            "locale": self.chosen.tag,
            "usage": self.options.usage,
            "sensitivity": self.options.sensitivity,
            "ignorePunctuation": settings.alternate_handling == AlternateHandling::Shifted,
            "collation": self.chosen.keyword(key!("co")).as_deref().unwrap_or("default"),
            "numeric": settings.numeric == CollationNumericOrdering::True,
            "caseFirst": CollationCaseFirst::as_str(&settings.case_first),
        })
    }

    fn apply(&self, input: &str) -> Result<Output> {
        let (left, right): (String, String) = serde_json::from_str(input)?;
        Ok(Output::Value((self.compare(&left, &right)? as i8).into()))
    }

    fn compare(&self, left: &str, right: &str) -> Result<Ordering> {
        Ok(self.collator.compare(left, right))
    }
}
