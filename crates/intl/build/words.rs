//! The tables of currencies, units, relative times and display names. A pattern's places are `{0}` and `{1}`.

use icu_experimental::dimension::provider::currency::{
    displayname::*, essentials::*, extended::*, fractions::*, patterns::*, symbols::*,
};
use icu_experimental::dimension::provider::percent::DecimalPercentV1;
use icu_experimental::dimension::provider::units::{categorized_display_names::*, essentials::*};
use icu_experimental::relativetime::provider::*;
use icu_experimental_data::*;
use icu_locale::provider::names::*;
use icu_locale_data::*;
use icu_pattern::{DoublePlaceholderPattern, SinglePlaceholderPattern};
use icu_plurals::provider::PluralElementsPackedCow;
use icu_provider::DataProvider;
use zerovec::ule::VarULE;

use crate::{Result, Source, Tables, icu};

/// The units of ECMA-402 that ICU4X has names for.
const UNITS: &str = "acre centimeter day fluid-ounce foot gallon gram hectare hour inch kilogram kilometer liter meter \
    microsecond mile mile-scandinavian milliliter millimeter millisecond minute month nanosecond ounce pound second \
    stone week yard year";

/// Links each kind of data, and adds its rows to the table.
macro_rules! add_rows {
    ($tables:ident, $table:expr, $($link:ident $marker:ident $rows:expr),+ $(,)?) => {$(
        #[allow(non_local_definitions)]
        const _: () = { $link!(Source, ITER); };
        $tables.add::<$marker, _>($table, $rows)?;
    )+};
}
pub(crate) use add_rows;

pub fn add(tables: &mut Tables) -> Result {
    add_numbers(tables)?;
    add_units(tables)?;
    add_relative_times(tables)?;
    add_display_names(tables)
}

fn add_numbers(tables: &mut Tables) -> Result {
    add_rows!(tables, "numbers",
        impl_currency_essentials_v1 CurrencyEssentialsV1 currency_patterns,
        impl_currency_patterns_data_v1 CurrencyPatternsDataV1 |digits, all| {
            [(format!("named{digits}"), plurals(all, two))]
        },
        impl_currency_symbols_v1 CurrencySymbolsV1 |code, symbol| {
            let letters = format!("{}{}", u8::from(symbol.starts_with_letter()), u8::from(symbol.ends_with_letter()));
            [(code.into(), vec![symbol.as_str().into(), letters])]
        },
        impl_decimal_percent_v1 DecimalPercentV1 |digits, percent| {
            [(format!("percent{digits}"), vec![one(&percent.unsigned_pattern), two(&percent.signed_pattern)])]
        },
    );
    add_rows!(tables, "currencies",
        impl_currency_displayname_v1 CurrencyDisplaynameV1 |code, name| [(code.into(), vec![name.to_string()])],
        impl_currency_extended_data_v1 CurrencyExtendedDataV1 |code, names| {
            [(format!("{code}s"), plurals(names, str::to_owned))]
        },
    );
    let fractions = DataProvider::<CurrencyFractionsV1>::load(&Source, Default::default())?.payload;
    let root = tables.0.entry(("numbers", "und".into())).or_default();
    for (code, fraction) in fractions.get().fractions.iter_copied_values() {
        let code = code.try_into_tinystr().map_err(|error| error.to_string())?;
        root.insert(format!("{code}digits"), vec![fraction.digits.to_string()]);
    }
    Ok(())
}
impl_currency_fractions_v1!(Source);

/// A positive and a negative pattern for each sign style, and for whether the symbol starts and ends with a letter.
fn currency_patterns(digits: &str, all: &CurrencyEssentials) -> Vec<(String, Vec<String>)> {
    let mut rows = Vec::new();
    for (letters, a, z) in [("00", false, false), ("01", false, true), ("10", true, false), ("11", true, true)] {
        let standard = ("standard", all.get_positive(a, z), all.get_negative(a, z));
        let accounting = ("accounting", all.get_positive_accounting(a, z), all.get_negative_accounting(a, z));
        for (style, positive, negative) in [standard, accounting] {
            rows.push((
                format!("{style}{letters}{digits}"),
                vec![two(positive), negative.map(two).unwrap_or_default()],
            ));
        }
    }
    rows
}

fn add_units(tables: &mut Tables) -> Result {
    let unit = |key: &str, patterns: &PluralElementsPackedCow<SinglePlaceholderPattern>| {
        let (_width, name) = key.split_once('-')?;
        UNITS.split(' ').any(|unit| unit == name).then(|| (key.to_owned(), plurals(patterns, one)))
    };
    add_rows!(tables, "units",
        impl_units_essentials_v1 UnitsEssentialsV1 |width, all| [(format!("{width}-per"), vec![all.per.to_string()])],
        impl_units_names_area_core_v1 UnitsNamesAreaCoreV1 unit,
        impl_units_names_area_extended_v1 UnitsNamesAreaExtendedV1 unit,
        impl_units_names_duration_core_v1 UnitsNamesDurationCoreV1 unit,
        impl_units_names_duration_outlier_v1 UnitsNamesDurationOutlierV1 unit,
        impl_units_names_length_core_v1 UnitsNamesLengthCoreV1 unit,
        impl_units_names_length_extended_v1 UnitsNamesLengthExtendedV1 unit,
        impl_units_names_length_outlier_v1 UnitsNamesLengthOutlierV1 unit,
        impl_units_names_mass_core_v1 UnitsNamesMassCoreV1 unit,
        impl_units_names_mass_extended_v1 UnitsNamesMassExtendedV1 unit,
        impl_units_names_mass_outlier_v1 UnitsNamesMassOutlierV1 unit,
        impl_units_names_volume_core_v1 UnitsNamesVolumeCoreV1 unit,
        impl_units_names_volume_extended_v1 UnitsNamesVolumeExtendedV1 unit,
        impl_units_names_volume_outlier_v1 UnitsNamesVolumeOutlierV1 unit,
    );
    Ok(())
}

fn add_relative_times(tables: &mut Tables) -> Result {
    let rows = |key: &'static str| {
        move |_: &str, all: &RelativeTimePatternData| {
            let words = (-3..=3).filter_map(|n| Some((format!("{key}/{n}"), vec![all.get_relative(n)?.to_owned()])));
            let patterns = [("past", &all.past), ("future", &all.future)];
            words.chain(patterns.map(|(tense, all)| (format!("{key}/{tense}"), plurals(all, one)))).collect::<Vec<_>>()
        }
    };
    add_rows!(tables, "relative",
        impl_datetime_relative_second_long_v1 DatetimeRelativeSecondLongV1 rows("long-second"),
        impl_datetime_relative_second_short_v1 DatetimeRelativeSecondShortV1 rows("short-second"),
        impl_datetime_relative_second_narrow_v1 DatetimeRelativeSecondNarrowV1 rows("narrow-second"),
        impl_datetime_relative_minute_long_v1 DatetimeRelativeMinuteLongV1 rows("long-minute"),
        impl_datetime_relative_minute_short_v1 DatetimeRelativeMinuteShortV1 rows("short-minute"),
        impl_datetime_relative_minute_narrow_v1 DatetimeRelativeMinuteNarrowV1 rows("narrow-minute"),
        impl_datetime_relative_hour_long_v1 DatetimeRelativeHourLongV1 rows("long-hour"),
        impl_datetime_relative_hour_short_v1 DatetimeRelativeHourShortV1 rows("short-hour"),
        impl_datetime_relative_hour_narrow_v1 DatetimeRelativeHourNarrowV1 rows("narrow-hour"),
        impl_datetime_relative_day_long_v1 DatetimeRelativeDayLongV1 rows("long-day"),
        impl_datetime_relative_day_short_v1 DatetimeRelativeDayShortV1 rows("short-day"),
        impl_datetime_relative_day_narrow_v1 DatetimeRelativeDayNarrowV1 rows("narrow-day"),
        impl_datetime_relative_week_long_v1 DatetimeRelativeWeekLongV1 rows("long-week"),
        impl_datetime_relative_week_short_v1 DatetimeRelativeWeekShortV1 rows("short-week"),
        impl_datetime_relative_week_narrow_v1 DatetimeRelativeWeekNarrowV1 rows("narrow-week"),
        impl_datetime_relative_month_long_v1 DatetimeRelativeMonthLongV1 rows("long-month"),
        impl_datetime_relative_month_short_v1 DatetimeRelativeMonthShortV1 rows("short-month"),
        impl_datetime_relative_month_narrow_v1 DatetimeRelativeMonthNarrowV1 rows("narrow-month"),
        impl_datetime_relative_quarter_long_v1 DatetimeRelativeQuarterLongV1 rows("long-quarter"),
        impl_datetime_relative_quarter_short_v1 DatetimeRelativeQuarterShortV1 rows("short-quarter"),
        impl_datetime_relative_quarter_narrow_v1 DatetimeRelativeQuarterNarrowV1 rows("narrow-quarter"),
        impl_datetime_relative_year_long_v1 DatetimeRelativeYearLongV1 rows("long-year"),
        impl_datetime_relative_year_short_v1 DatetimeRelativeYearShortV1 rows("short-year"),
        impl_datetime_relative_year_narrow_v1 DatetimeRelativeYearNarrowV1 rows("narrow-year"),
    );
    Ok(())
}

fn add_display_names(tables: &mut Tables) -> Result {
    let long = |code: &str, name: &zerovec::VarZeroCow<str>| [(code.to_owned(), vec![name.to_string()])];
    let short = |code: &str, name: &zerovec::VarZeroCow<str>| long(&format!("short-{code}"), name);
    add_rows!(tables, "names",
        impl_locale_names_essentials_v1 LocaleNamesEssentialsV1 |_, all| {
            [("patterns".into(), vec![two(&all.locale_pattern), two(&all.locale_separator)])]
        },
        impl_locale_names_language_medium_tiny_v1 LocaleNamesLanguageMediumTinyV1 long,
        impl_locale_names_language_medium_light_v1 LocaleNamesLanguageMediumLightV1 long,
        impl_locale_names_language_medium_heavy_v1 LocaleNamesLanguageMediumHeavyV1 |code, name| {
            // Most of this data is for rare languages, which have codes of three letters.
            let is_common = code.find('-').unwrap_or(code.len()) == 2 || ["ceb", "fil", "haw", "yue"].contains(&code);
            long(code, name).into_iter().filter(move |_| is_common)
        },
        impl_locale_names_language_short_light_v1 LocaleNamesLanguageShortLightV1 short,
        impl_locale_names_region_medium_tiny_v1 LocaleNamesRegionMediumTinyV1 long,
        impl_locale_names_region_medium_light_v1 LocaleNamesRegionMediumLightV1 long,
        impl_locale_names_region_short_tiny_v1 LocaleNamesRegionShortTinyV1 short,
        impl_locale_names_region_short_light_v1 LocaleNamesRegionShortLightV1 short,
        impl_locale_names_script_medium_tiny_v1 LocaleNamesScriptMediumTinyV1 long,
        impl_locale_names_script_medium_light_v1 LocaleNamesScriptMediumLightV1 long,
    );
    Ok(())
}

/// The form for "other", then those for zero, one, two, few and many, each empty if it is the same.
fn plurals<V: VarULE + ?Sized>(packed: &PluralElementsPackedCow<V>, text: impl Fn(&V) -> String) -> Vec<String> {
    let all = packed.elements.decode().map(|(_, form)| text(form));
    let rest = [all.zero(), all.one(), all.two(), all.few(), all.many()];
    let rest = rest.map(|form| if form == all.other() { String::new() } else { form.clone() });
    [all.other().clone()].into_iter().chain(rest).collect()
}

fn one(pattern: &SinglePlaceholderPattern) -> String {
    pattern.interpolate(["{0}"]).to_string()
}

fn two(pattern: &DoublePlaceholderPattern) -> String {
    pattern.interpolate(["{0}", "{1}"]).to_string()
}
