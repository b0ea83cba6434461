//! What a user, a team or an assistant may use in a period.

use std::ops::Range;

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveTime};
use schemars::JsonSchema;
use serde::Deserialize;

/// Past any of its amounts, requests are refused until the period ends.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object, as in { per: user, period: day, requests: 100 }")]
pub struct Quota {
    pub per: Per,
    pub period: Period,
    pub requests: Option<u64>,
    pub tokens: Option<u64>,
    /// In dollars.
    pub cost: Option<f64>,
}

/// Each of these has the whole quota to itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Per {
    User,
    Team,
    Assistant,
}

/// By the calendar, in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Minute,
    Hour,
    Day,
    Month,
}

impl Quota {
    /// The first of its amounts that has been reached, in words.
    pub fn used_up(&self, requests: u64, tokens: u64, cost: f64) -> Option<String> {
        let requests = self.requests.filter(|most| requests >= *most).map(|most| format!("{most} requests"));
        let tokens = self.tokens.filter(|most| tokens >= *most).map(|most| format!("{most} tokens"));
        requests.or(tokens).or(self.cost.filter(|most| cost >= *most).map(|most| format!("${most}")))
    }
}

impl Per {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Team => "team",
            Self::Assistant => "assistant",
        }
    }
}

impl Period {
    /// The one that holds `time`. All are Unix milliseconds.
    pub fn around(self, time: i64) -> Range<i64> {
        let length = match self {
            Self::Minute => 60_000,
            Self::Hour => 3_600_000,
            Self::Day => 86_400_000,
            Self::Month => {
                let day = DateTime::from_timestamp_millis(time).unwrap_or_default().date_naive();
                let first = day.with_day(1).unwrap_or(day);
                let start_of = |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc().timestamp_millis();
                return start_of(first)..start_of(first + Months::new(1));
            }
        };
        let start = time - time.rem_euclid(length);
        start..start + length
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Minute => "minute",
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Month => "month",
        }
    }
}
