//! `Intl.RelativeTimeFormat`.

use fixed_decimal::Sign;
use icu_locale::extensions::unicode::key;
use icu_plurals::PluralRules;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::negotiate::Chosen;
use crate::number::{Grouping, Number, Rounding, Symbols};
use crate::parts::{LITERAL, Parts};
use crate::service::{Output, Request, Service, Width};
use crate::table::Table;

const UNITS: [&str; 8] = ["second", "minute", "hour", "day", "week", "month", "quarter", "year"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    style: Width,
    numeric: Numeric,
    numbering_system: Option<String>,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Numeric {
    #[default]
    Always,
    Auto,
}

pub struct RelativeTimeFormat {
    tag: String,
    options: Options,
    table: Table,
    symbols: Symbols,
    plurals: PluralRules,
}

impl RelativeTimeFormat {
    pub fn new(request: &Request) -> Result<Self> {
        let options: Options = request.options()?;
        let chosen = Chosen::new(request, &[(key!("nu"), options.numbering_system.as_deref())])?;
        Ok(Self {
            options,
            table: Table::load("relative", &chosen.locale),
            symbols: Symbols::new(&chosen)?,
            plurals: PluralRules::try_new_cardinal((&chosen.locale).into())?,
            tag: chosen.tag,
        })
    }
}

impl Service for RelativeTimeFormat {
    fn resolved(&self) -> Value {
        let Options { style, numeric, .. } = &self.options;
        json!({ "locale": self.tag, "style": style, "numeric": numeric, "numberingSystem": self.symbols.system })
    }

    /// Takes a number and a unit in the singular.
    fn apply(&self, input: &str) -> Result<Output> {
        let (number, unit): (&str, String) = serde_json::from_str(input)?;
        let Number::Finite(value) = Number::parse(number)? else {
            return Err(Error::range(format!("a relative time must be a finite number, not {number}")));
        };
        if !UNITS.contains(&unit.as_str()) {
            return Err(Error::range(format!("unknown unit \"{unit:.40}\" (known: {})", UNITS.join(", "))));
        }
        let key = format!("{}-{unit}", self.options.style);
        let offset = if value.is_zero() { "0" } else { number };
        if self.options.numeric == Numeric::Auto
            && let Some(word) = self.table.get(&format!("{key}/{offset}"))
        {
            return Ok(Output::Text(Parts::of(LITERAL, word.column(0))));
        }
        let tense = if value.sign == Sign::Negative { "past" } else { "future" };
        let value = Rounding::usual().round(value);
        let patterns = self.table.row(&format!("{key}/{tense}"))?;
        let digits = self.symbols.write(&value, Grouping::Auto);
        Ok(Output::Text(Parts::fill(patterns.form(self.plurals.category_for(&value)), LITERAL, &[&digits])))
    }
}
