//! HTTP to providers: the connection pools, and which redirects are followed.

use std::sync::OnceLock;
use std::time::Duration;

use http::Method;
use http::header::{CONTENT_TYPE, LOCATION};
use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder, Request, Response};
use yao_types::{Error, Result};

use crate::endpoint::Endpoint;
use crate::failure::{Failure, reason};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REDIRECTS: usize = 3;

#[derive(Default)]
pub struct Pools {
    /// Made on first use, because loading the system's certificates would slow every start.
    secure: OnceLock<Result<Client>>,
    /// Without those certificates, which a machine that never uses TLS may lack.
    plain: OnceLock<Result<Client>>,
}

impl Pools {
    pub fn for_endpoint(&self, endpoint: &Endpoint) -> Result<&Client> {
        let pool = match endpoint.url.scheme() {
            "https" => self.secure.get_or_init(|| build(Client::builder())),
            _ => self.plain.get_or_init(|| build(Client::builder().tls_certs_only([]))),
        };
        pool.as_ref().map_err(Error::clone)
    }
}

fn build(builder: ClientBuilder) -> Result<Client> {
    let client = builder.connect_timeout(CONNECT_TIMEOUT).redirect(Policy::none()).build();
    client.map_err(|error| Error::internal(format!("cannot set up HTTP: {}", reason(&error))))
}

/// Follows redirects within the origin. One to another origin would carry the key there.
///
/// `body` is not kept while the model thinks, as reqwest's own redirects would keep it. A redirect writes it `again`.
pub async fn post(
    pool: &Client,
    endpoint: &Endpoint,
    body: Vec<u8>,
    again: impl Fn() -> Option<Vec<u8>>,
) -> Result<Response, Failure> {
    let (mut moved, mut body, mut redirects) = (None, Some(body), 0);
    loop {
        let current = moved.as_ref().unwrap_or(endpoint);
        let is_post = body.is_some();
        let response = pool.execute(request(current, body.take())).await;
        let response = response.map_err(|error| Failure::unreachable(&endpoint.url, &error))?;
        let location = response.headers().get(LOCATION).filter(|_| redirects < MAX_REDIRECTS);
        let next = location.and_then(|location| current.within_origin(location.to_str().ok()?));
        moved = match (response.status().as_u16(), next) {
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
fn request(endpoint: &Endpoint, body: Option<Vec<u8>>) -> Request {
    let method = if body.is_some() { Method::POST } else { Method::GET };
    let mut request = Request::new(method, endpoint.url.clone());
    *request.headers_mut() = endpoint.headers.clone();
    *request.body_mut() = body.map(Into::into);
    request
}
