//! The options of `Intl.NumberFormat`, apart from those for rounding.

use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::service::Width;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub numbering_system: Option<String>,
    pub style: StyleName,
    pub currency: Option<String>,
    pub currency_display: Option<CurrencyDisplay>,
    pub currency_sign: Option<CurrencySign>,
    pub unit: Option<String>,
    pub unit_display: Option<Width>,
    #[serde(serialize_with = "false_for_never")]
    pub use_grouping: Option<Grouping>,
    pub notation: Notation,
    pub compact_display: Option<CompactDisplay>,
    pub sign_display: SignDisplay,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum StyleName {
    #[default]
    Decimal,
    Percent,
    Currency,
    Unit,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum CurrencyDisplay {
    #[default]
    Symbol,
    NarrowSymbol,
    Code,
    Name,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum CurrencySign {
    #[default]
    Standard,
    Accounting,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Grouping {
    Auto,
    Always,
    Min2,
    /// The script side's word for `false`.
    #[serde(rename = "")]
    Never,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Notation {
    #[default]
    Standard,
    Scientific,
    Engineering,
    Compact,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum CompactDisplay {
    #[default]
    Short,
    Long,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum SignDisplay {
    #[default]
    Auto,
    Always,
    ExceptZero,
    Negative,
    Never,
}

impl Options {
    /// With the defaults of the options that apply, and without those that do not.
    pub fn resolved(self) -> Result<Self> {
        let (is_currency, is_unit) = (self.style == StyleName::Currency, self.style == StyleName::Unit);
        let is_compact = self.notation == Notation::Compact;
        let currency = self.currency.as_deref().map(currency_code).transpose()?;
        if is_currency && currency.is_none() {
            return Err(Error::Type("the style \"currency\" needs the option currency".into()));
        }
        if is_unit && self.unit.is_none() {
            return Err(Error::Type("the style \"unit\" needs the option unit".into()));
        }
        Ok(Self {
            currency: currency.filter(|_| is_currency),
            currency_display: is_currency.then(|| self.currency_display.unwrap_or_default()),
            currency_sign: is_currency.then(|| self.currency_sign.unwrap_or_default()),
            unit: self.unit.filter(|_| is_unit),
            unit_display: is_unit.then(|| self.unit_display.unwrap_or(Width::Short)),
            use_grouping: self.use_grouping.or(Some(if is_compact { Grouping::Min2 } else { Grouping::Auto })),
            compact_display: is_compact.then(|| self.compact_display.unwrap_or_default()),
            ..self
        })
    }
}

pub fn currency_code(code: &str) -> Result<String> {
    if code.len() != 3 || !code.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(Error::range(format!("\"{code:.40}\" is not a currency code, such as \"USD\"")));
    }
    Ok(code.to_ascii_uppercase())
}

fn false_for_never<S: Serializer>(grouping: &Option<Grouping>, to: S) -> std::result::Result<S::Ok, S::Error> {
    match grouping {
        Some(Grouping::Never) => to.serialize_bool(false),
        _ => grouping.serialize(to),
    }
}
