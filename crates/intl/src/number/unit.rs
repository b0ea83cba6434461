//! The patterns of units, such as `kilometer` and `kilometer-per-hour`.

use icu_locale::{Locale, locale};
use icu_plurals::PluralCategory;

use crate::error::{Error, Result};
use crate::parts::is_spacing;
use crate::service::Width;
use crate::table::{Row, Table};

/// ICU4X has no names for data, temperature or speed. These are their symbols, and their names in English.
const OWN: &str = include_str!("units.tsv");

/// A row of plural forms. `percent` is the locale's patterns for percentages.
pub fn patterns(name: &str, width: Width, locale: &Locale, percent: &Row) -> Result<Row> {
    let table = Table::load_with("units", locale, OWN);
    // A narrow name is left out where it is the same as the short one.
    let get = |name: &str| match (name, width) {
        ("percent", Width::Short | Width::Narrow) => Some(Row::from(percent.column(0).to_owned())),
        (_, Width::Narrow) => table.get(&format!("narrow-{name}")).or_else(|| table.get(&format!("short-{name}"))),
        _ => table.get(&format!("{width}-{name}")),
    };
    let known = unit_names();
    let simple = |unit: &str| match get(unit) {
        _ if !known.iter().any(|known| known == unit) => {
            Err(Error::range(format!("unknown unit \"{name:.40}\"; see Intl.supportedValuesOf(\"unit\")")))
        }
        Some(row) => Ok(row),
        None => Err(Error::unsupported(format!("the {width} name of the unit \"{unit}\" in {}", locale.id))),
    };
    let Some((above, below)) = name.split_once("-per-") else { return simple(name) };
    let (forms, divisor) = (simple(above)?, simple(below)?);
    if let Some(row) = get(name) {
        return Ok(row);
    }
    let per = get(&format!("per-{below}")).map(|row| row.column(0).to_owned()).or_else(|| {
        let divisor = divisor.form(PluralCategory::One).replace("{0}", "");
        Some(get("per")?.column(0).replace("{1}", divisor.trim_matches(is_spacing)))
    });
    let per = per.ok_or_else(|| Error::unsupported(format!("the unit \"{name}\" in {}", locale.id)))?;
    let forms = forms.columns().map(|form| if form.is_empty() { String::new() } else { per.replace("{0}", form) });
    Ok(forms.collect::<Vec<_>>().join("\t").into())
}

pub fn unit_names() -> Vec<String> {
    let english = Table::load_with("units", &locale!("en"), OWN);
    let names = english.keys().filter_map(|key| key.strip_prefix("long-"));
    names.filter(|name| !name.split('-').any(|word| word == "per")).map(String::from).collect()
}
