//! What goes around a number: its sign, and a percent sign, a currency or a unit.

use fixed_decimal::Sign;
use icu_locale::Locale;
use icu_plurals::PluralCategory;

use super::options::{CurrencyDisplay, CurrencySign, Options, StyleName};
use super::symbols::Symbols;
use super::unit;
use crate::error::Result;
use crate::parts::{LITERAL, Parts};
use crate::table::{Row, Table};

pub enum Style {
    Decimal,
    /// The patterns without and with a sign.
    Percent(Row),
    /// The usual pattern, and the negative one if there is one.
    CurrencySymbol {
        patterns: Row,
        symbol: Parts,
    },
    CurrencyName {
        patterns: Row,
        names: Row,
    },
    Unit(Row),
}

impl Style {
    pub fn new(options: &Options, locale: &Locale, table: &Table, system: &str) -> Result<Self> {
        let patterns = |key: &str| table.get(&format!("{key}{system}")).map_or_else(|| table.row(key), Ok);
        let code = options.currency.clone().unwrap_or_default();
        let symbol = match (options.style, options.currency_display.unwrap_or_default()) {
            (StyleName::Decimal, _) => return Ok(Self::Decimal),
            (StyleName::Percent, _) => return Ok(Self::Percent(patterns("percent")?)),
            (StyleName::Unit, _) => {
                let (name, width) =
                    (options.unit.as_deref().unwrap_or_default(), options.unit_display.unwrap_or_default());
                return Ok(Self::Unit(unit::patterns(name, width, locale, &patterns("percent")?)?));
            }
            (StyleName::Currency, CurrencyDisplay::Name) => {
                let names = Table::load("currencies", locale);
                let names = names.get(&format!("{code}s")).or_else(|| names.get(&code)).unwrap_or(code.into());
                return Ok(Self::CurrencyName { patterns: patterns("named")?, names });
            }
            (StyleName::Currency, CurrencyDisplay::Code) => None,
            (StyleName::Currency, CurrencyDisplay::Symbol) => table.get(&code),
            (StyleName::Currency, CurrencyDisplay::NarrowSymbol) => {
                table.get(&format!("{code}n")).or_else(|| table.get(&code))
            }
        };
        // The second column says whether the symbol starts and ends with a letter, which is kept apart from digits.
        let symbol = symbol.unwrap_or_else(|| format!("{code}\t11").into());
        let sign = if options.currency_sign == Some(CurrencySign::Accounting) { "accounting" } else { "standard" };
        let patterns = patterns(&format!("{sign}{}", symbol.column(1)))?;
        Ok(Self::CurrencySymbol { patterns, symbol: Parts::of("currency", symbol.column(0)) })
    }

    pub fn apply(&self, number: &Parts, sign: Sign, category: PluralCategory, symbols: &Symbols) -> Parts {
        let sign_alone = || symbols.signed(sign, &Parts::default());
        match self {
            Self::Decimal => symbols.signed(sign, number),
            Self::Percent(patterns) => {
                Parts::fill(patterns.column((sign != Sign::None).into()), "percentSign", &[number, &sign_alone()])
            }
            Self::Unit(patterns) => Parts::fill(patterns.form(category), "unit", &[&symbols.signed(sign, number)]),
            Self::CurrencyName { patterns, names } => {
                let name = Parts::of("currency", names.form(category));
                Parts::fill(patterns.form(category), LITERAL, &[&symbols.signed(sign, number), &name])
            }
            Self::CurrencySymbol { patterns, symbol } => {
                let negative = patterns.column(1);
                let minus = symbols.signed(Sign::Negative, &Parts::default()).joined();
                // A plus goes where the minus would. A pattern with brackets has neither.
                if sign != Sign::None && negative.contains(&minus) {
                    Parts::fill(&negative.replace(&minus, "{2}"), LITERAL, &[number, symbol, &sign_alone()])
                } else if sign == Sign::Negative && !negative.is_empty() {
                    Parts::fill(negative, LITERAL, &[number, symbol])
                } else {
                    symbols.signed(sign, &Parts::fill(patterns.column(0), LITERAL, &[number, symbol]))
                }
            }
        }
    }
}
