//! Why one try failed, whether another could help, and how to say so without the key.

use std::time::Duration;

use http::StatusCode;
use http::header::{HeaderMap, LOCATION};
use serde_json::Value;
use url::Url;
use yao_types::{Connector, Error, ErrorKind, Secret, root_cause};

use crate::retry;
use crate::wire::MAX_DOCUMENT;

const MAX_MESSAGE_CHARS: usize = 400;

#[derive(Debug)]
pub struct Failure {
    /// May hold the key, if the provider echoed it. It leaves only through [`Failure::into_error`].
    message: String,
    kind: ErrorKind,
    pub transient: bool,
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub fn permanent(message: impl Into<String>) -> Self {
        Self { message: message.into(), kind: ErrorKind::Provider, transient: false, retry_after: None }
    }

    fn transient(message: impl Into<String>) -> Self {
        Self { transient: true, ..Self::permanent(message) }
    }

    pub fn unreachable(url: &Url, error: &(dyn std::error::Error + 'static)) -> Self {
        Self::transient(format!("no answer from {}: {}", url.origin().ascii_serialization(), reason(error)))
    }

    pub fn silence(waited: Duration) -> Self {
        Self::transient(format!("timeout: the provider sent nothing for {waited:?}"))
    }

    pub fn broken(error: &(dyn std::error::Error + 'static)) -> Self {
        Self::transient(format!("the connection broke before the reply was complete: {}", reason(error)))
    }

    pub fn cut_short() -> Self {
        Self::transient("the stream ended before the reply was complete")
    }

    pub fn too_large() -> Self {
        Self::permanent(format!("the provider sent more than {} MB in one piece", MAX_DOCUMENT >> 20))
    }

    pub fn malformed(error: &serde_json::Error) -> Self {
        Self::permanent(format!("the provider's reply cannot be read: {error}"))
    }

    /// A success whose body is no model's reply, as when the host is a web site.
    pub fn not_a_reply(body: &str) -> Self {
        Self::permanent(with_detail("the response is not a model's reply; check options.host".into(), body))
    }

    pub fn status(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let summary = format!("the provider answered {} {}", status.as_u16(), status.canonical_reason().unwrap_or(""));
        let message = match headers.get(LOCATION).and_then(|location| location.to_str().ok()) {
            Some(location) if status.is_redirection() => format!("{summary}, to {location}; update options.host"),
            _ => with_detail(summary.trim_end().into(), body),
        };
        Self { retry_after: retry::asked_wait(headers), ..Self::classified(message, status.as_u16().into()) }
    }

    /// An error that came inside a 200.
    pub fn reported(error: &Value) -> Self {
        let status = ["code", "status", "type"].iter().find_map(|key| equivalent_status(error.get(key)?));
        let detail = json_message(error).map_or_else(|| error.to_string(), str::to_owned);
        Self::classified(format!("the provider reported an error: {detail}"), status.unwrap_or(400))
    }

    fn classified(message: String, status: u64) -> Self {
        let kind = if status == 429 { ErrorKind::RateLimited } else { ErrorKind::Provider };
        Self { message, kind, transient: matches!(status, 408 | 425 | 429 | 500..=599), retry_after: None }
    }

    pub fn into_error(self, connector: &Connector) -> Error {
        // Redact first: shortening could leave the front of a key behind.
        let message = Secret::new(connector.key.expose().trim()).redact(&self.message);
        Error::new(self.kind, shorten(&message)).within(format_args!("connector {:?}", connector.id))
    }
}

/// Never reqwest's own message, which holds the URL, whose query may hold a key.
pub fn reason(error: &(dyn std::error::Error + 'static)) -> String {
    let cause = root_cause(error);
    if cause.is::<reqwest::Error>() { "the request failed".into() } else { cause.to_string() }
}

fn equivalent_status(code: &Value) -> Option<u64> {
    match code.as_str() {
        None => code.as_u64(),
        Some("rate_limit_error" | "rate_limit_exceeded") => Some(429),
        Some("overloaded_error" | "api_error" | "timeout_error" | "server_error") => Some(503),
        Some(other) => other.parse().ok(),
    }
}

fn with_detail(summary: String, body: &str) -> String {
    let body = body.trim();
    let json = serde_json::from_str::<Value>(body).ok();
    let detail = match &json {
        Some(json) => json_message(json).unwrap_or(body),
        None if body.starts_with('<') => html_title(body).unwrap_or(""),
        None => body,
    };
    if matches!(detail, "" | "{}") { summary } else { format!("{summary}: {detail}") }
}

/// Servers nest their message in `error`, `message` or `detail`, and some wrap it in a list.
fn json_message(value: &Value) -> Option<&str> {
    match value {
        Value::String(message) => Some(message),
        Value::Array(items) => json_message(items.first()?),
        _ => ["message", "error", "detail"].iter().find_map(|key| json_message(value.get(key)?)),
    }
}

fn html_title(page: &str) -> Option<&str> {
    let start = page.to_ascii_lowercase().find("<title>")? + "<title>".len();
    page.get(start..)?.split('<').next()
}

/// One line, of a length that suits a log.
fn shorten(message: &str) -> String {
    let words = message.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(MAX_MESSAGE_CHARS) {
        line.replace_range(end.., "…");
    }
    line
}
