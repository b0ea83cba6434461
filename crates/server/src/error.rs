//! A failure as OpenAI clients read it: `{"error": {"message", "type", "code"}}`.

use axum::Json;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use yao_types::{Error, ErrorKind};

/// In seconds. OpenAI's libraries ignore a longer `Retry-After`, and try again at once.
const LONGEST_WAIT_OF_CLIENTS: u32 = 60;

pub type ApiResult<T> = Result<T, ApiError>;

/// `?` makes one from an [`Error`], leaving its stack out.
#[derive(Debug, Serialize)]
pub struct ApiError {
    error: Details,
    #[serde(skip)]
    status: StatusCode,
    #[serde(skip)]
    forbids_retry: bool,
    /// In seconds.
    #[serde(skip)]
    retry_after: Option<u32>,
}

#[derive(Debug, Serialize)]
struct Details {
    message: String,
    #[serde(rename = "type")]
    class: &'static str,
    code: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stack: Option<String>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        let class = match status {
            StatusCode::UNAUTHORIZED => "authentication_error",
            StatusCode::FORBIDDEN => "permission_error",
            StatusCode::TOO_MANY_REQUESTS => "rate_limit_error",
            _ if status.is_client_error() => "invalid_request_error",
            _ => "server_error",
        };
        Self {
            error: Details { message: message.into(), class, code, stack: None },
            status,
            forbids_retry: false,
            retry_after: None,
        }
    }

    /// The failure of a run. If it `acted`, a retry could repeat what its hooks and tools did.
    pub fn of_run(error: &Error, acted: bool, with_stack: bool) -> Self {
        let mut failure = Self::from(error.clone());
        failure.forbids_retry |= acted;
        failure.error.stack = error.stack.clone().filter(|_| with_stack);
        failure
    }

    pub fn message(&self) -> &str {
        &self.error.message
    }

    fn with_body(&self, body: impl IntoResponse) -> Response {
        let mut response = (self.status, body).into_response();
        self.add_headers(response.headers_mut());
        response
    }
}

/// For a client whose run has gone without its last event.
pub fn run_died() -> Error {
    Error::internal("the run ended without an answer; the log has the cause")
}

/// A failure for `useChat`, which shows the whole body as the message.
pub struct PlainError(ApiError);

impl<E: Into<ApiError>> From<E> for PlainError {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for PlainError {
    fn into_response(self) -> Response {
        let Details { message, code, .. } = &self.0.error;
        self.0.with_body(([("x-yao-error", *code), ("x-content-type-options", "nosniff")], message.clone()))
    }
}

impl From<Error> for ApiError {
    fn from(Error { kind, message, exception, retry_after, .. }: Error) -> Self {
        use ErrorKind::{Config, Hook, Internal, Provider, RateLimited};

        let (status, message) = exception.map_or((kind.http_status(), message), |own| (own.status, own.message));
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        // A provider's failure is lasting, or has been retried already. A client's retries would multiply ours.
        let forbids_retry = matches!(kind, Config | Hook | Internal | Provider | RateLimited);
        let forbids_retry = forbids_retry || retry_after.is_some_and(|seconds| seconds > LONGEST_WAIT_OF_CLIENTS);
        Self { forbids_retry, retry_after, ..Self::new(status, kind.code(), message) }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        self.with_body(Json(&self))
    }
}

impl ApiError {
    fn add_headers(&self, headers: &mut HeaderMap) {
        if self.forbids_retry {
            headers.insert("x-should-retry", HeaderValue::from_static("false"));
        }
        // A hook that chose this status did not say that a second would do.
        if self.status == StatusCode::SERVICE_UNAVAILABLE && self.error.code != ErrorKind::Hook.code() {
            headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        if let Some(seconds) = self.retry_after {
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
    }
}
