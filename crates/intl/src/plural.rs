//! `Intl.PluralRules`.

use icu_plurals::{PluralCategory, PluralRulesWithRanges};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Result;
use crate::negotiate::Chosen;
use crate::number::{Number, Rounding};
use crate::service::{Output, Request, Service};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    r#type: Kind,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    #[default]
    Cardinal,
    Ordinal,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PluralRules {
    locale: String,
    r#type: Kind,
    #[serde(flatten)]
    rounding: Rounding,
    plural_categories: Vec<&'static str>,
    #[serde(skip)]
    rules: PluralRulesWithRanges<icu_plurals::PluralRules>,
}

impl PluralRules {
    pub fn new(request: &Request) -> Result<Self> {
        let Options { r#type } = request.options()?;
        let Chosen { tag, locale } = Chosen::new(request, &[])?;
        let rules = match r#type {
            Kind::Cardinal => PluralRulesWithRanges::try_new_cardinal(locale.into()),
            Kind::Ordinal => PluralRulesWithRanges::try_new_ordinal(locale.into()),
        }?;
        let plural_categories = rules.rules().categories().map(name).collect();
        Ok(Self { locale: tag, r#type, rounding: Rounding::new(request, Some((0, 3)))?, plural_categories, rules })
    }

    fn category(&self, number: &str) -> Result<PluralCategory> {
        Ok(match Number::parse(number)? {
            Number::Finite(value) => self.rules.rules().category_for(&self.rounding.round(value)),
            _ => PluralCategory::Other,
        })
    }
}

impl Service for PluralRules {
    fn resolved(&self) -> Value {
        json!(self)
    }

    /// Takes a number, and the end of a range or null.
    fn apply(&self, input: &str) -> Result<Output> {
        let (start, end): (&str, Option<&str>) = serde_json::from_str(input)?;
        let category = match end {
            Some(end) => self.rules.resolve_range(self.category(start)?, self.category(end)?),
            None => self.category(start)?,
        };
        Ok(Output::Value(name(category).into()))
    }
}

fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}
