//! Fills in a pattern, with ICU4X's names for months, days and zones.

use icu_calendar::Iso;
use icu_calendar::cal::{Buddhist, Gregorian, Hebrew, Hijri, Indian, Persian};
use icu_datetime::fieldsets::enums::{CompositeDateTimeFieldSet, CompositeFieldSet};
use icu_datetime::pattern::{DateTimePattern, FixedCalendarDateTimeNames};
use icu_datetime::provider::fields::{DecimalSecond, Field, FieldSymbol};
use icu_datetime::provider::pattern::{PatternItem, runtime};
use icu_locale::Locale;
use icu_time::zone::models::AtTime;
use icu_time::{TimeZoneInfo, ZonedDateTime};
use writeable::TryWriteable;

use super::pattern::{Item, Pattern, ZONE};
use crate::error::{Error, Result};
use crate::parts::{Parts, Writer};

pub type Moment = ZonedDateTime<Iso, TimeZoneInfo<AtTime>>;

type Fill = Box<dyn Fn(&Moment) -> Result<Parts>>;

#[derive(Clone, Copy)]
pub enum Calendar {
    Gregorian,
    Buddhist,
    Hebrew,
    Hijri,
    Indian,
    Persian,
}

pub struct Renderer {
    pub calendar: Calendar,
    pub locale: Locale,
    /// What the hour after midnight is called, if not 0 or 12.
    midnight: Option<String>,
    fill: Fill,
}

/// A macro, since a function would need a dozen bounds on the calendar.
macro_rules! fill {
    ($calendar:expr, $locale:expr, $pattern:expr) => {{
        // Loading by the whole pattern would link the names of all the world's cities, which Intl never shows.
        let mut local = $pattern.clone();
        local.0.drain(local.span(ZONE));
        let mut names = FixedCalendarDateTimeNames::<_, CompositeDateTimeFieldSet>::try_new((&$locale).into())?;
        names.include_for_pattern(&convert(&local)?).map_err(Error::range)?;
        let mut names = names.cast_into_fset::<CompositeFieldSet>();
        match $pattern.fields().find(|(letter, _)| ZONE.contains(*letter)) {
            Some(('z', 4)) => names.include_time_zone_specific_long_names_with_fallback(),
            Some(('z', _)) => names.include_time_zone_specific_short_names_with_fallback(),
            Some(('v', 4)) => names.include_time_zone_generic_long_names_with_fallback(),
            Some(('v', _)) => names.include_time_zone_generic_short_names_with_fallback(),
            Some(_) => names.include_time_zone_localized_offset_names_with_fallback(),
            None => Ok(&mut names),
        }
        .map_err(Error::range)?;
        let pattern = convert($pattern)?;
        Box::new(move |moment: &Moment| {
            let ZonedDateTime { date, time, zone } = *moment;
            let moment = ZonedDateTime { date: date.to_calendar($calendar), time, zone };
            let mut writer = Writer::default();
            let written = names.with_pattern_unchecked(&pattern).format(&moment).try_write_to_parts(&mut writer);
            written.map_err(Error::range)?.map_err(Error::range)?;
            Ok(writer.parts)
        })
    }};
}

impl Renderer {
    pub fn new(calendar: Calendar, locale: Locale, midnight: Option<String>, pattern: &Pattern) -> Result<Self> {
        let fill: Fill = match calendar {
            Calendar::Gregorian => fill!(Gregorian, locale, pattern),
            Calendar::Buddhist => fill!(Buddhist, locale, pattern),
            Calendar::Hebrew => fill!(Hebrew, locale, pattern),
            Calendar::Hijri => fill!(Hijri::new_umm_al_qura(), locale, pattern),
            Calendar::Indian => fill!(Indian, locale, pattern),
            Calendar::Persian => fill!(Persian, locale, pattern),
        };
        Ok(Self { calendar, locale, midnight, fill })
    }

    pub fn with_pattern(&self, pattern: &Pattern) -> Result<Self> {
        Self::new(self.calendar, self.locale.clone(), self.midnight.clone(), pattern)
    }

    pub fn render(&self, moment: &Moment) -> Result<Parts> {
        let mut parts = (self.fill)(moment)?;
        if let Some(midnight) = self.midnight.as_ref().filter(|_| moment.time.hour.number() == 0) {
            parts.0.iter_mut().filter(|part| part.kind == "hour").for_each(|hour| hour.value.clone_from(midnight));
        }
        Ok(parts)
    }
}

fn convert(pattern: &Pattern) -> Result<DateTimePattern> {
    let mut items = Vec::new();
    for item in &pattern.0 {
        match (*item, items.last_mut()) {
            // To ICU4X, seconds and their fraction are one field.
            (Item::Field('S', digits), Some(PatternItem::Field(seconds))) => {
                seconds.symbol = FieldSymbol::DecimalSecond(match digits {
                    1 => DecimalSecond::Subsecond1,
                    2 => DecimalSecond::Subsecond2,
                    _ => DecimalSecond::Subsecond3,
                });
            }
            (Item::Field(letter, length), _) => {
                let symbol = FieldSymbol::try_from(letter).map_err(Error::range)?;
                items.push(PatternItem::Field(Field::try_from((symbol, length)).map_err(Error::range)?));
            }
            (Item::Literal(c), _) => items.push(PatternItem::Literal(c)),
        }
    }
    Ok(runtime::Pattern::from(items).into())
}
