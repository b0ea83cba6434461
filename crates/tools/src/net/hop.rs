//! One request in a chain of redirects, and how a redirect changes it.

use bytes::Bytes;
use http::header::{self, HeaderMap, HeaderName, HeaderValue};
use http::{Method, StatusCode};
use reqwest::{Client, RequestBuilder, Response};
use url::Url;
use yao_types::{Error, Result};

use super::FetchRequest;
use crate::Body;
use crate::client::{http_only, parse_url};

/// Headers that belong to the connection. Not every encoding can be read, so none may be asked for.
const IGNORED: [HeaderName; 6] = [
    header::HOST,
    header::CONTENT_LENGTH,
    header::TRANSFER_ENCODING,
    header::CONNECTION,
    header::UPGRADE,
    header::ACCEPT_ENCODING,
];

/// APIs put keys under names of their own, such as `x-api-key`, so credentials are known by part of the name.
const CREDENTIAL_WORDS: [&str; 7] = ["auth", "cookie", "key", "token", "secret", "session", "password"];

pub(super) struct Hop {
    pub url: Url,
    method: Method,
    headers: HeaderMap,
    body: Option<Bytes>,
}

impl TryFrom<FetchRequest> for Hop {
    type Error = Error;

    fn try_from(request: FetchRequest) -> Result<Self> {
        let name = request.method.as_deref().unwrap_or("GET");
        let method = name.to_ascii_uppercase().parse().ok().filter(|method| method != Method::CONNECT);
        Ok(Self {
            url: parse_url(&request.url)?,
            method: method.ok_or_else(|| Error::tool(format!("invalid method {name:?}")))?,
            headers: header_map(&request.headers)?,
            body: request.body.map(Body::into_bytes).transpose()?.map(Bytes::from),
        })
    }
}

fn header_map(pairs: &[(String, String)]) -> Result<HeaderMap> {
    let mut headers = HeaderMap::new();
    for (name, value) in pairs {
        let invalid = || Error::tool(format!("invalid header {name:?}"));
        let name = HeaderName::try_from(name).map_err(|_| invalid())?;
        if !IGNORED.contains(&name) {
            headers.try_append(name, HeaderValue::try_from(value).map_err(|_| invalid())?).map_err(|_| invalid())?;
        }
    }
    Ok(headers)
}

impl Hop {
    pub fn request(&self, client: &Client) -> RequestBuilder {
        let request = client.request(self.method.clone(), self.url.clone()).headers(self.headers.clone());
        match &self.body {
            Some(body) => request.body(body.clone()),
            // Some servers refuse these methods without a length.
            None if matches!(self.method, Method::POST | Method::PUT) => request.header(header::CONTENT_LENGTH, 0),
            None => request,
        }
    }

    /// Follows the Fetch standard's "HTTP-redirect fetch".
    pub fn redirect(&mut self, status: StatusCode, location: &str) -> Result<()> {
        let target = self.url.join(location).map_err(|error| Error::tool(format!("invalid redirect: {error}")))?;
        if target.origin() != self.url.origin() {
            self.remove_headers(|name| CREDENTIAL_WORDS.iter().any(|word| name.contains(word)));
        }
        let becomes_get = match status {
            StatusCode::SEE_OTHER => self.method != Method::HEAD,
            StatusCode::MOVED_PERMANENTLY | StatusCode::FOUND => self.method == Method::POST,
            _ => false,
        };
        if becomes_get {
            (self.method, self.body) = (Method::GET, None);
            self.remove_headers(|name| name.starts_with("content-"));
        }
        self.url = http_only(target)?;
        Ok(())
    }

    fn remove_headers(&mut self, matches: impl Fn(&str) -> bool) {
        let names: Vec<_> = self.headers.keys().filter(|name| matches(name.as_str())).cloned().collect();
        for name in names {
            self.headers.remove(name);
        }
    }
}

/// Where `response` redirects to, if it does.
pub(super) fn location(response: &Response) -> Option<String> {
    let location = response.headers().get(header::LOCATION)?;
    matches!(response.status().as_u16(), 301..=303 | 307 | 308)
        .then(|| String::from_utf8_lossy(location.as_bytes()).into())
}
