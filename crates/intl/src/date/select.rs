//! Picks the locale's patterns for the fields that were asked for. `build/dates.rs` says what the columns hold.

use icu_locale::Locale;

use super::options::{Digits, HourCycle, Month, Options, Style, ZoneName};
use super::pattern::{HOUR, Item, PERIOD, Pattern};
use crate::error::Result;
use crate::service::Width;
use crate::table::{Row, Table};

/// Patterns by field for the most used locales, with keys that end in a colon. `scripts/intl-patterns.mjs` says why.
const OWN: &str = include_str!("patterns.tsv");

const LONG: usize = 0;
const MEDIUM: usize = 1;
const SHORT: usize = 2;

pub struct Layout {
    pub options: Options,
    pub whole: Pattern,
    pub date: Option<Piece>,
    pub time: Option<Piece>,
    /// What joins a time `{0}` to its zone `{2}`, and to a date `{1}`.
    zone_glue: String,
    date_glue: String,
}

pub struct Piece {
    pub pattern: Pattern,
    /// The row that it came from, which is also that of its patterns for ranges.
    pub key: String,
}

impl Layout {
    pub fn new(options: Options, locale: &Locale) -> Result<Self> {
        let dates = match options.calendar.as_deref() {
            Some("iso8601") => Table::load("gregory", &Locale::UNKNOWN),
            Some("gregory") | None => Table::load_with("gregory", locale, OWN),
            Some(calendar) => Table::load(calendar, locale),
        };
        let times = Table::load_with("times", locale, OWN);
        let (date, time) = (date(&options, &dates)?, time(&options, &times)?);
        let length = match (options.date_style, options.month) {
            (Some(Style::Full | Style::Long), _) | (_, Some(Month::Long)) => 'l',
            (Some(Style::Medium), _) | (_, Some(Month::Short)) => 'm',
            _ => 's',
        };
        let date_glue = match (&date, &time) {
            (Some(date), Some(_)) if date.key == "e" => weekday_glue(dates.row("ej")?.column(3 + MEDIUM)),
            _ => times.row(&format!("{length}dt"))?.column(0).to_owned(),
        };
        let zone_glue = times.row("stz")?.column(0).to_owned();
        let mut layout = Self { options, whole: Pattern::default(), date, time, zone_glue, date_glue };
        layout.whole = layout.join(layout.time.as_ref().map(|time| &time.pattern));
        Ok(layout)
    }

    /// The date, this time and the zone, as far as there are any.
    pub fn join(&self, time: Option<&Pattern>) -> Pattern {
        let zone = match self.options.time_style {
            Some(Style::Full) => Some(ZoneName::Long),
            Some(Style::Long) => Some(ZoneName::Short),
            _ => self.options.time_zone_name,
        };
        let time = match (time, zone.map(Pattern::from)) {
            (Some(time), Some(zone)) => Some(Pattern::compose(&self.zone_glue, &[time, time, &zone])),
            (time, zone) => time.cloned().or(zone),
        };
        match (&self.date, time) {
            (Some(date), Some(time)) => Pattern::compose(&self.date_glue, &[&time, &date.pattern]),
            (date, time) => date.as_ref().map(|date| date.pattern.clone()).or(time).unwrap_or_default(),
        }
    }
}

fn date(options: &Options, table: &Table) -> Result<Option<Piece>> {
    if let Some(style) = options.date_style {
        let (key, length) = match style {
            Style::Full => ("ym0de", LONG),
            Style::Long => ("ym0d", LONG),
            Style::Medium => ("ym0d", MEDIUM),
            Style::Short => ("ym0d", SHORT),
        };
        let pattern = match table.get_unless("styles:", key) {
            Some(own) => Pattern::parse(own.column(style as usize)),
            None => Pattern::parse(table.row(key)?.column(length)),
        };
        return Ok(Some(Piece { pattern, key: key.into() }));
    }
    let Options { year, month, day, weekday, era, .. } = options;
    let fields = [("y", year.is_some()), ("m0", month.is_some()), ("d", day.is_some()), ("e", weekday.is_some())];
    let fields: Vec<_> = fields.into_iter().filter_map(|(field, is_wanted)| is_wanted.then_some(field)).collect();
    let key = fields.concat();
    // No locale has a pattern for a set such as a year and a day. Those are put side by side.
    let keys = if table.get(&key).is_some() { vec![key.as_str()] } else { fields };
    let mut pieces = keys.into_iter().map(|key| date_pattern(key, options, table)).collect::<Result<Vec<_>>>()?;
    if era.is_some() && year.is_none() {
        pieces.push(Pattern::parse("{G}"));
    }
    let pattern = pieces.into_iter().reduce(|all, next| Pattern::compose("{0} {1}", &[&all, &next]));
    let Some(mut pattern) = pattern else { return Ok(None) };
    if *month == Some(Month::Two) || *day == Some(Digits::Two) {
        pattern.unpad("dML");
    }
    Ok(Some(Piece { pattern: pattern.fitted(options), key }))
}

fn date_pattern(key: &str, options: &Options, table: &Table) -> Result<Pattern> {
    let length = match options.month.filter(|_| key.contains('m')) {
        Some(Month::Long) => LONG,
        Some(Month::Short | Month::Narrow) => MEDIUM,
        Some(Month::Numeric | Month::Two) => SHORT,
        None if options.weekday == Some(Width::Long) => LONG,
        None => MEDIUM,
    };
    let has_era = options.era.is_some() && key.contains('y');
    if let Some(own) = own(table, key).filter(|_| !has_era) {
        let group = if options.weekday == Some(Width::Long) && key.contains('e') { 3 } else { 0 };
        return Ok(Pattern::parse(own.column(group + length)));
    }
    if key == "e" && options.hour.is_some() {
        return Ok(Pattern::parse("{E}"));
    }
    let row = table.row(key)?;
    let of_length = |length| Pattern::parse(row.column(if has_era { 6 } else { 3 } + length));
    let pattern = of_length(length);
    // A medium date is all digits in some locales.
    Ok(if length == MEDIUM && key.contains('m') && !pattern.names_month() { of_length(LONG) } else { pattern })
}

fn time(options: &Options, table: &Table) -> Result<Option<Piece>> {
    let has_seconds = options.second.is_some() || options.fractional_second_digits.is_some();
    let precision = match options.time_style {
        Some(Style::Short) => 1,
        Some(_) => 2,
        None if has_seconds => 2,
        None if options.minute.is_some() => 1,
        None if options.hour.is_some() => 0,
        None => return Ok(None),
    };
    let of_key = |key| match own(table, key) {
        Some(own) => Ok(Pattern::parse(own.column(precision))),
        None => Ok(Pattern::parse(table.row(key)?.column(3 * precision + MEDIUM))),
    };
    let usual: Result<Pattern> = of_key("j");
    let (key, mut pattern) = match (options.hour12.or(options.hour_cycle.map(HourCycle::has_twelve)), usual?) {
        (Some(true), usual) if usual.length("H").is_some() => ("h", of_key("h")?),
        (Some(false), usual) if usual.length("H").is_none() => ("h0", of_key("h0")?),
        (_, usual) => ("j", usual),
    };
    if options.time_style.is_none() && options.hour.is_none() {
        pattern = match (options.minute, has_seconds) {
            (Some(_), true) => Pattern(pattern.0[pattern.span("ms")].to_vec()),
            (Some(_), false) => Pattern::parse("{m}"),
            (None, _) => Pattern::parse("{s}"),
        };
    }
    if key == "j" && [options.minute, options.second].contains(&Some(Digits::Two)) {
        pattern.unpad(HOUR);
    }
    if let Some(digits) = options.fractional_second_digits {
        pattern.0.insert(pattern.span("s").end, Item::Field('S', digits.unsigned_abs().into()));
    }
    Ok(Some(Piece { pattern: pattern.fitted(options), key: key.into() }))
}

fn own(table: &Table, key: &str) -> Option<Row> {
    table.get_unless(&format!("{key}:"), key)
}

/// Makes `{1}, {0}` of a pattern with a weekday and a time.
fn weekday_glue(text: &str) -> String {
    let pattern = Pattern::parse(text);
    let time = pattern.span(&format!("{HOUR}{PERIOD}m"));
    let pieces = pattern.0.iter().enumerate().map(|(at, item)| match item {
        _ if at == time.start => "{0}".into(),
        _ if time.contains(&at) => String::new(),
        Item::Field(..) => "{1}".into(),
        Item::Literal(c) => c.to_string(),
    });
    pieces.collect()
}
