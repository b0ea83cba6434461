//! Reads the tables that `build/` packs. A table has a compressed block for each locale, with a line for each row.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use icu_locale::{Locale, LocaleFallbacker};
use icu_plurals::PluralCategory;
use icu_provider::DataLocale;

use crate::error::{Error, Result};

static INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index.txt"));
static BLOCKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/blocks.bin"));

/// A locale's rows, and after them those that it inherits.
pub struct Table(String);

/// Columns with tabs between them.
#[derive(Clone)]
pub struct Row(String);

impl Table {
    pub fn load(name: &str, locale: &Locale) -> Self {
        Self::load_with(name, locale, "")
    }

    /// `own` has rows of ours, each as `locale/key` and columns. They come before the table's for the same locale.
    pub fn load_with(name: &str, locale: &Locale, own: &str) -> Self {
        let mut text = String::new();
        for locale in lineage(locale) {
            let prefix = format!("{locale}/");
            text.extend(own.lines().filter_map(|line| line.strip_prefix(&prefix)).flat_map(|row| ["\n", row]));
            if let Some(block) = block(name, &locale) {
                // The build wrote it. Were it damaged, the rows would be reported as missing.
                let _ = DeflateDecoder::new(block).read_to_string(&mut text);
            }
        }
        Self(text)
    }

    pub fn get(&self, key: &str) -> Option<Row> {
        find(&self.0, key).map(|row| Row(row.into()))
    }

    /// The row of `key`, unless a locale that is nearer has one of `other`.
    pub fn get_unless(&self, key: &str, other: &str) -> Option<Row> {
        let place = |key| self.0.find(&format!("\n{key}\t")).unwrap_or(usize::MAX);
        self.get(key).filter(|_| place(key) < place(other))
    }

    /// A row that every locale has.
    pub fn row(&self, key: &str) -> Result<Row> {
        self.get(key).ok_or_else(|| Error::range(format!("the locale's data lacks {key:?}")))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.lines().filter_map(|line| Some(line.split_once('\t')?.0))
    }
}

impl Row {
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.0.split('\t')
    }

    pub fn column(&self, at: usize) -> &str {
        self.columns().nth(at).unwrap_or_default()
    }

    /// Of a row that holds plural forms.
    pub fn form(&self, category: PluralCategory) -> &str {
        use PluralCategory::*;
        let at = [Other, Zero, One, Two, Few, Many].iter().position(|each| *each == category);
        Some(self.column(at.unwrap_or(0))).filter(|form| !form.is_empty()).unwrap_or_else(|| self.column(0))
    }
}

impl From<String> for Row {
    fn from(columns: String) -> Self {
        Self(columns)
    }
}

/// Whether the locale, or one that it inherits from, has data of its own.
pub fn is_known(locale: &Locale) -> bool {
    lineage(locale).iter().any(|locale| locale != "und" && block("names", locale).is_some())
}

/// Such as `en-GB`, `en-001`, `en`, `und`.
fn lineage(locale: &Locale) -> Vec<String> {
    let mut steps = LocaleFallbacker::new().for_config(Default::default()).fallback_for(DataLocale::from(&locale.id));
    let mut all = vec![steps.get().to_string()];
    while !steps.get().is_unknown() {
        all.push(steps.step().get().to_string());
    }
    all
}

fn block(name: &str, locale: &str) -> Option<&'static [u8]> {
    BLOCKS.get(find(INDEX, &format!("{name}/{locale}"))?.parse().ok()?..)
}

fn find<'a>(lines: &'a str, key: &str) -> Option<&'a str> {
    let start = format!("\n{key}\t");
    lines.split_once(&start)?.1.split('\n').next()
}
