//! What the HTTP users in this crate share.

use std::error::Error as StdError;
use std::time::Duration;

use reqwest::{Client, ClientBuilder, Response};
use tokio::sync::OnceCell;
use url::{Host, Url};
use yao_types::{Error, Result, root_cause};

use crate::body::{MAX_BYTES, too_large};

const USER_AGENT: &str = concat!("yao-agent/", env!("CARGO_PKG_VERSION"));
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

type Configure = fn(ClientBuilder) -> ClientBuilder;

/// A connection pool that is built on first use. Certificates are slow to load, so only `https` loads them.
pub(crate) struct LazyClient {
    configure: Configure,
    plain: OnceCell<Client>,
    secure: OnceCell<Client>,
}

impl LazyClient {
    pub fn new(configure: Configure) -> Self {
        Self { configure, plain: OnceCell::new(), secure: OnceCell::new() }
    }

    pub async fn for_url(&self, url: &Url) -> Result<&Client> {
        let builder = || (self.configure)(Client::builder().user_agent(USER_AGENT).connect_timeout(CONNECT_TIMEOUT));
        if url.scheme() == "https" {
            self.secure.get_or_try_init(|| build(builder())).await
        } else {
            self.plain.get_or_try_init(|| build(builder().tls_certs_only([]))).await
        }
    }
}

async fn build(builder: ClientBuilder) -> Result<Client> {
    let failed = |error: &(dyn StdError + 'static)| Error::tool(format!("cannot set up HTTP: {}", root_cause(error)));
    let built = tokio::task::spawn_blocking(|| builder.build()).await;
    built.map_err(|error| failed(&error))?.map_err(|error| failed(&error))
}

/// For addresses from the app's own configuration. They use the system's proxy, which cannot reach our loopback.
pub(crate) struct ServiceClient {
    local: LazyClient,
    remote: LazyClient,
}

impl Default for ServiceClient {
    fn default() -> Self {
        Self {
            local: LazyClient::new(|builder| keeping_to_the_origin(builder).no_proxy()),
            remote: LazyClient::new(keeping_to_the_origin),
        }
    }
}

impl ServiceClient {
    pub async fn for_url(&self, url: &Url) -> Result<&Client> {
        let is_local = match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        };
        if is_local { &self.local } else { &self.remote }.for_url(url).await
    }
}

/// A redirect to another origin would take a key or a session id with it.
fn keeping_to_the_origin(builder: ClientBuilder) -> ClientBuilder {
    builder.redirect(reqwest::redirect::Policy::custom(|attempt| {
        let earlier = attempt.previous();
        let is_same_origin = earlier.first().is_some_and(|first| first.origin() == attempt.url().origin());
        if is_same_origin && earlier.len() <= 5 { attempt.follow() } else { attempt.stop() }
    }))
}

/// The error does not repeat `text`, which may hold a key.
pub(crate) fn parse_url(text: &str) -> Result<Url> {
    Url::parse(text).map_err(|error| Error::tool(format!("invalid URL: {error}"))).and_then(http_only)
}

pub(crate) fn http_only(url: Url) -> Result<Url> {
    match url.scheme() {
        "http" | "https" => Ok(url),
        other => Err(Error::tool(format!("the URL must begin with http:// or https://, not {other}:"))),
    }
}

pub(crate) async fn read_body(mut response: Response) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(network_error)? {
        if body.len() + chunk.len() > MAX_BYTES {
            return Err(too_large("the response"));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// Leaves out the URL, whose query may hold a key.
pub(crate) fn network_error(error: reqwest::Error) -> Error {
    Error::tool(if error.is_timeout() { "timed out".to_owned() } else { root_cause(&error.without_url()).to_string() })
}

/// The start of a server's own words, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1).take(300).collect()
}
