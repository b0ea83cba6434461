//! Counts each request against its quotas before it begins.
//!
//! A counter is one row, which starts from the usage that its period already has. Every write takes its counters in
//! their order, so that no two wait for each other.

use std::collections::BTreeMap;

use chrono::{DateTime, SecondsFormat};
use futures::FutureExt;
use yao_types::{Error, ErrorKind, Per, Quota, Result};

use super::amounts::{Amounts, Payer};
use crate::Store;
use crate::sql::{Connection, Key, Param, params};

/// Held to add usage and to start a counter, so that each batch is in a counter exactly once.
pub(super) const USAGE_LOCK: &[&str] = &["usage"];

const THE_COUNTER: &str = "per = ?1 AND subject = ?2 AND starts_at = ?3 AND ends_at = ?4";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Counter {
    per: Per,
    subject: String,
    starts_at: i64,
    ends_at: i64,
}

impl Counter {
    fn new(quota: &Quota, payer: &Payer, time: i64) -> Self {
        let period = quota.period.around(time);
        Self { per: quota.per, subject: payer.subject(quota.per), starts_at: period.start, ends_at: period.end }
    }

    fn params(&self) -> [Param<'_>; 4] {
        params![self.per.name(), Key(&self.subject), self.starts_at, self.ends_at]
    }
}

impl Store {
    /// Counts a request that begins `now` against all of `quotas`, or against none: `ErrorKind::QuotaExceeded`.
    pub async fn count_request(&self, payer: &Payer, quotas: &[Quota], now: i64) -> Result<()> {
        let mut counters = BTreeMap::<_, Vec<Quota>>::new();
        for quota in quotas {
            counters.entry(Counter::new(quota, payer, now)).or_default().push(*quota);
        }
        let wanted = counters.keys().cloned().collect();
        let missing = self.read(|sql| missing(sql, wanted).boxed()).await?;
        if !missing.is_empty() {
            self.write(|sql| start(sql, missing).boxed()).await?;
        }
        self.write(move |sql| count(sql, counters, now).boxed()).await
    }
}

/// `spent` has a time for each amount.
pub(super) fn spent_by_counter(spent: Vec<(&Payer, i64, &Amounts)>, quotas: &[Quota]) -> BTreeMap<Counter, Amounts> {
    let kinds = BTreeMap::from_iter(quotas.iter().map(|quota| ((quota.per, quota.period), quota)));
    let mut sums = BTreeMap::new();
    for (payer, time, amounts) in spent.into_iter().filter(|(.., amounts)| amounts.model_calls > 0) {
        for quota in kinds.values() {
            *sums.entry(Counter::new(quota, payer, time)).or_default() += *amounts;
        }
    }
    sums
}

pub(super) async fn add_spent(sql: &mut Connection, sums: BTreeMap<Counter, Amounts>) -> Result<()> {
    let update =
        format!("UPDATE quota_counts SET tokens = tokens + ?5, nanodollars = nanodollars + ?6 WHERE {THE_COUNTER}");
    let rows = sums.iter().map(|(counter, amounts)| {
        let [per, subject, starts_at, ends_at] = counter.params();
        [per, subject, starts_at, ends_at, amounts.total_tokens.into(), amounts.nanodollars.into()]
    });
    let rows: Vec<_> = rows.collect();
    sql.execute_each(&update, &rows).await
}

async fn missing(sql: &mut Connection, counters: Vec<Counter>) -> Result<Vec<Counter>> {
    let (select, mut missing) = (format!("SELECT 1 FROM quota_counts WHERE {THE_COUNTER}"), Vec::new());
    for counter in counters {
        if sql.first(&select, &counter.params()).await?.is_none() {
            missing.push(counter);
        }
    }
    Ok(missing)
}

async fn start(sql: &mut Connection, counters: Vec<Counter>) -> Result<()> {
    sql.lock(USAGE_LOCK).await?;
    for counter in counters {
        let subject = match counter.per {
            Per::User => "owner",
            Per::Team => "team_key",
            Per::Assistant => "assistant_key",
        };
        let insert = format!(
            "INSERT INTO quota_counts
            SELECT ?1, ?2, ?3, ?4, coalesce(sum(requests), 0), coalesce(sum(total_tokens), 0), coalesce(sum(nanodollars), 0)
            FROM usage_counts WHERE {subject} = ?2 AND starts_at >= ?3 AND starts_at < ?4 ON CONFLICT DO NOTHING"
        );
        sql.execute(&insert, &counter.params()).await?;
    }
    Ok(())
}

/// A refusal undoes the write. It names the quota that ends last, since the request can come back no sooner.
async fn count(sql: &mut Connection, counters: BTreeMap<Counter, Vec<Quota>>, now: i64) -> Result<()> {
    let update = format!(
        "UPDATE quota_counts SET requests = requests + 1 WHERE {THE_COUNTER} RETURNING requests - 1, tokens, nanodollars"
    );
    let mut used_up = BTreeMap::new();
    for (counter, quotas) in counters {
        let mut record = sql.first(&update, &counter.params()).await?.unwrap_or_default();
        let (requests, tokens, nanodollars): (i64, i64, i64) = (record.take()?, record.take()?, record.take()?);
        for quota in quotas {
            let amount = quota.used_up(requests as u64, tokens as u64, nanodollars as f64 / 1e9);
            used_up.extend(amount.map(|amount| (counter.ends_at, (quota, amount))));
        }
    }
    let Some((ends_at, (Quota { per, period, .. }, amount))) = used_up.pop_last() else { return Ok(()) };
    let renewal =
        DateTime::from_timestamp_millis(ends_at).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Secs, true);
    let (per, period) = (per.name(), period.name());
    let message = format!("this {per}'s quota of {amount} per {period} is used up; it is renewed at {renewal}");
    let retry_after = Some(((ends_at - now) as u64).div_ceil(1000) as u32);
    Err(Error { retry_after, ..Error::new(ErrorKind::QuotaExceeded, message) })
}
