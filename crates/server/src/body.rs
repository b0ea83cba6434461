//! Extractors whose refusals are [`ApiError`]s, with bodies bounded in size and time.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};
use yao_budget::{Demand, MEMORY, Reservation, SMALL};
use yao_types::{Error, ErrorKind, json};

use crate::error::{ApiError, ApiResult};
use crate::reserved::Reserved;
use crate::state::Shared;

/// A body earns more time at this many bytes a second, so a trickle cannot hold a connection for ever.
const SLOWEST_UPLOAD: f64 = 8.0 * 1024.0;
/// `Content-Length` is only a claim. It is believed once this much has come.
const BELIEVED_AT_ONCE: usize = 1 << 20;
/// The bytes, what they are parsed into, and the parser's own copy of a string with escapes.
const COPIES: u64 = 3;
/// What a parsed value takes besides its text. A body of many tiny ones grows fifty times as it is parsed.
const BYTES_PER_VALUE: u64 = 128;
/// A smaller body cannot grow enough to matter.
const COUNTED_FROM: usize = 256 << 10;

/// A JSON body, whatever its `Content-Type` says. An error names the field.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Shared> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &Shared) -> ApiResult<Self> {
        let bytes = read(request.into_body(), state).await?;
        Ok(Self(parse(text(&bytes)?).map_err(malformed)?))
    }
}

/// The parameters in a route's path.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Shared> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &Shared) -> ApiResult<Self> {
        match axum::extract::Path::from_request_parts(parts, state).await {
            Ok(path) => Ok(Self(path.0)),
            Err(rejection) => Err(Error::bad_request(rejection.body_text()).into()),
        }
    }
}

/// The bytes keep their share of `total_memory_mb`, which is enough to parse them too, until they are dropped.
pub async fn read(mut body: Body, state: &Shared) -> ApiResult<Bytes> {
    let limit_mb = state.engine.app().settings.limits.body_mb;
    let limit = usize::try_from(limit_mb.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
    let too_large = || Error::new(ErrorKind::TooLarge, format!("the body is over {limit_mb} MB (limits.body_mb)"));
    let no_room = |error: Error| error.within("the body cannot be read");
    let announced = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    if announced > limit {
        return Err(too_large().into());
    }
    if announced as u64 * COPIES > SMALL {
        MEMORY.check(announced as u64 * COPIES, Demand::Large).map_err(no_room)?;
    }

    let (started, mut whole, mut memory) = (Instant::now(), Vec::new(), Reservation::default());
    loop {
        let earned = started + Duration::from_secs_f64(whole.len() as f64 / SLOWEST_UPLOAD);
        let deadline = earned.min(Instant::now()) + state.options.read_timeout;
        let Some(frame) = timeout_at(deadline, body.frame()).await.map_err(|_| too_slow())? else { break };
        let Ok(data) = frame.map_err(malformed)?.into_data() else { continue };
        let length = whole.len() + data.len();
        if length > limit {
            return Err(too_large().into());
        }
        if whole.is_empty() && body.is_end_stream() {
            return Ok(data);
        }
        memory.cover(length as u64 * COPIES).map_err(no_room)?;
        let believed = if length > BELIEVED_AT_ONCE { announced } else { announced.min(BELIEVED_AT_ONCE) };
        whole.reserve(believed.saturating_sub(whole.len()));
        whole.extend_from_slice(&data);
    }
    if whole.len() > COUNTED_FROM {
        memory.cover(memory.bytes() + json::count_values(&whole) * BYTES_PER_VALUE).map_err(no_room)?;
    }
    Ok(Reserved::new(whole, memory).into())
}

pub fn text(bytes: &[u8]) -> Result<&str, Error> {
    let text = simdutf8::compat::from_utf8(bytes).map_err(malformed)?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
}

/// Reads a client's JSON. Half an emoji becomes U+FFFD, and only a text that fails as it is pays for the search.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).or_else(|_| json::parse(&json::well_formed(text)))
}

/// Reads a part of a client's JSON, which is at `place`.
pub fn convert<T: DeserializeOwned>(value: &serde_json::Value, place: impl std::fmt::Display) -> Result<T, Error> {
    json::convert(value).map_err(|cause| match cause.strip_prefix("field `") {
        Some(rest) => malformed(format!("field `{place}.{rest}")),
        None => malformed(format!("field `{place}`: {cause}")),
    })
}

pub fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::bad_request(format!("Failed to parse request: {cause}"))
}

fn too_slow() -> ApiError {
    ApiError::new(StatusCode::REQUEST_TIMEOUT, "request_timeout", "the body did not arrive in time")
}
