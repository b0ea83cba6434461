//! Exact decimal numbers, and the options that say how many of their digits are shown.

use fixed_decimal::{Decimal, RoundingIncrement, Sign, SignedRoundingMode, UnsignedRoundingMode};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::service::{Request, within};

/// On each side of the point. `Decimal` turns into zero if it is scaled past 32,767.
const MOST_DIGITS: i16 = 10_000;

pub enum Number {
    Finite(Decimal),
    Infinite(Sign),
    NaN,
}

impl Number {
    /// Reads a number as JavaScript writes it.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(match text {
            "NaN" => Self::NaN,
            "Infinity" => Self::Infinite(Sign::None),
            "-Infinity" => Self::Infinite(Sign::Negative),
            _ => Self::Finite(decimal(text).ok_or_else(|| {
                Error::range(format!("a number may have at most {MOST_DIGITS} digits on each side of its point"))
            })?),
        })
    }
}

fn decimal(text: &str) -> Option<Decimal> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (mut value, exponent) = (digits.parse::<Decimal>().ok()?, exponent.parse::<i16>().ok()?);
    let fits = |magnitude: i16| (-MOST_DIGITS..MOST_DIGITS).contains(&magnitude.saturating_add(exponent));
    value.trim_start();
    value.trim_end();
    (fits(value.nonzero_magnitude_start()) && fits(value.nonzero_magnitude_end())).then(|| {
        value.multiply_pow10(exponent);
        value
    })
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rounding {
    minimum_integer_digits: Option<i16>,
    minimum_fraction_digits: Option<i16>,
    maximum_fraction_digits: Option<i16>,
    minimum_significant_digits: Option<i16>,
    maximum_significant_digits: Option<i16>,
    rounding_increment: Option<i16>,
    rounding_mode: Mode,
    rounding_priority: Priority,
    trailing_zero_display: TrailingZeros,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Mode {
    Ceil,
    Floor,
    Expand,
    Trunc,
    HalfCeil,
    HalfFloor,
    #[default]
    HalfExpand,
    HalfTrunc,
    HalfEven,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Priority {
    #[default]
    Auto,
    MorePrecision,
    LessPrecision,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum TrailingZeros {
    #[default]
    Auto,
    StripIfInteger,
}

impl Rounding {
    /// That of a number with no options.
    pub fn usual() -> Self {
        Self { maximum_fraction_digits: Some(3), ..Self::default() }
    }

    /// `usual` is the fewest and the most fraction digits if none are asked for. Compact numbers have none.
    pub fn new(request: &Request, usual: Option<(i16, i16)>) -> Result<Self> {
        let mut own: Self = request.options()?;
        own.minimum_integer_digits = within("minimumIntegerDigits", own.minimum_integer_digits, 1, 21)?.or(Some(1));
        let increment = *own.rounding_increment.get_or_insert(1);
        if split_increment(increment).is_none() {
            return Err(Error::range(format!("roundingIncrement cannot be {increment}")));
        }
        let has_significant = own.minimum_significant_digits.or(own.maximum_significant_digits).is_some();
        let has_fraction = own.minimum_fraction_digits.or(own.maximum_fraction_digits).is_some();
        let has_priority = own.rounding_priority != Priority::Auto;
        if has_significant || has_priority {
            let least = within("minimumSignificantDigits", own.minimum_significant_digits, 1, 21)?.unwrap_or(1);
            let most = within("maximumSignificantDigits", own.maximum_significant_digits, least, 21)?.unwrap_or(21);
            (own.minimum_significant_digits, own.maximum_significant_digits) = (Some(least), Some(most));
        }
        if has_significant && !has_priority {
            (own.minimum_fraction_digits, own.maximum_fraction_digits) = (None, None);
        } else if usual.is_none() && !has_fraction && !has_priority {
            // Whole numbers, but at least two digits: 1.2K and 123K.
            (own.minimum_fraction_digits, own.maximum_fraction_digits) = (Some(0), Some(0));
            (own.minimum_significant_digits, own.maximum_significant_digits) = (Some(1), Some(2));
            own.rounding_priority = Priority::MorePrecision;
        } else {
            let (usual_least, usual_most) = usual.unwrap_or((0, 3));
            let usual_most = if increment == 1 { usual_most } else { usual_least };
            let least = within("minimumFractionDigits", own.minimum_fraction_digits, 0, 100)?;
            let most = within("maximumFractionDigits", own.maximum_fraction_digits, least.unwrap_or(0), 100)?;
            let least = least.unwrap_or(usual_least.min(most.unwrap_or(usual_least)));
            (own.minimum_fraction_digits, own.maximum_fraction_digits) =
                (Some(least), most.or(Some(usual_most.max(least))));
        }
        if increment != 1 && own.maximum_significant_digits.is_some() {
            return Err(Error::Type("roundingIncrement cannot be used with significant digits".into()));
        }
        if increment != 1 && own.minimum_fraction_digits != own.maximum_fraction_digits {
            return Err(Error::range("roundingIncrement needs the same minimum and maximum of fraction digits"));
        }
        Ok(own)
    }

    /// The value with just the digits that are to be shown.
    pub fn round(&self, value: Decimal) -> Decimal {
        let by_significant = self.maximum_significant_digits.map(|most| self.to_significant(value.clone(), most));
        let by_fraction = self.maximum_fraction_digits.map(|most| self.to_fraction(value.clone(), most));
        let mut value = match (by_significant, by_fraction) {
            (Some((significant, last)), Some((fraction, last_of_fraction))) => {
                let wants_more = self.rounding_priority == Priority::MorePrecision;
                if (last <= last_of_fraction) == wants_more { significant } else { fraction }
            }
            (significant, fraction) => significant.or(fraction).map_or(value, |(value, _)| value),
        };
        if self.trailing_zero_display == TrailingZeros::StripIfInteger {
            value.trim_end_if_integer();
        }
        value.trim_start();
        value.pad_start(self.minimum_integer_digits.unwrap_or(1));
        value
    }

    /// With the magnitude at which it was rounded.
    fn to_significant(&self, mut value: Decimal, most: i16) -> (Decimal, i16) {
        value.round_with_mode(value.nonzero_magnitude_start() - most + 1, self.mode());
        let first = value.nonzero_magnitude_start();
        value.trim_end();
        value.pad_end(first - self.minimum_significant_digits.unwrap_or(1) + 1);
        (value, first - most + 1)
    }

    fn to_fraction(&self, mut value: Decimal, most: i16) -> (Decimal, i16) {
        let (zeros, increment) = self.rounding_increment.and_then(split_increment).unwrap_or_default();
        value.round_with_mode_and_increment(zeros - most, self.mode(), increment);
        value.trim_end();
        value.pad_end(-self.minimum_fraction_digits.unwrap_or(0));
        (value, -most)
    }

    fn mode(&self) -> SignedRoundingMode {
        use SignedRoundingMode::*;
        match self.rounding_mode {
            Mode::Ceil => Ceil,
            Mode::Floor => Floor,
            Mode::HalfCeil => HalfCeil,
            Mode::HalfFloor => HalfFloor,
            Mode::Expand => Unsigned(UnsignedRoundingMode::Expand),
            Mode::Trunc => Unsigned(UnsignedRoundingMode::Trunc),
            Mode::HalfExpand => Unsigned(UnsignedRoundingMode::HalfExpand),
            Mode::HalfTrunc => Unsigned(UnsignedRoundingMode::HalfTrunc),
            Mode::HalfEven => Unsigned(UnsignedRoundingMode::HalfEven),
        }
    }
}

/// 250 is one zero after 25.
fn split_increment(increment: i16) -> Option<(i16, RoundingIncrement)> {
    use RoundingIncrement::*;
    let bases = [(1, MultiplesOf1), (2, MultiplesOf2), (5, MultiplesOf5), (25, MultiplesOf25)];
    let mut all = (0..4).flat_map(|zeros| bases.map(|(base, step)| (base * 10_i16.pow(zeros), zeros as i16, step)));
    all.find(|&(value, ..)| value == increment && value <= 5000).map(|(_, zeros, step)| (zeros, step))
}
