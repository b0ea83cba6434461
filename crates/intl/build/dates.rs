//! The tables of date and time patterns. A field is written in braces, as in `{MMM} {d}`.

use icu_datetime::provider::packed_pattern::PackedPatterns;
use icu_datetime::provider::pattern::{GenericPatternItem, PatternItem, runtime::Pattern};
use icu_datetime::provider::range_patterns::*;
use icu_datetime::provider::semantic_skeletons::*;
use icu_datetime_data::*;

use crate::words::add_rows;
use crate::{Result, Source, Tables, icu};

pub fn add(tables: &mut Tables) -> Result {
    add_rows!(tables, "gregory", impl_datetime_patterns_date_gregorian_v1 DatetimePatternsDateGregorianV1 patterns);
    add_rows!(tables, "buddhist", impl_datetime_patterns_date_buddhist_v1 DatetimePatternsDateBuddhistV1 patterns);
    add_rows!(tables, "persian", impl_datetime_patterns_date_persian_v1 DatetimePatternsDatePersianV1 patterns);
    add_rows!(tables, "hebrew", impl_datetime_patterns_date_hebrew_v1 DatetimePatternsDateHebrewV1 patterns);
    add_rows!(tables, "indian", impl_datetime_patterns_date_indian_v1 DatetimePatternsDateIndianV1 patterns);
    add_rows!(tables, "islamic-umalqura", impl_datetime_patterns_date_hijri_v1 DatetimePatternsDateHijriV1 patterns);
    add_rows!(tables, "times",
        impl_datetime_patterns_time_v1 DatetimePatternsTimeV1 patterns,
        impl_datetime_patterns_glue_v1 DatetimePatternsGlueV1 |key, pattern| glue(key, pattern),
    );
    add_rows!(tables, "ranges",
        impl_datetime_patterns_range_glue_v1 DatetimePatternsRangeGlueV1 |_, pattern| glue("glue", pattern),
        impl_datetime_patterns_range_date_gregorian_v1 DatetimePatternsRangeDateGregorianV1 |key, all| {
            use DateGreatestDifferenceField::*;
            ranges(key, all, |by| [Era, Year, Month, Day].map(|field| by.get_date_pattern(field)))
        },
        impl_datetime_patterns_range_time_v1 DatetimePatternsRangeTimeV1 |key, all| {
            use TimeGreatestDifferenceField::*;
            ranges(key, all, |by| [DayPeriodA, DayPeriodB, Hour, Minute].map(|field| by.get_time_pattern(field)))
        },
    );
    Ok(())
}

/// Three variants, each long, medium and short. A date's are the usual one, one with the full year and one with the
/// era. A time's end at the hour, the minute and the second.
fn patterns(key: &str, packed: &PackedPatterns) -> [(String, Vec<String>); 1] {
    let all = packed.to_builder();
    let variants = [None, all.variant0.as_ref(), all.variant1.as_ref()].map(|own| own.unwrap_or(&all.standard));
    let lengths = variants.iter().flat_map(|variant| [&variant.long, &variant.medium, &variant.short]);
    [(key.into(), lengths.map(|pattern| text(pattern.other())).collect())]
}

/// Groups of four: a pattern for each field that may be the largest to differ, or nothing.
fn ranges(
    key: &str,
    packed: &PackedRangePatterns,
    by_field: impl Fn(&PatternsByGreatestDifferenceULE) -> [Option<RangePatternInfoBorrowed>; 4],
) -> [(String, Vec<String>); 1] {
    let all = packed.elements.iter().flat_map(by_field);
    let texts = all.map(|info| info.map(|info| text(RangePatternInfo::from(info).pattern())).unwrap_or_default());
    [(key.into(), texts.collect())]
}

fn glue(key: &str, glue: &GluePattern) -> [(String, Vec<String>); 1] {
    let text = glue.pattern.items.iter().map(|item| match item {
        GenericPatternItem::Placeholder(place) => format!("{{{place}}}"),
        GenericPatternItem::Literal(c) => c.to_string(),
    });
    [(key.into(), vec![text.collect()])]
}

fn text(pattern: &Pattern) -> String {
    let text = pattern.items.iter().map(|item| match item {
        PatternItem::Field(field) => format!("{{{field}}}"),
        PatternItem::Literal(c) => c.to_string(),
    });
    text.collect()
}
