//! Where in a request its token and its session id are.

use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};

use super::guard;
use crate::error::{ApiError, ApiResult};
use crate::query::Query;

pub fn token<'a>(headers: &'a HeaderMap, cors_origins: &[String]) -> ApiResult<&'a str> {
    if let Some(authorization) = headers.get(header::AUTHORIZATION) {
        return match str::from_utf8(authorization.as_bytes()).ok().and_then(|value| value.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
            _ => Err(invalid_token("the Authorization header must be `Bearer <token>`")),
        };
    }
    let in_cookie = cookie(headers, "__Host-access_token").or_else(|| cookie(headers, "access_token"));
    // A browser adds cookies to what any page sends, so they count only from pages that the owner trusts.
    in_cookie.filter(|_| guard::may_use_cookies(headers, cors_origins)).ok_or_else(|| {
        let message = "this server needs a key or a token: send `Authorization: Bearer <token>`";
        ApiError::new(StatusCode::UNAUTHORIZED, "token_missing", message)
    })
}

/// The client's own claim, which nothing checks.
pub fn session_id(head: &Parts) -> Option<String> {
    let sent = cookie(&head.headers, "session_id").or_else(|| text(&head.headers, "x-session-id"));
    sent.map(String::from).or_else(|| {
        let query = Query::of(&head.uri);
        query.parse("session_id").or_else(|| query.parse("sid"))
    })
}

/// A header that is there, is UTF-8 and is not blank.
pub fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    str::from_utf8(headers.get(name)?.as_bytes()).ok().map(str::trim).filter(|value| !value.is_empty())
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    let mut cookies = lines.flat_map(|line| line.split(';')).filter_map(|pair| pair.trim().split_once('='));
    cookies.find(|(key, value)| *key == name && !value.is_empty()).map(|(_, value)| value.trim_matches('"'))
}

/// The reason must not quote the token.
pub fn invalid_token(reason: impl Into<String>) -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, "invalid_token", reason)
}
