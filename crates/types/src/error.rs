//! The one error that crosses crates. Its kind decides the HTTP status and whether a hook may catch it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Limit;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    BadRequest,
    Unauthorized,
    /// A foreign origin, or a hook that lacks a grant.
    Forbidden,
    NotFound,
    /// An approval that is no longer open.
    Conflict,
    TooLarge,
    /// The app's own files are wrong: a broken assistant, an unknown connector.
    Config,
    /// A script threw, or returned a wrong value.
    Hook,
    /// A tool, an MCP server, a search provider or a `fetch` failed.
    Tool,
    Provider,
    /// The provider's rate limit outlasted the retries.
    RateLimited,
    /// One of the app's `quotas` is used up.
    QuotaExceeded,
    /// The new input is too long for the model, even with no history.
    ContextLength,
    Store,
    Limit(Limit),
    Overloaded,
    /// The caller has `requests_per_user` in flight already.
    TooManyRequests,
    Cancelled,
    /// Nobody decided on a call in time.
    ApprovalExpired,
    /// The run's server stopped, at a point from which no other could go on.
    Interrupted,
    /// A replay asked for something that its recording does not hold.
    NotRecorded,
    Internal,
}

impl ErrorKind {
    pub fn http_status(self) -> u16 {
        match self {
            Self::BadRequest | Self::ContextLength => 400,
            Self::Unauthorized => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::Conflict | Self::ApprovalExpired | Self::NotRecorded => 409,
            Self::TooLarge => 413,
            Self::RateLimited | Self::QuotaExceeded | Self::TooManyRequests => 429,
            Self::Cancelled => 499,
            Self::Store | Self::Overloaded | Self::Limit(Limit::TotalMemoryMb) => 503,
            Self::Config | Self::Hook | Self::Tool | Self::Limit(_) | Self::Interrupted | Self::Internal => 500,
            Self::Provider => 502,
        }
    }

    /// The `code` that clients and hooks see.
    pub fn code(self) -> &'static str {
        match self {
            Self::BadRequest => "invalid_request",
            Self::Unauthorized => "unauthorized",
            Self::Forbidden => "forbidden",
            Self::NotFound => "not_found",
            Self::Conflict => "conflict",
            Self::TooLarge => "request_too_large",
            Self::Config => "configuration_error",
            Self::Hook => "hook_error",
            Self::Tool => "tool_error",
            Self::Provider => "provider_error",
            Self::RateLimited => "rate_limit_exceeded",
            Self::QuotaExceeded => "quota_exceeded",
            Self::ContextLength => "context_length_exceeded",
            Self::Store => "store_error",
            Self::Overloaded | Self::Limit(Limit::TotalMemoryMb) => "overloaded",
            Self::Limit(_) => "limit_exceeded",
            Self::TooManyRequests => "too_many_requests",
            Self::Cancelled => "cancelled",
            Self::ApprovalExpired => "approval_expired",
            Self::Interrupted => "interrupted",
            Self::NotRecorded => "not_recorded",
            Self::Internal => "internal_error",
        }
    }

    /// Whether the failure ends the whole request, so that no `catch` or `onError` may recover from it.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::Limit(_) | Self::Cancelled | Self::ApprovalExpired | Self::Interrupted | Self::NotRecorded)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error, TS)]
#[error("{message}")]
#[ts(rename = "Failure", optional_fields)]
pub struct Error {
    #[ts(type = "unknown")]
    pub kind: ErrorKind,
    pub message: String,
    /// A script's stack, in TypeScript lines. It is logged, and sent to clients only under `--dev`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stack: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub fault: Option<ProviderFault>,
    /// The HTTP status with which a provider refused a call.
    #[serde(skip)]
    pub provider_status: Option<u16>,
    /// Seconds after which the request may be sent again.
    #[serde(skip)]
    pub retry_after: Option<u32>,
    /// What the client is told, in place of the kind's status and of `message`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(inline)]
    pub exception: Option<Box<Exception>>,
}

/// A script's `new Exception(message, status)`, with a status from 400 to 599.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Exception {
    pub status: u16,
    pub message: String,
}

/// What a provider's failure says about the next thing to try. Each comes before any output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProviderFault {
    /// No answer, a timeout, a 429 or a 5xx, after the connector's own retries. Another connector may do better.
    Unavailable,
    /// The conversation is too long for the model.
    ContextFull,
    /// It is too long for a fallback, while the connector that was asked is unavailable.
    FallbackFull,
    /// Any other 400 or 422, which the same messages would get again.
    Refused,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (stack, fault, provider_status, retry_after, exception) = Default::default();
        Self { kind, message: message.into(), stack, fault, provider_status, retry_after, exception }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadRequest, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Forbidden, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Conflict, message)
    }

    pub fn config(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Config, message)
    }

    pub fn hook(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Hook, message)
    }

    pub fn tool(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Tool, message)
    }

    pub fn provider(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Provider, message)
    }

    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Internal, message)
    }

    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the run was cancelled")
    }

    /// A limit was passed. The message is `what` happened, then the key to raise.
    pub fn limit(limit: Limit, what: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::Limit(limit), format!("{what} (limits.{})", limit.key()))
    }

    /// Puts where it happened in front of the message.
    #[must_use]
    pub fn within(mut self, place: impl std::fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}
