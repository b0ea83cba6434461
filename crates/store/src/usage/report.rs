//! Sums of usage.

use std::collections::BTreeMap;
use std::str::FromStr;

use chrono::{DateTime, NaiveDate, NaiveTime};
use futures::FutureExt;
use serde_json::json;
use yao_types::{Error, Object, Period, Result, unknown_name};

use super::amounts::{Amounts, COLUMNS};
use crate::Store;
use crate::sql::{Connection, Key, params};

const MOST_ROWS: usize = 100_000;
/// The year 5138. A larger number is in milliseconds.
const LATEST_SECONDS: i64 = 100_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    User,
    Team,
    Assistant,
    Connector,
    Model,
    Hour,
    Day,
    Month,
}

const DIMENSIONS: [(Dimension, &str, &str); 8] = [
    (Dimension::User, "user", "user_id"),
    (Dimension::Team, "team", "team_id"),
    (Dimension::Assistant, "assistant", "assistant_id"),
    (Dimension::Connector, "connector", "connector"),
    (Dimension::Model, "model", "model"),
    (Dimension::Hour, "hour", "starts_at / 3600000 * 3600000"),
    (Dimension::Day, "day", "starts_at / 86400000 * 86400000"),
    // Days, which are then added up.
    (Dimension::Month, "month", "starts_at / 86400000 * 86400000"),
];

impl Dimension {
    pub fn name(self) -> &'static str {
        DIMENSIONS[self as usize].1
    }

    fn expression(self) -> &'static str {
        DIMENSIONS[self as usize].2
    }

    fn time_format(self) -> Option<&'static str> {
        match self {
            Self::Hour => Some("%Y-%m-%dT%H:00:00Z"),
            Self::Day => Some("%Y-%m-%d"),
            Self::Month => Some("%Y-%m"),
            Self::User | Self::Team | Self::Assistant | Self::Connector | Self::Model => None,
        }
    }
}

impl FromStr for Dimension {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let found = DIMENSIONS.iter().find(|(_, name, _)| written.trim().eq_ignore_ascii_case(name));
        let unknown = || Error::bad_request(unknown_name("group", written, DIMENSIONS.map(|(_, name, _)| name)));
        found.map(|(dimension, ..)| *dimension).ok_or_else(unknown)
    }
}

#[derive(Debug, Clone, Default)]
pub struct UsageQuery {
    pub user_id: Option<String>,
    pub tenant_id: Option<String>,
    /// Unix milliseconds. A minute that lies partly between the two counts whole.
    pub start: Option<i64>,
    pub end: Option<i64>,
    pub group_by: Vec<Dimension>,
}

#[derive(Debug, PartialEq)]
pub struct UsageRow {
    pub group: Vec<(Dimension, Option<String>)>,
    pub amounts: Amounts,
}

impl UsageRow {
    /// Its group, and then its amounts.
    pub fn fields(&self) -> Object {
        let mut fields: Object = self.group.iter().map(|(by, value)| (by.name().into(), json!(value))).collect();
        let mut amounts = self.amounts;
        fields.extend(COLUMNS.into_iter().zip(amounts.columns()).map(|(name, amount)| (name.into(), json!(amount))));
        fields.shift_remove("nanodollars");
        fields.insert("cost".into(), json!(self.amounts.cost()));
        fields
    }
}

/// Unix milliseconds, from Unix seconds, a date in UTC, or a time as RFC 3339 has it.
pub fn parse_time(written: &str) -> Result<i64> {
    // Eight digits are a date without its dashes.
    let seconds = written.parse().ok().filter(|seconds| (0..LATEST_SECONDS).contains(seconds) && written.len() != 8);
    let date = || Some(NaiveDate::from_str(written).ok()?.and_time(NaiveTime::MIN).and_utc().timestamp());
    let time = || Some(DateTime::parse_from_rfc3339(written).ok()?.timestamp());
    let expected = || Error::bad_request("expected Unix seconds, 2026-01-31 or 2026-01-31T09:00:00Z");
    seconds.or_else(date).or_else(time).map(|seconds| seconds * 1000).ok_or_else(expected)
}

impl Store {
    /// In the order of their groups. A group with no usage has no row.
    pub async fn usage(&self, query: UsageQuery) -> Result<Vec<UsageRow>> {
        self.read(|sql| report(sql, query).boxed()).await
    }
}

async fn report(sql: &mut Connection, query: UsageQuery) -> Result<Vec<UsageRow>> {
    let UsageQuery { user_id, tenant_id, start, end, group_by: asked } = query;
    if start.zip(end).is_some_and(|(start, end)| end < start) {
        return Err(Error::bad_request("the end time is before the start time"));
    }
    let is_first = |(at, by): &(usize, &Dimension)| !asked[..*at].contains(by);
    let group_by: Vec<Dimension> = asked.iter().enumerate().filter(is_first).map(|(_, by)| *by).collect();
    let groups: String = group_by.iter().map(|by| format!("{}, ", by.expression())).collect();
    let sums = COLUMNS.map(|column| format!("CAST(sum({column}) AS BIGINT)")).join(", ");
    let whose = if user_id.is_some() { "owner = ?1" } else { "?1 IS NULL" };
    // The constant makes one group of all, and none of nothing.
    let select = format!(
        "SELECT {groups}{sums} FROM usage_counts
        WHERE {whose} AND (?2 IS NULL OR tenant_id = ?2) AND starts_at >= ?3 AND starts_at < ?4
        GROUP BY {groups}starts_at * 0 LIMIT ?5 + 0"
    );
    let (start, end) = (Period::Minute.around(start.unwrap_or(0)).start, end.unwrap_or(i64::MAX));
    let records =
        sql.query(&select, &params![user_id.as_deref().map(Key), &tenant_id, start, end, MOST_ROWS + 1]).await?;
    if records.len() > MOST_ROWS {
        let message = format!("the report has more than {MOST_ROWS} rows; ask for a shorter time, or for fewer groups");
        return Err(Error::bad_request(message));
    }

    let mut sums = BTreeMap::<Vec<Option<String>>, Amounts>::new();
    for mut record in records {
        let group = group_by.iter().map(|by| match by.time_format() {
            Some(format) => {
                Ok(DateTime::from_timestamp_millis(record.take()?).map(|time| time.format(format).to_string()))
            }
            None => record.take(),
        });
        let sum = sums.entry(group.collect::<Result<_>>()?).or_default();
        *sum += Amounts::read(&mut record)?;
    }
    let row = |(values, amounts)| UsageRow { group: group_by.iter().copied().zip(values).collect(), amounts };
    Ok(sums.into_iter().map(row).collect())
}
