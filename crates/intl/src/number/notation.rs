//! Scientific, engineering and compact notation: a power of ten is taken out of a number, and shown in another way.

use fixed_decimal::{Decimal, Sign};
use icu_decimal::provider::{DecimalCompactLongV1, DecimalCompactShortV1};
use icu_locale::Locale;
use icu_plurals::PluralRules;
use icu_provider::{DataLocale, DataPayload};

use super::options::{CompactDisplay, Notation, Options};
use super::rounding::Rounding;
use super::symbols::{self, Symbols};
use crate::error::Result;
use crate::parts::Parts;

pub enum Scale {
    None,
    /// The exponent is a multiple of this.
    Exponent(i16),
    /// A pattern for each magnitude at which it changes, with how many more digits than one are left.
    Compact(DataPayload<DecimalCompactShortV1>),
}

impl Scale {
    pub fn new(options: &Options, locale: &Locale) -> Result<Self> {
        let locale = DataLocale::from(&locale.id);
        Ok(match options.notation {
            Notation::Standard => Self::None,
            Notation::Scientific => Self::Exponent(1),
            Notation::Engineering => Self::Exponent(3),
            Notation::Compact if options.compact_display == Some(CompactDisplay::Long) => {
                Self::Compact(symbols::load::<DecimalCompactLongV1>("", &locale)?.cast())
            }
            Notation::Compact => Self::Compact(symbols::load("", &locale)?),
        })
    }

    /// What is left of the value, rounded, and the exponent that was taken out.
    pub fn round(&self, value: Decimal, rounding: &Rounding) -> (Decimal, i16) {
        let at = |magnitude| {
            let (mut value, exponent) = (value.clone(), self.exponent(magnitude));
            value.multiply_pow10(-exponent);
            (rounding.round(value), exponent)
        };
        let magnitude = value.nonzero_magnitude_start();
        let (rounded, exponent) = at(magnitude);
        // 999,999 is 1M, not 1000K.
        let has_grown = !rounded.is_zero() && rounded.nonzero_magnitude_start() + exponent > magnitude;
        if has_grown { at(magnitude + 1) } else { (rounded, exponent) }
    }

    fn exponent(&self, magnitude: i16) -> i16 {
        match self {
            Self::None => 0,
            Self::Exponent(step) => magnitude.div_euclid(*step) * step,
            Self::Compact(all) => {
                let entry = all.get().0.iter().take_while(|entry| i16::from(entry.sized) <= magnitude).last();
                entry.map_or(0, |entry| (entry.sized - entry.variable.get_default().0.get()).into())
            }
        }
    }

    /// Adds what stands for the exponent to the digits of `value`.
    pub fn mark(
        &self,
        mut digits: Parts,
        value: &Decimal,
        exponent: i16,
        symbols: &Symbols,
        plurals: &PluralRules,
    ) -> Parts {
        match self {
            Self::None => digits,
            Self::Exponent(_) => {
                digits.push("exponentSeparator", "E");
                let sign = if exponent < 0 { Sign::Negative } else { Sign::None };
                let mut power =
                    symbols.signed(sign, &Parts::of("exponentInteger", &symbols.plain(exponent.unsigned_abs())));
                power
                    .0
                    .iter_mut()
                    .filter(|part| part.kind == "minusSign")
                    .for_each(|part| part.kind = "exponentMinusSign");
                digits.extend(&power);
                digits
            }
            Self::Compact(all) => {
                let magnitude = value.nonzero_magnitude_start() + exponent;
                let Some(entry) = all.get().0.iter().take_while(|entry| i16::from(entry.sized) <= magnitude).last()
                else {
                    return digits;
                };
                let pattern = entry.variable.get(value.into(), plurals).1;
                Parts::fill(&pattern.interpolate(["{0}"]).to_string(), "compact", &[&digits])
            }
        }
    }
}
