//! `Intl.ListFormat`.

use icu_list::ListFormatter;
use icu_list::options::{ListFormatterOptions, ListLength};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use writeable::Writeable;

use crate::error::{Error, Result};
use crate::negotiate::Chosen;
use crate::parts::Writer;
use crate::service::{Output, Request, Service, Width};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    r#type: Kind,
    style: Width,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    #[default]
    Conjunction,
    Disjunction,
    Unit,
}

pub struct ListFormat {
    tag: String,
    options: Options,
    formatter: ListFormatter,
}

impl ListFormat {
    pub fn new(request: &Request) -> Result<Self> {
        let options: Options = request.options()?;
        let Chosen { tag, locale } = Chosen::new(request, &[])?;
        let make = match options.r#type {
            Kind::Conjunction => ListFormatter::try_new_and,
            Kind::Disjunction => ListFormatter::try_new_or,
            Kind::Unit => ListFormatter::try_new_unit,
        };
        let length = match options.style {
            Width::Long => ListLength::Wide,
            Width::Short => ListLength::Short,
            Width::Narrow => ListLength::Narrow,
        };
        let formatter = make(locale.into(), ListFormatterOptions::default().with_length(length))?;
        Ok(Self { tag, options, formatter })
    }
}

impl Service for ListFormat {
    fn resolved(&self) -> Value {
        json!({ "locale": self.tag, "type": self.options.r#type, "style": self.options.style })
    }

    fn apply(&self, input: &str) -> Result<Output> {
        let items: Vec<String> = serde_json::from_str(input)?;
        let mut writer = Writer::default();
        self.formatter.format(items.iter()).write_to_parts(&mut writer).map_err(Error::range)?;
        Ok(Output::Text(writer.parts))
    }
}
