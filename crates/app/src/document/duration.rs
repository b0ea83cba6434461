//! A length of time, as configuration files write it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

/// A number of seconds, or text such as `500ms`, `30s`, `2m` or `90d`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub struct TimeSpan(Duration);

/// Longer than anyone means, and short enough to add to a clock.
const LONGEST: Duration = Duration::from_secs(100 * 365 * 86_400);

impl TimeSpan {
    /// Zero counts as unset.
    pub fn positive(self) -> Option<Duration> {
        Some(self.0.min(LONGEST)).filter(|length| !length.is_zero())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of seconds, or text such as \"30s\"")]
enum Written {
    Seconds(f64),
    Text(String),
}

impl TryFrom<Written> for TimeSpan {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let seconds = |count: f64| Duration::try_from_secs_f64(count).ok();
        let length = match written {
            Written::Seconds(count) => seconds(count),
            // To humantime a capital M is a month, which nobody who writes "5M" for a timeout means.
            Written::Text(text) if text.trim().ends_with('M') => None,
            Written::Text(text) => {
                let text = text.trim().to_lowercase();
                text.parse().map_or_else(|_| humantime::parse_duration(&text).ok(), seconds)
            }
        };
        length.map(Self).ok_or("expected a length of time, such as \"500ms\", \"30s\", \"2m\" or \"90d\"")
    }
}
