//! `Intl.DisplayNames`, for languages, regions, scripts and currencies.

use icu_locale::LanguageIdentifier;
use icu_locale::subtags::{Region, Script};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::negotiate::{self, Chosen};
use crate::number::currency_code;
use crate::service::{Output, Request, Service, Width};
use crate::table::Table;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    style: Width,
    r#type: Option<Kind>,
    fallback: Fallback,
    language_display: LanguageDisplay,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Language,
    Region,
    Script,
    Currency,
    Calendar,
    DateTimeField,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Fallback {
    #[default]
    Code,
    None,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum LanguageDisplay {
    #[default]
    Dialect,
    Standard,
}

pub struct DisplayNames {
    tag: String,
    options: Options,
    table: Table,
}

impl DisplayNames {
    pub fn new(request: &Request) -> Result<Self> {
        let options: Options = request.options()?;
        let table = match options.r#type.ok_or_else(|| Error::Type("Intl.DisplayNames needs a type".into()))? {
            Kind::Language | Kind::Region | Kind::Script => "names",
            Kind::Currency => "currencies",
            kind @ (Kind::Calendar | Kind::DateTimeField) => {
                return Err(Error::unsupported(format!("the type {} of DisplayNames", json!(kind))));
            }
        };
        let Chosen { tag, locale } = Chosen::new(request, &[])?;
        Ok(Self { tag, options, table: Table::load(table, &locale) })
    }

    fn name(&self, code: &str) -> Option<String> {
        let short = (self.options.style != Width::Long).then(|| self.table.get(&format!("short-{code}"))).flatten();
        short.or_else(|| self.table.get(code)).map(|row| row.column(0).to_owned())
    }

    /// Such as "British English", or "English (Latin, Ireland)".
    fn language(&self, id: &LanguageIdentifier) -> Option<String> {
        let (script, region) = (id.script.map(|code| code.to_string()), id.region.map(|code| code.to_string()));
        let variants = id.variants.iter().map(|code| code.to_string());
        let mut rest: Vec<String> = script.into_iter().chain(region).chain(variants).collect();
        let dialect = rest.iter().enumerate().filter(|_| self.options.language_display == LanguageDisplay::Dialect);
        let dialect =
            dialect.filter_map(|(at, code)| Some((at, self.name(&format!("{}-{code}", id.language))?))).next();
        let name = match dialect {
            Some((at, name)) => {
                rest.remove(at);
                name
            }
            None => self.name(id.language.as_str())?,
        };
        let patterns = self.table.get("patterns")?;
        let join = |at, left: &str, right: &str| patterns.column(at).replace("{0}", left).replace("{1}", right);
        let rest = rest.into_iter().map(|code| self.name(&code).unwrap_or(code));
        Some(rest.reduce(|all, next| join(1, &all, &next)).map(|rest| join(0, &name, &rest)).unwrap_or(name))
    }
}

impl Service for DisplayNames {
    fn resolved(&self) -> Value {
        let Options { style, r#type, fallback, language_display } = &self.options;
        let language_display = (*r#type == Some(Kind::Language)).then_some(language_display);
        json!({
            "locale": self.tag,
            "style": style,
            "type": r#type,
            "fallback": fallback,
            "languageDisplay": language_display,
        })
    }

    fn apply(&self, input: &str) -> Result<Output> {
        let code: String = serde_json::from_str(input)?;
        let invalid =
            |_| Error::range(format!("\"{code:.40}\" is not a code for the type {}", json!(self.options.r#type)));
        let named = |code: String| (self.name(&code), code);
        let (name, code) = match self.options.r#type {
            Some(Kind::Region) => named(code.parse::<Region>().map_err(invalid)?.to_string()),
            Some(Kind::Script) => named(code.parse::<Script>().map_err(invalid)?.to_string()),
            Some(Kind::Currency) => named(currency_code(&code)?),
            _ => {
                let id = negotiate::parse(&code)?.id;
                (self.language(&id), id.to_string())
            }
        };
        Ok(Output::Value(name.or((self.options.fallback == Fallback::Code).then_some(code)).into()))
    }
}
