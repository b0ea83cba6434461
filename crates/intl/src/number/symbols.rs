//! A locale's digits, separators and signs.

use fixed_decimal::{Sign, UnsignedDecimal};
use icu_decimal::provider::{Baked, DecimalDigitsV1, DecimalSymbolsV1};
use icu_locale::extensions::unicode::key;
use icu_provider::prelude::*;

use super::options::Grouping;
use crate::error::{Error, Result};
use crate::negotiate::Chosen;
use crate::parts::Parts;

/// Those of CLDR's that are in everyday use somewhere.
const SYSTEMS: &str = "adlm arab arabext bali beng cakm deva fullwide gujr guru hanidec hmnp java khmr knda laoo latn \
    limb mlym mong mtei mymr nkoo olck orya tamldec telu thai tibt vaii";

pub struct Symbols {
    pub system: String,
    digits: [char; 10],
    marks: DataPayload<DecimalSymbolsV1>,
}

impl Symbols {
    pub fn new(chosen: &Chosen) -> Result<Self> {
        let locale = DataLocale::from(&chosen.locale.id);
        let asked = chosen.keyword(key!("nu"));
        let marks = asked.as_deref().and_then(|system| load::<DecimalSymbolsV1>(system, &locale).ok());
        let marks = marks.map_or_else(|| load("", &locale), Ok)?;
        let system = asked.unwrap_or_else(|| marks.get().numsys().to_owned());
        let digits = digits(&system).ok_or_else(|| Error::unsupported(format!("the numbering system \"{system}\"")))?;
        Ok(Self { system, digits, marks })
    }

    pub fn write(&self, value: &UnsignedDecimal, grouping: Grouping) -> Parts {
        let (marks, magnitudes) = (self.marks.get(), value.magnitude_range());
        let sizes = marks.grouping_sizes;
        let first = i16::from(sizes.primary);
        let others = if sizes.secondary == 0 { first } else { sizes.secondary.into() };
        let fewest_before = match grouping {
            Grouping::Never => None,
            Grouping::Always => Some(1),
            Grouping::Auto => Some(sizes.min_grouping.max(1)),
            Grouping::Min2 => Some(sizes.min_grouping.max(2)),
        };
        let is_grouped =
            first > 0 && fewest_before.is_some_and(|fewest| magnitudes.end() + 1 >= first + i16::from(fewest));
        let mut parts = Parts::default();
        for magnitude in magnitudes.rev() {
            if magnitude == -1 {
                parts.push("decimal", marks.decimal_separator());
            }
            let digit = self.digits[usize::from(value.digit_at(magnitude))];
            parts.push(if magnitude < 0 { "fraction" } else { "integer" }, digit.encode_utf8(&mut [0; 4]));
            if is_grouped && magnitude >= first && (magnitude - first) % others == 0 {
                parts.push("group", marks.grouping_separator());
            }
        }
        parts
    }

    /// A whole number, as one string.
    pub fn plain(&self, value: u16) -> String {
        self.write(&value.into(), Grouping::Never).joined()
    }

    pub fn signed(&self, sign: Sign, number: &Parts) -> Parts {
        let marks = self.marks.get();
        let (kind, before, after) = match sign {
            Sign::Negative => ("minusSign", marks.minus_sign_prefix(), marks.minus_sign_suffix()),
            Sign::Positive => ("plusSign", marks.plus_sign_prefix(), marks.plus_sign_suffix()),
            Sign::None => return number.clone(),
        };
        let mut parts = Parts::default();
        parts.push_trimmed(kind, before);
        parts.extend(number);
        parts.push_trimmed(kind, after);
        parts
    }
}

pub fn numbering_systems() -> Vec<String> {
    SYSTEMS.split(' ').filter(|system| digits(system).is_some()).map(String::from).collect()
}

fn digits(system: &str) -> Option<[char; 10]> {
    load::<DecimalDigitsV1>(system, &DataLocale::default()).ok().map(|digits| *digits.get())
}

pub fn load<M: DataMarker>(system: &str, locale: &DataLocale) -> Result<DataPayload<M>>
where
    Baked: DataProvider<M>,
{
    let system = DataMarkerAttributes::try_from_str(system).map_err(|_| Error::range("invalid numbering system"))?;
    let id = DataIdentifierBorrowed::for_marker_attributes_and_locale(system, locale);
    let mut metadata = DataRequestMetadata::default();
    metadata.silent = true;
    Ok(Baked.load(DataRequest { id, metadata })?.payload)
}
