//! Which addresses and web pages may reach the server at all.
//!
//! Without `auth`, being on this machine is the only credential. But the user's browser is on it too, and any page
//! can make it call a loopback port: directly (`Origin` tells), or by pointing its own name at it (`Host` tells).

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};
use yao_app::Settings;
use yao_types::{Error, Result};

use crate::error::ApiError;
use crate::state::{Options, ServerState};

const EXPOSED_HEADERS: [&str; 5] = ["x-yao-chat", "x-yao-error", "x-request-id", "x-should-retry", "retry-after"];

pub fn check_address(address: SocketAddr, settings: &Settings, options: &Options) -> Result<()> {
    if settings.auth.is_some() || options.no_auth || address.ip().to_canonical().is_loopback() {
        return Ok(());
    }
    Err(Error::config(format!(
        "{} is beyond loopback, and agent/agent.yml has no `auth`, so anyone could use the assistants and read every \
         chat. Add `auth`, or pass --no-auth if a proxy guards this server",
        address.ip()
    )))
}

/// Refuses the request, or routes it.
pub async fn route(state: &ServerState, router: Router, request: Request<Incoming>) -> Result<Response, Infallible> {
    match admit(&state.engine.app().settings, &state.options, request.headers()) {
        Err(refusal) => Ok(ApiError::from(refusal).into_response()),
        Ok(None) => router.oneshot(request).await,
        Ok(Some(cors)) => Box::pin(cors.layer(router).oneshot(request)).await,
    }
}

/// Gives the CORS rules for a request from a page that the settings let in. Other requests pay nothing for CORS.
fn admit(settings: &Settings, options: &Options, headers: &HeaderMap) -> Result<Option<Box<CorsLayer>>> {
    let open = settings.auth.is_none();
    if open
        && !options.no_auth
        && let Some(host) = value(headers, header::HOST).filter(|host| !is_loopback(host))
    {
        return Err(Error::forbidden(format!(
            "without `auth`, this server answers only as localhost, not as `{host}`; behind a proxy, pass --no-auth"
        )));
    }
    let Some(origin) = value(headers, header::ORIGIN) else { return Ok(None) };
    let named = is_named(origin, &settings.cors_origins);
    if named || settings.cors_origins.iter().any(|allowed| allowed == "*") {
        return Ok(Some(Box::new(cors().allow_credentials(named))));
    }
    if open && !is_own(origin, headers) && !host_of(origin).is_some_and(is_loopback) {
        return Err(Error::forbidden(format!(
            "pages of `{origin}` may not call this server; see `cors.origins` in agent.yml"
        )));
    }
    Ok(None)
}

fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(EXPOSED_HEADERS.map(HeaderName::from_static))
        .max_age(Duration::from_secs(600))
}

/// Whether the request is from no page, from the server's own, or from one that the settings name (`*` names none).
pub fn may_use_cookies(headers: &HeaderMap, cors_origins: &[String]) -> bool {
    value(headers, header::ORIGIN).is_none_or(|origin| is_own(origin, headers) || is_named(origin, cors_origins))
}

fn is_named(origin: &str, cors_origins: &[String]) -> bool {
    cors_origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin))
}

/// A page cannot set `X-Forwarded-Host` without a preflight, which is refused.
fn is_own(origin: &str, headers: &HeaderMap) -> bool {
    let names = [value(headers, header::HOST), value(headers, HeaderName::from_static("x-forwarded-host"))];
    host_of(origin).is_some_and(|host| names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(host)))
}

fn host_of(origin: &str) -> Option<&str> {
    origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"))
}

fn is_loopback(host_and_port: &str) -> bool {
    let Ok(authority) = host_and_port.parse::<Authority>() else { return false };
    let host = authority.host();
    let local = match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback(),
        Err(_) => {
            host.trim_end_matches('.').rsplit('.').next().is_some_and(|top| top.eq_ignore_ascii_case("localhost"))
        }
    };
    local && !host_and_port.contains('@')
}

/// A header that is not text still counts as sent, and matches nothing.
fn value(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}
