//! `Intl.Locale`, and the other questions that need no formatter.

use std::collections::BTreeMap;

use icu_calendar::week::WeekInformation;
use icu_casemap::CaseMapper;
use icu_locale::extensions::unicode::Key;
use icu_locale::{Locale, LocaleDirectionality, LocaleExpander, locale};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::negotiate::{canonical, keyword_value, parse, parse_all};
use crate::table::{self, Table};
use crate::{collator, date, number};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Canonical(Vec<String>),
    Supported(Vec<String>),
    /// A tag, and what to change in it: `language`, `script`, `region` and `-u-` keys.
    Describe(String, BTreeMap<String, String>),
    Maximize(String),
    Minimize(String),
    Week(String),
    Direction(String),
    /// A tag and a text.
    LowerCase(String, String),
    UpperCase(String, String),
    Values(String),
}

pub fn answer(question: Question) -> Result<Value> {
    let expander = LocaleExpander::new_extended();
    Ok(match question {
        Question::Canonical(tags) => parse_all(&tags)?.iter().map(Locale::to_string).collect(),
        Question::Supported(tags) => {
            parse_all(&tags)?.into_iter().filter(table::is_known).map(|locale| locale.to_string()).collect()
        }
        Question::Describe(tag, changes) => describe(&changed(parse(&tag)?, &changes)?),
        Question::Maximize(tag) => {
            let mut locale = parse(&tag)?;
            expander.maximize(&mut locale.id);
            locale.to_string().into()
        }
        Question::Minimize(tag) => {
            let mut locale = parse(&tag)?;
            expander.minimize(&mut locale.id);
            locale.to_string().into()
        }
        Question::Week(tag) => week(parse(&tag)?)?,
        Question::Direction(tag) => {
            let is_rtl = LocaleDirectionality::new_extended().is_right_to_left(&parse(&tag)?.id);
            json!({ "direction": if is_rtl { "rtl" } else { "ltr" } })
        }
        Question::LowerCase(tag, text) => CaseMapper::new().lowercase_to_string(&text, &parse(&tag)?.id).into(),
        Question::UpperCase(tag, text) => CaseMapper::new().uppercase_to_string(&text, &parse(&tag)?.id).into(),
        Question::Values(key) => values(&key)?.into(),
    })
}

fn changed(mut locale: Locale, changes: &BTreeMap<String, String>) -> Result<Locale> {
    for (name, value) in changes {
        let invalid = |_| Error::range(format!("\"{value:.40}\" is not a valid {name}"));
        match name.as_str() {
            "language" => locale.id.language = value.parse().map_err(invalid)?,
            "script" => locale.id.script = Some(value.parse().map_err(invalid)?),
            "region" => locale.id.region = Some(value.parse().map_err(invalid)?),
            key => {
                locale.extensions.unicode.keywords.set(key.parse::<Key>().map_err(invalid)?, keyword_value(value)?);
            }
        }
    }
    Ok(canonical(locale))
}

fn describe(locale: &Locale) -> Value {
    let id = &locale.id;
    let keywords = locale.extensions.unicode.keywords.iter().map(|(key, value)| (key.to_string(), value.to_string()));
    json!({
        "tag": locale.to_string(),
        "baseName": id.to_string(),
        "language": id.language.as_str(),
        "script": id.script.map(|script| script.to_string()),
        "region": id.region.map(|region| region.to_string()),
        "variants": (!id.variants.is_empty()).then(|| id.variants.to_string()),
        "keywords": keywords.collect::<BTreeMap<_, _>>(),
    })
}

fn week(mut locale: Locale) -> Result<Value> {
    /// Where a year's first week must have four days in it, as in ISO 8601. ICU4X has dropped this, and luxon reads it.
    const FOUR_DAYS: &str = "AD AN AT AX BE BG CH CZ DE DK EE ES FI FJ FO FR GB GF GG GI GP GR HU IE IM IS IT JE LI LT \
        LU MC MQ NL NO PL PT RE RU SE SJ SK SM VA";
    LocaleExpander::new_extended().maximize(&mut locale.id);
    let week = WeekInformation::try_new((&locale).into())?;
    let mut weekend: Vec<_> = week.weekend().map(|day| day as u8).collect();
    weekend.sort_unstable();
    let has_four = locale.id.region.is_some_and(|region| FOUR_DAYS.contains(region.as_str()));
    Ok(json!({ "firstDay": week.first_weekday as u8, "weekend": weekend, "minimalDays": if has_four { 4 } else { 1 } }))
}

fn values(key: &str) -> Result<Vec<String>> {
    let mut all: Vec<String> = match key {
        "calendar" => date::CALENDARS.map(|(name, _)| name.into()).into(),
        "collation" => collator::COLLATIONS.map(String::from).into(),
        "currency" => {
            Table::load("currencies", &locale!("en")).keys().filter(|key| key.len() == 3).map(String::from).collect()
        }
        "numberingSystem" => number::numbering_systems(),
        "timeZone" => date::zone_names(),
        "unit" => number::unit_names(),
        _ => {
            let known = "calendar, collation, currency, numberingSystem, timeZone, unit";
            return Err(Error::range(format!("unknown key \"{key:.40}\" (known: {known})")));
        }
    };
    all.sort_unstable();
    all.dedup();
    Ok(all)
}
