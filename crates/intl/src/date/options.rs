//! The options of `Intl.DateTimeFormat`.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::service::{Width, within};

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub calendar: Option<String>,
    pub numbering_system: Option<String>,
    pub time_zone: Option<String>,
    pub hour_cycle: Option<HourCycle>,
    pub hour12: Option<bool>,
    pub weekday: Option<Width>,
    pub era: Option<Width>,
    pub year: Option<Digits>,
    pub month: Option<Month>,
    pub day: Option<Digits>,
    pub day_period: Option<Width>,
    pub hour: Option<Digits>,
    pub minute: Option<Digits>,
    pub second: Option<Digits>,
    pub fractional_second_digits: Option<i16>,
    pub time_zone_name: Option<ZoneName>,
    pub date_style: Option<Style>,
    pub time_style: Option<Style>,
    #[serde(skip_serializing)]
    pub format_matcher: Option<Matcher>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum HourCycle {
    H11,
    H12,
    H23,
    H24,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Digits {
    Numeric,
    #[serde(rename = "2-digit")]
    Two,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Month {
    Numeric,
    #[serde(rename = "2-digit")]
    Two,
    Short,
    Long,
    Narrow,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ZoneName {
    Short,
    Long,
    ShortOffset,
    LongOffset,
    ShortGeneric,
    LongGeneric,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Full,
    Long,
    Medium,
    Short,
}

/// The standard lets both choose as we do.
#[derive(Clone, Deserialize)]
pub enum Matcher {
    #[serde(rename = "best fit", alias = "basic")]
    BestFit,
}

impl HourCycle {
    pub fn name(self) -> &'static str {
        match self {
            Self::H11 => "h11",
            Self::H12 => "h12",
            Self::H23 => "h23",
            Self::H24 => "h24",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::H11, Self::H12, Self::H23, Self::H24].into_iter().find(|cycle| cycle.name() == name)
    }

    pub fn has_twelve(self) -> bool {
        matches!(self, Self::H11 | Self::H12)
    }
}

impl Options {
    pub fn checked(self) -> Result<Self> {
        within("fractionalSecondDigits", self.fractional_second_digits, 1, 3)?;
        if self.day_period.is_some() {
            return Err(Error::unsupported("the option dayPeriod"));
        }
        let has_fields = self.has_date() || self.has_time() || self.time_zone_name.is_some();
        if has_fields && self.has_style() {
            return Err(Error::Type(
                "dateStyle and timeStyle cannot be used with options such as month or hour".into(),
            ));
        }
        Ok(self)
    }

    pub fn has_style(&self) -> bool {
        self.date_style.or(self.time_style).is_some()
    }

    pub fn has_date(&self) -> bool {
        self.weekday.or(self.era).is_some() || self.year.or(self.day).is_some() || self.month.is_some()
    }

    fn has_time(&self) -> bool {
        self.hour.or(self.minute).or(self.second).is_some() || self.fractional_second_digits.is_some()
    }
}
