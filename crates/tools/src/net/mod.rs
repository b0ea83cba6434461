//! HTTP requests from scripts, behind the `net` grant.

mod address;
mod download;
mod encoding;
mod grant;
mod hop;
mod lines;

use std::time::Duration;

use reqwest::{ClientBuilder, Response};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use yao_types::{Error, Grant, Result, causes};

use self::address::Zone;
pub use self::download::Download;
use self::download::failed;
use self::grant::{OutOfReach, Within};
use self::hop::Hop;
pub use self::lines::FetchStream;
use crate::Body;
use crate::client::{LazyClient, network_error};

const MAX_REDIRECTS: usize = 20;
const IDLE_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields = nullable)]
pub struct FetchRequest {
    pub url: String,
    /// `GET` when absent.
    pub method: Option<String>,
    pub headers: Vec<(String, String)>,
    pub body: Option<Body>,
    #[ts(as = "Option<_>", optional)]
    pub redirect: Redirect,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Redirect {
    #[default]
    Follow,
    Manual,
    Error,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct FetchResponse {
    #[serde(flatten)]
    pub head: FetchHead,
    pub body: Body,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FetchHead {
    pub status: u16,
    pub status_text: String,
    /// Where the last redirect led.
    pub url: String,
    pub redirected: bool,
    pub headers: Vec<(String, String)>,
}

/// Each zone has a pool of its own, so that a connection opened under one grant never serves a narrower one.
pub struct Net {
    public: LazyClient,
    private: LazyClient,
}

impl Default for Net {
    fn default() -> Self {
        Self {
            public: LazyClient::new(|builder| guarded(builder, Zone::Public)),
            private: LazyClient::new(|builder| guarded(builder, Zone::Private)),
        }
    }
}

/// A proxy would resolve names itself, and the client's own redirects would skip the grant.
fn guarded(builder: ClientBuilder, reach: Zone) -> ClientBuilder {
    builder
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .dns_resolver(Within(reach))
        .read_timeout(IDLE_TIMEOUT)
}

impl Net {
    pub fn new() -> Self {
        Self::default()
    }

    /// The refusal that the request would meet before anything is sent, if there is one.
    pub fn refusal(grant: &Grant, request: &FetchRequest) -> Option<Error> {
        grant::reach(grant, &request.url.parse().ok()?).err()
    }

    /// Ends when the headers have come.
    pub async fn open(&self, grant: &Grant, request: FetchRequest) -> Result<(FetchHead, Download)> {
        let (response, redirected) = self.follow(grant, request).await?;
        let (status, headers) = (response.status(), response.headers().iter());
        let head = FetchHead {
            status: status.as_u16(),
            status_text: status.canonical_reason().unwrap_or_default().to_owned(),
            url: response.url().to_string(),
            redirected,
            headers: headers
                .map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()))
                .collect(),
        };
        Ok((head, Download::new(response)?))
    }

    pub async fn fetch(&self, grant: &Grant, request: FetchRequest) -> Result<FetchResponse> {
        let ((head, mut download), mut body) = (self.open(grant, request).await?, Vec::new());
        while let Some(piece) = download.next_piece().await? {
            body.extend_from_slice(&piece);
        }
        Ok(FetchResponse { head, body: body.into() })
    }

    pub async fn stream(&self, grant: &Grant, request: FetchRequest) -> Result<FetchStream> {
        self.open(grant, request).await.map(|(head, download)| FetchStream::new(&head, download))
    }

    /// The final response, and whether a redirect led to it.
    async fn follow(&self, grant: &Grant, request: FetchRequest) -> Result<(Response, bool)> {
        let policy = request.redirect;
        let mut hop = Hop::try_from(request)?;
        for redirects in 0..=MAX_REDIRECTS {
            let response = self.send(grant, &hop).await?;
            match (hop::location(&response), policy) {
                (None, _) | (_, Redirect::Manual) => return Ok((response, redirects > 0)),
                (Some(_), Redirect::Error) => return Err(failed(&hop.url, Error::tool("unexpected redirect"))),
                (Some(location), Redirect::Follow) => {
                    hop.redirect(response.status(), &location).map_err(|error| failed(response.url(), error))?;
                }
            }
        }
        Err(failed(&hop.url, Error::tool(format!("more than {MAX_REDIRECTS} redirects"))))
    }

    async fn send(&self, grant: &Grant, hop: &Hop) -> Result<Response> {
        let pool = if grant::reach(grant, &hop.url)? == Zone::Public { &self.public } else { &self.private };
        hop.request(pool.for_url(&hop.url).await?).send().await.map_err(|error| {
            let refusal = causes(&error).find_map(|cause| Some(cause.downcast_ref::<OutOfReach>()?.refusal(&hop.url)));
            refusal.unwrap_or_else(|| failed(&hop.url, network_error(error)))
        })
    }
}
