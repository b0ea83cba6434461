//! Where a connector's requests go, and with which headers.

use std::collections::HashMap;
use std::sync::Arc;

use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, USER_AGENT};
use parking_lot::Mutex;
use url::Url;
use yao_types::{AuthMode, Connector, Error, Protocol, Result, Secret};

use crate::route::Route;

const ANTHROPIC_VERSION: &str = "2023-06-01";
const EMBEDDINGS: &str = "/embeddings";
const BAD_HOST: &str = "options.host must be a URL that starts with http:// or https://";

/// Class agents can name any number of providers.
const ENDPOINTS_KEPT: usize = 256;

/// Chat endpoints, kept because working one out takes as long as sending to it.
#[derive(Default)]
pub struct Endpoints(Mutex<HashMap<Address, Arc<Endpoint>>>);

/// All of a connector that its endpoint is made from.
#[derive(PartialEq, Eq, Hash)]
struct Address(Route, String, Option<String>, AuthMode, Secret, Vec<(String, Secret)>);

impl Endpoints {
    pub fn chat(&self, connector: &Connector, route: Route) -> Result<Arc<Endpoint>> {
        let Connector { base_url, version, auth_mode, key, headers, .. } = connector;
        let address = Address(route, base_url.clone(), version.clone(), *auth_mode, key.clone(), headers.clone());
        let mut kept = self.0.lock();
        if let Some(endpoint) = kept.get(&address) {
            return check_model(connector).map(|()| endpoint.clone());
        }
        if kept.len() >= ENDPOINTS_KEPT {
            kept.clear();
        }
        Ok(kept.entry(address).or_insert(Arc::new(Endpoint::chat(connector, route)?)).clone())
    }
}

pub struct Endpoint {
    pub url: Url,
    pub headers: HeaderMap,
}

impl Endpoint {
    pub fn chat(connector: &Connector, route: Route) -> Result<Self> {
        Self::new(connector, route.path())
    }

    pub fn embeddings(connector: &Connector) -> Result<Self> {
        Self::new(connector, EMBEDDINGS)
    }

    /// Where a redirect to `location` leads, unless that is another origin.
    pub fn within_origin(&self, location: &str) -> Option<Self> {
        let url = self.url.join(location).ok().filter(|url| url.origin() == self.url.origin())?;
        Some(Self { url, headers: self.headers.clone() })
    }

    fn new(connector: &Connector, route: &str) -> Result<Self> {
        check_model(connector)?;
        Ok(Self { url: url(connector, route)?, headers: headers(connector)? })
    }
}

fn check_model(connector: &Connector) -> Result<()> {
    if connector.model.is_empty() { Err(misconfigured(connector, "options.model is empty")) } else { Ok(()) }
}

fn url(connector: &Connector, route: &str) -> Result<Url> {
    let mut url = Url::parse(&connector.base_url)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().parse::<http::Uri>().is_ok())
        .ok_or_else(|| misconfigured(connector, BAD_HOST))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(misconfigured(connector, "options.host cannot hold a user or a password; use options.key"));
    }
    let path = match url.path().trim_end_matches('/') {
        "" => "/v1",
        // Azure's portal, among others, hands out the whole address of the endpoint.
        path => Route::ALL
            .map(Route::path)
            .into_iter()
            .chain([route])
            .find_map(|end| path.strip_suffix(end))
            .unwrap_or(path),
    };
    url.set_path(&[path, route].concat());
    if let (Protocol::Openai, Some(version)) = (connector.protocol, version(connector))
        && !url.query_pairs().any(|(name, _)| name == "api-version")
    {
        url.query_pairs_mut().append_pair("api-version", version);
    }
    Ok(url)
}

fn headers(connector: &Connector) -> Result<HeaderMap> {
    let value = |text: &str, option: &str| {
        HeaderValue::from_str(text).map_err(|_| {
            misconfigured(connector, &format!("options.{option} has a character that no header can carry"))
        })
    };
    let mut headers = HeaderMap::new();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    headers.insert(ACCEPT, HeaderValue::from_static("*/*"));
    headers.insert(USER_AGENT, HeaderValue::from_static(concat!("yao-agent/", env!("CARGO_PKG_VERSION"))));
    if connector.protocol == Protocol::Anthropic {
        headers.insert("anthropic-version", value(version(connector).unwrap_or(ANTHROPIC_VERSION), "version")?);
    }
    let key = connector.key.expose().trim();
    if !key.is_empty() {
        let (name, mut credential) = match connector.auth_mode {
            AuthMode::Bearer => (AUTHORIZATION, value(&["Bearer ", key].concat(), "key")?),
            AuthMode::XApiKey => (HeaderName::from_static("x-api-key"), value(key, "key")?),
            AuthMode::ApiKey => (HeaderName::from_static("api-key"), value(key, "key")?),
        };
        credential.set_sensitive(true);
        headers.insert(name, credential);
    }
    for (name, text) in &connector.headers {
        let mut value = value(text.expose(), "headers")?;
        value.set_sensitive(true);
        let bad_name = |_| misconfigured(connector, "options.headers has a name that no header can have");
        headers.insert(HeaderName::try_from(name).map_err(bad_name)?, value);
    }
    Ok(headers)
}

fn version(connector: &Connector) -> Option<&str> {
    connector.version.as_deref().filter(|version| !version.is_empty())
}

fn misconfigured(connector: &Connector, problem: &str) -> Error {
    Error::config(format!("connector {:?}: {problem}", connector.id))
}
