//! Where a connector's requests go, and with which headers.

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use url::Url;
use yao_types::{AuthMode, Connector, Error, Protocol, Result};

const ANTHROPIC_VERSION: &str = "2023-06-01";
const CHAT_COMPLETIONS: &str = "/chat/completions";
const MESSAGES: &str = "/messages";
const EMBEDDINGS: &str = "/embeddings";

pub struct Endpoint {
    pub url: Url,
    pub headers: HeaderMap,
}

impl Endpoint {
    pub fn chat(connector: &Connector) -> Result<Self> {
        match connector.protocol {
            Protocol::Openai => Self::new(connector, CHAT_COMPLETIONS),
            Protocol::Anthropic => Self::new(connector, MESSAGES),
        }
    }

    pub fn embeddings(connector: &Connector) -> Result<Self> {
        Self::new(connector, EMBEDDINGS)
    }

    fn new(connector: &Connector, route: &str) -> Result<Self> {
        if connector.model.is_empty() {
            return Err(misconfigured(connector, "options.model is empty"));
        }
        Ok(Self { url: url(connector, route)?, headers: headers(connector)? })
    }
}

fn url(connector: &Connector, route: &str) -> Result<Url> {
    let mut url = Url::parse(&connector.base_url)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| misconfigured(connector, "options.host must be a URL that starts with http:// or https://"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(misconfigured(connector, "options.host cannot hold a user or a password; use options.key"));
    }
    let path = match url.path().trim_end_matches('/') {
        "" => "/v1",
        // Azure's portal, among others, hands out the whole address of the endpoint.
        path => path.strip_suffix(route).unwrap_or(path),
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
    Ok(headers)
}

fn version(connector: &Connector) -> Option<&str> {
    connector.version.as_deref().filter(|version| !version.is_empty())
}

fn misconfigured(connector: &Connector, problem: &str) -> Error {
    Error::config(format!("connector {:?}: {problem}", connector.id))
}
