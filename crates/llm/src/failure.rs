//! Why one try failed, whether another could help, and how to say so without the key.

use std::time::Duration;

use http::StatusCode;
use http::header::{HeaderMap, LOCATION};
use serde_json::Value;
use url::Url;
use yao_types::json::well_formed;
use yao_types::{Connector, Error, ErrorKind, ProviderFault, Secret, root_cause};

use crate::complaint::{self, Complaint};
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
    fault: Option<ProviderFault>,
    /// What the provider said, if it did so before any output.
    pub complaint: Option<Box<Complaint>>,
}

impl Failure {
    pub fn permanent(message: impl Into<String>) -> Self {
        let (message, kind) = (message.into(), ErrorKind::Provider);
        Self { message, kind, transient: false, retry_after: None, fault: None, complaint: None }
    }

    fn transient(message: impl Into<String>) -> Self {
        Self { transient: true, fault: Some(ProviderFault::Unavailable), ..Self::permanent(message) }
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

    /// Another try may do better, though the provider is well.
    pub fn garbled_call(reason: &str) -> Self {
        Self { transient: true, ..Self::permanent(format!("the model garbled a tool call (finish_reason {reason:?})")) }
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
        Self {
            retry_after: retry::asked_wait(headers),
            ..Self::classified(message, Complaint::in_body(status.as_u16(), body))
        }
    }

    /// An error that came inside a 200.
    pub fn reported(error: &Value) -> Self {
        let detail = complaint::message(error).unwrap_or_else(|| error.to_string());
        Self::classified(format!("the provider reported an error: {detail}"), Complaint::in_stream(error))
    }

    fn classified(message: String, complaint: Complaint) -> Self {
        let kind = if complaint.status == Some(429) { ErrorKind::RateLimited } else { ErrorKind::Provider };
        let is_full = complaint.is_full_context();
        let transient = !is_full && matches!(complaint.status, Some(408 | 425 | 429 | 500..=599));
        let fault = if is_full {
            Some(ProviderFault::ContextFull)
        } else if transient || complaint.is_rate_limit() {
            Some(ProviderFault::Unavailable)
        } else {
            complaint.is_refusal().then_some(ProviderFault::Refused)
        };
        Self { message, kind, transient, retry_after: None, fault, complaint: Some(Box::new(complaint)) }
    }

    /// Rules out another try, here or elsewhere, which would repeat the output.
    pub fn after_output(self) -> Self {
        Self { transient: false, fault: None, complaint: None, ..self }
    }

    pub fn into_error(self, connector: &Connector) -> Error {
        // Redact first: shortening could leave the front of a key behind.
        let message =
            connector.secrets().into_iter().fold(self.message, |text, secret| Secret::new(secret).redact(&text));
        let provider_status = self.complaint.and_then(|complaint| complaint.status);
        Error { fault: self.fault, provider_status, ..Error::new(self.kind, shorten(&message)) }
            .within(format_args!("connector {:?}", connector.id))
    }
}

/// Never reqwest's own message, which holds the URL, whose query may hold a key.
pub fn reason(error: &(dyn std::error::Error + 'static)) -> String {
    let cause = root_cause(error);
    if cause.is::<reqwest::Error>() { "the request failed".into() } else { cause.to_string() }
}

fn with_detail(summary: String, body: &str) -> String {
    let body = body.trim();
    let json = serde_json::from_str::<Value>(&well_formed(body)).ok();
    let message = json.as_ref().and_then(complaint::message);
    let detail = match &json {
        Some(_) => message.as_deref().unwrap_or(body),
        None if body.starts_with('<') => html_title(body).unwrap_or(""),
        None => body,
    };
    if matches!(detail, "" | "{}") { summary } else { format!("{summary}: {detail}") }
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
