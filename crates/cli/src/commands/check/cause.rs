//! Why a connector failed, in a user's words, and which setting to look at.

use yao_types::{Connector, Protocol};

/// `said` is the failure's own message, which holds no key. The base URL is never shown, since it may hold one.
pub fn explain(connector: &Connector, has_file: bool, status: Option<u16>, said: &str) -> Option<String> {
    let said = said.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
    let (key, url) = settings(connector, has_file);
    let names_model = says(&["model", "deployment"]);
    let is_unknown =
        says(&["not found", "not_found", "not exist", "unknown model", "invalid model", "not a valid model"]);
    let is_about_key = says(&["api key", "api_key", "api-key"]);

    let wrong_key = || match connector.key.expose() {
        "" => format!("the provider wants a key, and there is none; set {key}"),
        _ => format!("the key is wrong, or is for another service; check {key}"),
    };
    let unknown_model = || format!("the model {:?} is unknown there, or this key may not use it", connector.model);
    let wrong_url = || match path_of(&connector.base_url) {
        path if path.is_empty() || path.ends_with("/v1") => format!("that base URL has no such API; check {url}"),
        path if path.contains("/v1/") => format!("the base URL probably goes on past /v1; check {url}"),
        _ => format!("the base URL probably lacks /v1 at its end; check {url}"),
    };
    Some(match status {
        Some(401) => wrong_key(),
        Some(400 | 403) if is_about_key => wrong_key(),
        Some(403) => format!("this key may not use the model, or not from here; check {key}"),
        Some(404) if names_model => unknown_model(),
        Some(400 | 422) if names_model && is_unknown => unknown_model(),
        Some(300..=399 | 404 | 405) => wrong_url(),
        Some(402) => "the account has no credit".into(),
        Some(400 | 429) if says(&["quota", "credit", "billing"]) => "the account has no credit or quota left".into(),
        Some(429) => "the provider's rate limit is reached; try again later".into(),
        Some(400 | 422 | 500) if says(&["tool", "function"]) => "the model or its server does not take tools".into(),
        Some(501) => "the server does not offer this".into(),
        Some(500..) => "the provider is failing or overloaded; try again later".into(),
        _ if says(&["not a model's reply"]) => wrong_url(),
        Some(_) => return None,
        None if says(&["connection refused"]) => {
            format!("nothing is listening there; start the server, or check {url}")
        }
        None if says(&["corrupt message"]) => format!("the server does not speak TLS; try http:// in {url}"),
        None if says(&["certificate"]) => format!("the server's TLS certificate is not trusted; check {url}"),
        None if says(&["no answer from"]) => format!("the server cannot be reached; check the network and {url}"),
        None if says(&["timeout"]) => "the model did not answer in time; it may still be loading".into(),
        None => return None,
    })
}

/// Where the user sets the key, and the base URL.
fn settings(connector: &Connector, has_file: bool) -> (&'static str, &'static str) {
    match connector.protocol {
        _ if has_file => ("options.key, or the variable that it names", "options.host"),
        _ if connector.id.to_lowercase().starts_with("ollama/") => ("options.key in a connector file", "OLLAMA_HOST"),
        Protocol::Anthropic => ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
        _ => ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    }
}

fn path_of(base_url: &str) -> String {
    url::Url::parse(base_url).map(|url| url.path().trim_end_matches('/').into()).unwrap_or_default()
}
