//! `Intl.NumberFormat`. A number is scaled, rounded, written in the locale's digits, and put in its style.

mod notation;
mod options;
mod rounding;
mod style;
mod symbols;
mod unit;

use fixed_decimal::{Decimal, Sign};
use icu_locale::extensions::unicode::key;
use icu_plurals::{PluralCategory, PluralOperands, PluralRules};
use serde::Serialize;
use serde_json::{Value, json};

use self::notation::Scale;
pub use self::options::{Grouping, currency_code};
use self::options::{Notation, Options, SignDisplay, StyleName};
pub use self::rounding::{Number, Rounding};
use self::style::Style;
pub use self::symbols::{Symbols, numbering_systems};
pub use self::unit::unit_names;
use crate::error::Result;
use crate::negotiate::Chosen;
use crate::parts::Parts;
use crate::service::{Output, Request, Service};
use crate::table::Table;

#[derive(Serialize)]
pub struct NumberFormat {
    locale: String,
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    rounding: Rounding,
    #[serde(skip)]
    scale: Scale,
    #[serde(skip)]
    style: Style,
    #[serde(skip)]
    symbols: Symbols,
    #[serde(skip)]
    plurals: PluralRules,
}

impl NumberFormat {
    pub fn new(request: &Request) -> Result<Self> {
        let mut options = request.options::<Options>()?.resolved()?;
        let chosen = Chosen::new(request, &[(key!("nu"), options.numbering_system.as_deref())])?;
        let symbols = Symbols::new(&chosen)?;
        options.numbering_system = Some(symbols.system.clone());
        let table = Table::load("numbers", &chosen.locale);
        let fraction_digits = match (&options.currency, options.notation) {
            (_, Notation::Compact) => None,
            (Some(code), Notation::Standard) => {
                let digits = table.get(&format!("{code}digits")).and_then(|row| row.column(0).parse().ok());
                Some((digits.unwrap_or(2), digits.unwrap_or(2)))
            }
            _ if options.style == StyleName::Percent => Some((0, 0)),
            _ => Some((0, 3)),
        };
        Ok(Self {
            rounding: Rounding::new(request, fraction_digits)?,
            scale: Scale::new(&options, &chosen.locale)?,
            style: Style::new(&options, &chosen.locale, &table, &symbols.system)?,
            plurals: PluralRules::try_new_cardinal((&chosen.locale).into())?,
            locale: chosen.tag,
            options,
            symbols,
        })
    }

    fn format(&self, number: Number) -> Parts {
        let (digits, sign, is_zero, category) = match number {
            Number::NaN => (Parts::of("nan", "NaN"), Sign::None, true, PluralCategory::Other),
            Number::Infinite(sign) => (Parts::of("infinity", "∞"), sign, false, PluralCategory::Other),
            Number::Finite(value) => {
                let (value, exponent) = self.scale.round(self.in_percent(value), &self.rounding);
                let digits = self.symbols.write(&value, self.options.use_grouping.unwrap_or(Grouping::Auto));
                let whole = PluralOperands::from_significand_and_exponent(&value, exponent.try_into().unwrap_or(0));
                let digits = self.scale.mark(digits, &value, exponent, &self.symbols, &self.plurals);
                (digits, value.sign, value.is_zero(), self.plurals.category_for(whole))
            }
        };
        let sign = match (self.options.sign_display, sign) {
            (SignDisplay::Never, _) => Sign::None,
            (SignDisplay::ExceptZero | SignDisplay::Negative, _) if is_zero => Sign::None,
            (_, Sign::Negative) => Sign::Negative,
            (SignDisplay::Always | SignDisplay::ExceptZero, _) => Sign::Positive,
            (SignDisplay::Auto | SignDisplay::Negative, _) => Sign::None,
        };
        self.style.apply(&digits, sign, category, &self.symbols)
    }

    fn in_percent(&self, mut value: Decimal) -> Decimal {
        if self.options.style == StyleName::Percent {
            value.multiply_pow10(2);
        }
        value
    }
}

impl Service for NumberFormat {
    fn resolved(&self) -> Value {
        json!(self)
    }

    fn apply(&self, input: &str) -> Result<Output> {
        Ok(Output::Text(self.format(Number::parse(serde_json::from_str(input)?)?)))
    }
}
