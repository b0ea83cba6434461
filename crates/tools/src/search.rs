//! The web search providers.

use std::time::Duration;

use http::HeaderValue;
use reqwest::RequestBuilder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;
use yao_types::{Error, Result, SearchItem, SearchQuery, Secret, json};

use crate::client::{ServiceClient, excerpt, network_error, parse_url, read_body};

const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchKind {
    Tavily,
    Serper,
}

impl SearchKind {
    pub const ALL: [Self; 2] = [Self::Tavily, Self::Serper];

    /// As `search.web.provider` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tavily => "tavily",
            Self::Serper => "serper",
        }
    }

    pub fn key_variable(self) -> &'static str {
        match self {
            Self::Tavily => "TAVILY_API_KEY",
            Self::Serper => "SERPER_API_KEY",
        }
    }

    pub fn base_url_variable(self) -> &'static str {
        match self {
            Self::Tavily => "TAVILY_BASE_URL",
            Self::Serper => "SERPER_BASE_URL",
        }
    }

    fn default_base_url(self) -> &'static str {
        match self {
            Self::Tavily => "https://api.tavily.com",
            Self::Serper => "https://google.serper.dev",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct SearchProvider {
    pub kind: SearchKind,
    pub key: Secret,
    /// `/search` is added unless it is there.
    pub base_url: Option<String>,
}

#[derive(Default)]
pub struct WebSearch {
    client: ServiceClient,
}

impl WebSearch {
    pub fn new() -> Self {
        Self::default()
    }

    pub async fn search(&self, provider: &SearchProvider, query: &SearchQuery) -> Result<Vec<SearchItem>> {
        let mut items = self.ask(provider, query).await.map_err(|error| error.within(provider.kind.name()))?;
        items.truncate(query.limit.unwrap_or(usize::MAX));
        Ok(items)
    }

    async fn ask(&self, provider: &SearchProvider, query: &SearchQuery) -> Result<Vec<SearchItem>> {
        let SearchProvider { kind, key, base_url } = provider;
        let url = endpoint(base_url.as_deref().unwrap_or(kind.default_base_url()))?;
        let request = self.client.for_url(&url).await?.post(url).timeout(TIMEOUT);
        match kind {
            SearchKind::Tavily => {
                let request = request.bearer_auth(key.expose()).json(&TavilyRequest::from(query));
                Ok(send::<TavilyAnswer>(request, key).await?.results.into_iter().map(SearchItem::from).collect())
            }
            SearchKind::Serper => {
                let header =
                    HeaderValue::from_str(key.expose()).map_err(|_| Error::config("the key is not valid text"))?;
                let request = request.header("x-api-key", header).json(&SerperRequest::from(query));
                Ok(send::<SerperAnswer>(request, key).await?.into_items())
            }
        }
    }
}

fn endpoint(base_url: &str) -> Result<Url> {
    let mut url = parse_url(base_url)?;
    url.set_path(&format!("{}/search", url.path().trim_end_matches('/').trim_end_matches("/search")));
    Ok(url)
}

async fn send<T: DeserializeOwned>(request: RequestBuilder, key: &Secret) -> Result<T> {
    let response = request.send().await.map_err(network_error)?;
    let status = response.status();
    let body = read_body(response).await?;
    let body = String::from_utf8_lossy(&body);
    let quote = |text: &str| excerpt(&key.redact(text));
    if !status.is_success() {
        return Err(Error::tool(format!("HTTP {status}: {}", quote(&body))));
    }
    json::parse(&body).map_err(|problem| Error::tool(format!("unreadable answer: {}", quote(&problem))))
}

#[derive(Serialize)]
struct TavilyRequest<'a> {
    query: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_results: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    include_domains: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    time_range: Option<&'a str>,
}

impl<'a> From<&'a SearchQuery> for TavilyRequest<'a> {
    /// Tavily refuses more than 400 characters or 20 results, and its shortest range is a day.
    fn from(SearchQuery { query, limit, sites, time_range }: &'a SearchQuery) -> Self {
        let end = query.char_indices().nth(400).map_or(query.len(), |(index, _)| index);
        Self {
            query: &query[..end],
            max_results: limit.map(|limit| limit.min(20)),
            include_domains: sites,
            time_range: time_range.as_deref().map(|range| if range == "hour" { "day" } else { range }),
        }
    }
}

#[derive(Deserialize)]
struct TavilyAnswer {
    results: Vec<TavilyHit>,
}

#[derive(Deserialize)]
struct TavilyHit {
    title: Option<String>,
    url: Option<String>,
    content: Option<String>,
    score: Option<f64>,
}

impl From<TavilyHit> for SearchItem {
    fn from(TavilyHit { title, url, content, score }: TavilyHit) -> Self {
        Self { title, url, content: content.unwrap_or_default(), score }
    }
}

#[derive(Serialize)]
struct SerperRequest {
    q: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    num: Option<usize>,
    /// Google's time filter: `qdr:` and the unit's first letter.
    #[serde(skip_serializing_if = "Option::is_none")]
    tbs: Option<String>,
}

impl From<&SearchQuery> for SerperRequest {
    fn from(SearchQuery { query, limit, sites, time_range }: &SearchQuery) -> Self {
        let sites: Vec<_> = sites.iter().map(|site| format!("site:{site}")).collect();
        Self {
            q: match sites.as_slice() {
                [] => query.clone(),
                [site] => format!("{query} {site}"),
                several => format!("{query} ({})", several.join(" OR ")),
            },
            num: limit.map(|limit| limit.clamp(1, 100)),
            tbs: time_range.as_ref().and_then(|range| range.chars().next()).map(|unit| format!("qdr:{unit}")),
        }
    }
}

#[derive(Deserialize)]
struct SerperAnswer {
    #[serde(default, deserialize_with = "json::null_as_default")]
    organic: Vec<SerperHit>,
}

#[derive(Deserialize)]
struct SerperHit {
    title: Option<String>,
    link: Option<String>,
    snippet: Option<String>,
}

impl SerperAnswer {
    /// Serper gives no scores, so a hit's score is its reciprocal rank.
    fn into_items(self) -> Vec<SearchItem> {
        let item = |(hit, rank): (SerperHit, u32)| SearchItem {
            title: hit.title,
            url: hit.link,
            content: hit.snippet.unwrap_or_default(),
            score: Some(1.0 / f64::from(rank)),
        };
        self.organic.into_iter().zip(1..).map(item).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_path_of_a_base_url_gains_search() {
        for (base, expected) in [
            ("http://search", "http://search/search"),
            ("https://a.example/v1/search/", "https://a.example/v1/search"),
            ("https://a.example/v1?team=1", "https://a.example/v1/search?team=1"),
        ] {
            assert_eq!(super::endpoint(base).unwrap().as_str(), expected);
        }
    }
}
