//! When to try again, and how long to wait first.

use std::time::{Duration, SystemTime};

use http::header::{HeaderMap, RETRY_AFTER};
use yao_types::{Connector, Result};

use crate::failure::Failure;

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_BACKOFF: Duration = Duration::from_secs(8);
/// A provider that asks for more has, in effect, refused.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(60);

pub struct Attempts<'a> {
    connector: &'a Connector,
    made: u32,
}

impl<'a> Attempts<'a> {
    pub fn new(connector: &'a Connector) -> Self {
        Self { connector, made: 0 }
    }

    /// Waits until the next try is due, or gives the error if there is to be none.
    pub async fn wait_after(&mut self, failure: Failure) -> Result<()> {
        self.made += 1;
        let transient = failure.transient;
        let wait = failure.retry_after.unwrap_or_else(|| backoff(self.made));
        let mut error = failure.into_error(self.connector);
        if transient && wait > LONGEST_ASKED_WAIT {
            error.message += &format!(" (it asks for a wait of {} s)", wait.as_secs());
        } else if transient && self.made < self.connector.attempts {
            tracing::warn!("{error}; trying again in {wait:.1?}");
            tokio::time::sleep(wait).await;
            return Ok(());
        } else if self.made > 1 {
            error.message += &format!(" (after {} tries)", self.made);
        }
        Err(error)
    }
}

/// Doubles with each try. The jitter keeps requests that failed together from returning together.
fn backoff(tries: u32) -> Duration {
    let ceiling = FIRST_WAIT.saturating_mul(2_u32.saturating_pow(tries - 1)).min(LONGEST_BACKOFF);
    ceiling.mul_f64(0.5 + fastrand::f64() / 2.0)
}

/// `Retry-After` as seconds or a date, or the `retry-after-ms` that OpenAI and Azure send.
pub fn asked_wait(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
    let number = |text: &str, unit: f64| {
        let count = text.parse::<f64>().ok().filter(|count| *count >= 0.0)?;
        Some(Duration::try_from_secs_f64(count * unit).unwrap_or(Duration::MAX))
    };
    header("retry-after-ms").and_then(|text| number(text, 0.001)).or_else(|| {
        let text = header(RETRY_AFTER.as_str())?;
        let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
        number(text, 1.0).or_else(|| httpdate::parse_http_date(text).ok().map(until))
    })
}
