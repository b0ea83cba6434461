//! HTTP to providers.
//!
//! Under HTTP/1.1 each open stream has a connection of its own, for which reqwest keeps a task and 24 KB of buffers.
//! Hosted providers avoid that by speaking HTTP/2 over TLS. Model servers and gateways nearby speak plain HTTP/1.1,
//! so those are reached through `direct`, which keeps neither. TLS and proxies go through reqwest.

mod direct;
mod idle;
mod incoming;

use std::sync::OnceLock;
use std::time::Duration;

use bytes::Bytes;
use http::header::{CONTENT_TYPE, LOCATION};
use http::{HeaderMap, Method, StatusCode};
use hyper_util::client::proxy::matcher::Matcher;
use yao_types::{Error, Result};

use crate::endpoint::Endpoint;
use crate::failure::{Failure, reason};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REDIRECTS: usize = 3;

pub type Cause = Box<dyn std::error::Error + Send + Sync>;

pub struct Transport {
    direct: direct::Client,
    proxies: Matcher,
    /// Made on first use, because loading the system's certificates would slow every start.
    secure: OnceLock<Result<reqwest::Client>>,
    /// Without those certificates, which a machine that never uses TLS may lack.
    proxied: OnceLock<Result<reqwest::Client>>,
}

/// The way to one origin.
#[derive(Clone, Copy)]
pub enum Route<'a> {
    Direct(&'a direct::Client),
    Reqwest(&'a reqwest::Client),
}

pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Body,
}

/// Dropping it before its end hangs up.
pub enum Body {
    Direct(Box<incoming::Incoming>),
    Reqwest(Box<reqwest::Response>),
}

impl Default for Transport {
    fn default() -> Self {
        let (direct, proxies) = (direct::Client::new(), Matcher::from_system());
        Self { direct, proxies, secure: OnceLock::new(), proxied: OnceLock::new() }
    }
}

impl Transport {
    /// Takes every address for a proxied one. reqwest itself knows no such proxy, and connects to the address.
    #[cfg(test)]
    pub fn through_reqwest() -> Self {
        Self { proxies: Matcher::builder().all("http://unused.test").build(), ..Self::default() }
    }

    pub fn route(&self, endpoint: &Endpoint) -> Result<Route<'_>> {
        let client = match endpoint.url.scheme() {
            "https" => self.secure.get_or_init(|| build(reqwest::Client::builder())),
            _ if self.proxies.intercept(&endpoint.uri).is_none() => return Ok(Route::Direct(&self.direct)),
            _ => self.proxied.get_or_init(|| build(reqwest::Client::builder().tls_certs_only([]))),
        };
        client.as_ref().map(Route::Reqwest).map_err(Error::clone)
    }
}

fn build(builder: reqwest::ClientBuilder) -> Result<reqwest::Client> {
    let client = builder.connect_timeout(CONNECT_TIMEOUT).redirect(reqwest::redirect::Policy::none()).build();
    client.map_err(|error| Error::internal(format!("cannot set up HTTP: {}", reason(&error))))
}

impl Route<'_> {
    /// Follows redirects within the origin. One to another origin would carry the key there.
    ///
    /// `body` is not kept while the model thinks, so a redirect has it written `again`.
    pub async fn post(
        self,
        endpoint: &Endpoint,
        body: Vec<u8>,
        again: impl Fn() -> Option<Vec<u8>>,
    ) -> Result<Response, Failure> {
        let (mut moved, mut body, mut redirects) = (None, Some(body), 0);
        loop {
            let current = moved.as_ref().unwrap_or(endpoint);
            let is_post = body.is_some();
            let response = self.send(current, body.take().map(Bytes::from)).await;
            let response = response.map_err(|cause| Failure::unreachable(&endpoint.url, &*cause))?;
            let location = response.headers.get(LOCATION).filter(|_| redirects < MAX_REDIRECTS);
            let next = location.and_then(|location| current.within_origin(location.to_str().ok()?));
            moved = match (response.status.as_u16(), next) {
                (307 | 308, Some(next)) => {
                    body = is_post.then(&again).flatten();
                    Some(next)
                }
                (301..=303, Some(mut next)) => {
                    next.headers.remove(CONTENT_TYPE);
                    Some(next)
                }
                _ => return Ok(response),
            };
            redirects += 1;
        }
    }

    /// With no `body` it is a GET.
    async fn send(self, endpoint: &Endpoint, body: Option<Bytes>) -> Result<Response, Cause> {
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let client = match self {
            Self::Direct(client) => return client.send(method, endpoint, body.unwrap_or_default()).await,
            Self::Reqwest(client) => client,
        };
        let mut request = reqwest::Request::new(method, endpoint.url.clone());
        *request.headers_mut() = endpoint.headers.clone();
        *request.body_mut() = body.map(Into::into);
        let mut response = Box::new(Box::pin(client.execute(request)).await?);
        let headers = std::mem::take(response.headers_mut());
        Ok(Response { status: response.status(), headers, body: Body::Reqwest(response) })
    }
}

impl Body {
    /// The bytes that have arrived, or `None` at the end.
    pub async fn next(&mut self) -> Result<Option<Bytes>, Failure> {
        match self {
            Self::Direct(body) => body.next().await.map_err(|cause| Failure::broken(&*cause)),
            Self::Reqwest(response) => response.chunk().await.map_err(|error| Failure::broken(&error)),
        }
    }
}
