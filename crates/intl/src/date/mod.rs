//! `Intl.DateTimeFormat`. The options pick patterns of the locale's, which are fitted to them and then filled in.

mod options;
mod pattern;
mod range;
mod render;
mod select;
mod zone;

use icu_calendar::AnyCalendarKind;
use icu_locale::extensions::unicode::key;
use serde::Serialize;
use serde_json::{Value, json};

use self::options::{HourCycle, Options};
use self::render::{Calendar, Renderer};
use self::select::Layout;
use self::zone::Zone;
pub use self::zone::zone_names;
use crate::error::{Error, Result};
use crate::negotiate::Chosen;
use crate::number::Symbols;
use crate::parts::Parts;
use crate::service::{Output, Request, Service};

pub const CALENDARS: [(&str, Calendar); 7] = [
    ("buddhist", Calendar::Buddhist),
    ("gregory", Calendar::Gregorian),
    ("hebrew", Calendar::Hebrew),
    ("indian", Calendar::Indian),
    ("islamic-umalqura", Calendar::Hijri),
    ("iso8601", Calendar::Gregorian),
    ("persian", Calendar::Persian),
];

#[derive(Serialize)]
pub struct DateTimeFormat {
    locale: String,
    #[serde(flatten)]
    resolved: Options,
    #[serde(skip)]
    zone: Zone,
    #[serde(skip)]
    layout: Layout,
    #[serde(skip)]
    renderer: Renderer,
}

impl DateTimeFormat {
    pub fn new(request: &Request) -> Result<Self> {
        let mut options = request.options::<Options>()?.checked()?;
        let cycle = options.hour_cycle.map(HourCycle::name).filter(|_| options.hour12.is_none());
        let keywords = [(key!("ca"), options.calendar.as_deref()), (key!("nu"), options.numbering_system.as_deref())];
        let hours = options.hour12.is_none().then_some((key!("hc"), cycle));
        let chosen = Chosen::new(request, &keywords.into_iter().chain(hours).collect::<Vec<_>>())?;
        let symbols = Symbols::new(&chosen)?;
        let (name, calendar) = calendar(&chosen)?;
        let zone = options.time_zone.as_deref().map_or_else(|| Ok(Zone::local()), Zone::named)?;
        options.hour_cycle = chosen.keyword(key!("hc")).and_then(|name| HourCycle::named(&name));
        options.calendar = Some(name);
        options.numbering_system = Some(symbols.system.clone());
        options.time_zone = zone.name.clone();

        let layout = Layout::new(options, &chosen.locale)?;
        let resolved = layout.whole.describe(&layout.options);
        let midnight = (resolved.hour_cycle == Some(HourCycle::H24)).then(|| symbols.plain(24));
        let renderer = Renderer::new(calendar, chosen.locale, midnight, &layout.whole)?;
        Ok(Self { locale: chosen.tag, resolved, zone, layout, renderer })
    }

    fn format(&self, time: i64) -> Result<Parts> {
        let mut parts = self.renderer.render(&self.zone.at(time)?)?;
        for part in &mut parts.0 {
            // As V8 does, since so much code reads "3:04 PM" back.
            if part.value.contains('\u{202f}') {
                part.value = part.value.replace('\u{202f}', " ");
            }
            // ICU4X has no short name for London's winter time, and gives its offset.
            if part.value == "GMT+0" && self.layout.whole.length("z").is_some() {
                part.value = "GMT".into();
            }
        }
        Ok(parts)
    }
}

impl Service for DateTimeFormat {
    fn resolved(&self) -> Value {
        json!(self)
    }

    /// Takes a time in milliseconds, and the end of a range or null.
    fn apply(&self, input: &str) -> Result<Output> {
        let (start, end): (i64, Option<i64>) = serde_json::from_str(input)?;
        Ok(Output::Text(match end {
            None => self.format(start)?,
            Some(end) => range::format(&self.layout, &self.renderer, &self.zone.at(start)?, &self.zone.at(end)?)?,
        }))
    }
}

fn calendar(chosen: &Chosen) -> Result<(String, Calendar)> {
    let usual = || match AnyCalendarKind::try_new((&chosen.locale).into()) {
        Ok(AnyCalendarKind::Buddhist) => "buddhist",
        Ok(AnyCalendarKind::Persian) => "persian",
        _ => "gregory",
    };
    let name = chosen.keyword(key!("ca")).unwrap_or_else(|| usual().into());
    match CALENDARS.into_iter().find(|(known, _)| *known == name) {
        Some((_, calendar)) => Ok((name, calendar)),
        None => Err(Error::unsupported(format!("the calendar \"{name}\""))),
    }
}
