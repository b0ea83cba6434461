//! A model endpoint, with its variables expanded and its defaults filled in.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Object, Price};

#[derive(Debug, Clone, PartialEq)]
pub struct Connector {
    pub id: String,
    pub label: Option<String>,
    pub protocol: Protocol,
    /// `None` starts with Chat Completions, and moves to Responses if the model asks for that.
    pub api: Option<Api>,
    /// As its author wrote it. With no path, `/v1` is added when it is used.
    pub base_url: String,
    pub model: String,
    /// May be empty, for a local server.
    pub key: Secret,
    pub auth_mode: AuthMode,
    /// They replace ours of the same name.
    pub headers: Vec<(String, Secret)>,
    /// Anthropic's `anthropic-version`, or Azure's `api-version`.
    pub version: Option<String>,
    /// Body keys for a call that does not set them: `temperature`, `max_tokens`, `thinking` and `extra_body`.
    pub defaults: Object,
    /// Which of `defaults` may be sent. `None` means all.
    pub supported_params: Option<BTreeMap<String, Option<ParamRule>>>,
    /// Body keys that are merged last and unchecked: a class agent's `raw`.
    pub raw: Object,
    pub capabilities: Capabilities,
    /// How long the provider may stay silent.
    pub idle_timeout: Duration,
    /// Tries in all, for a failure that another try can mend.
    pub attempts: u32,
    /// As its author gave it. Without one, a list of prices is asked.
    pub price: Option<Price>,
    /// Tried in order when it is unavailable. Their own fallbacks are in this list too, and not in theirs.
    pub fallbacks: Vec<Arc<Connector>>,
}

impl Connector {
    pub fn new(id: impl Into<String>, protocol: Protocol, model: impl Into<String>) -> Self {
        let (base_url, auth_mode) = match protocol {
            Protocol::Openai => ("https://api.openai.com", AuthMode::Bearer),
            Protocol::Anthropic => ("https://api.anthropic.com", AuthMode::XApiKey),
        };
        Self {
            id: id.into(),
            label: None,
            protocol,
            api: None,
            base_url: base_url.into(),
            model: model.into(),
            key: Secret::default(),
            auth_mode,
            headers: Vec::new(),
            version: None,
            defaults: Object::new(),
            supported_params: None,
            raw: Object::new(),
            capabilities: Capabilities::UNDECLARED,
            idle_timeout: Duration::from_secs(120),
            attempts: 3,
            price: None,
            fallbacks: Vec::new(),
        }
    }

    /// Their names, with the values of those that choose a provider's features.
    pub fn headers_without_keys(&self) -> Vec<(String, String)> {
        let chooses =
            |name: &str| ["-beta", "-version"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
        let shown =
            |(name, value): &(String, Secret)| (name.clone(), if chooses(name) { value.expose() } else { "" }.into());
        self.headers.iter().map(shown).collect()
    }

    /// The key and the headers that may hold one, longest first, so that hiding one leaves no part of another.
    pub fn secrets(&self) -> Vec<&str> {
        let mut secrets = vec![self.key.expose().trim()];
        for (_, value) in self.headers.iter().filter(|(name, _)| !is_public_header(name)) {
            let value = value.expose();
            let is_scheme = |word: &str| ["bearer", "basic", "token"].iter().any(|it| word.eq_ignore_ascii_case(it));
            secrets.push(value);
            secrets.extend(value.split_once(' ').filter(|(first, _)| is_scheme(first)).map(|(_, token)| token.trim()));
        }
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    Openai,
    Anthropic,
}

/// Which of OpenAI's two APIs is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Api {
    Chat,
    Responses,
}

/// The header that carries the key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AuthMode {
    Bearer,
    XApiKey,
    ApiKey,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ParamRule {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub allowed_values: Option<Vec<Value>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capabilities {
    pub tool_calls: bool,
    pub vision: bool,
    pub audio: bool,
    pub reasoning: bool,
    pub temperature_adjustable: bool,
    pub max_output_tokens: Option<u64>,
}

impl Capabilities {
    /// With no `capabilities` block nothing is held back: the provider knows its model better than we do.
    pub const UNDECLARED: Self = Self {
        tool_calls: true,
        vision: true,
        audio: true,
        reasoning: true,
        temperature_adjustable: true,
        max_output_tokens: None,
    };
}

/// Whether a header is known to describe a request. Any other may hold a key, whatever its name.
pub fn is_public_header(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_listed = matches!(
        &*name,
        "cache-control" | "content-type" | "http-referer" | "origin" | "referer" | "user-agent" | "x-title"
    );
    is_listed || name.starts_with("accept") || name.ends_with("-beta") || name.ends_with("-version")
}

/// A key. It cannot be printed or serialised by accident.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    pub fn new(key: impl Into<String>) -> Self {
        Self(key.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// `text` without the key, for a message from a server that may echo it.
    pub fn redact(&self, text: &str) -> String {
        // A placeholder such as "k" would match inside ordinary words.
        if self.0.len() < 4 { text.to_owned() } else { text.replace(&self.0, "[redacted]") }
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("[redacted]")
    }
}
