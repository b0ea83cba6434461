//! A class agent's provider and sampling, in the host's terms.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;
use yao_journal::CallPath;
use yao_script::Callback;
use yao_types::{Connector, Error, Object, Price, Protocol, Result, Sampling, Secret};

use super::model::ScriptedModel;
use crate::connectors;
use crate::run::Run;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Provider {
    kind: Kind,
    /// Whether the replies come from the author's own `chatInternal`.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    scripted: bool,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    calls_super: bool,
    connector: Option<String>,
    #[ts(as = "Option<String>")]
    api_key: Option<Secret>,
    host: Option<String>,
    model: Option<String>,
    embed_model: Option<String>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    raw: Object,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub rescue_tool_calls: bool,
    retry: Option<Retry>,
    price: Option<ClassPrice>,
}

/// In dollars for a thousand tokens.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ClassPrice {
    input: f64,
    output: f64,
    cached_input: Option<f64>,
}

impl From<ClassPrice> for Price {
    fn from(ClassPrice { input, output, cached_input }: ClassPrice) -> Self {
        let cached_input = cached_input.map(|price| price * 1e3);
        Self { input: input * 1e3, output: output * 1e3, cached_input, cache_write: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ProviderKind")]
enum Kind {
    Connector,
    Openai,
    Ollama,
    Custom,
}

#[derive(Deserialize, TS)]
#[serde(untagged, rename_all_fields = "camelCase", expecting = "expected false or a retry policy")]
enum Retry {
    Switch(bool),
    Policy {
        #[ts(optional)]
        max_attempts: Option<u32>,
        #[ts(optional)]
        timeout_ms: Option<u64>,
    },
}

impl Provider {
    /// `own` names the assistant's connector, which is used when the agent names no provider.
    pub fn connector(&self, run: &Run, own: Option<&str>) -> Result<Arc<Connector>> {
        let mut connector = self.without_price(run, own)?;
        if let Some(price) = self.price {
            Arc::make_mut(&mut connector).price = Some(price.into());
        }
        Ok(connector)
    }

    fn without_price(&self, run: &Run, own: Option<&str>) -> Result<Arc<Connector>> {
        let (id, model) = match self.kind {
            Kind::Connector => return connectors::find(run, self.connector.as_deref().or(own)),
            Kind::Openai => ("OpenAIProvider", self.model.as_deref().or(Some("gpt-4o-mini"))),
            Kind::Ollama => ("OllamaProvider", self.model.as_deref()),
            Kind::Custom => ("Providers", Some("custom")),
        };
        let model = model.ok_or_else(|| Error::hook(format!("{id} needs a model")))?;
        let mut connector = Connector { raw: self.raw.clone(), ..Connector::new(id, Protocol::Openai, model) };
        connector.key = self.api_key.clone().unwrap_or_default();
        match (&self.host, self.kind) {
            (Some(host), _) => connector.base_url.clone_from(host),
            (None, Kind::Ollama) => return Err(Error::hook("OllamaProvider needs a host")),
            // The environment's key goes only to the address that it is for, never to one that a script names.
            (None, Kind::Openai) if self.api_key.is_none() => {
                let standard = connectors::find(run, Some(&format!("openai/{model}")))?;
                (connector.base_url, connector.key) = (standard.base_url.clone(), standard.key.clone());
            }
            (None, _) => {}
        }
        match self.retry {
            Some(Retry::Switch(false)) => connector.attempts = 1,
            Some(Retry::Policy { max_attempts, timeout_ms }) => {
                connector.attempts = max_attempts.unwrap_or(connector.attempts).max(1);
                connector.idle_timeout = timeout_ms.map_or(connector.idle_timeout, Duration::from_millis);
            }
            Some(Retry::Switch(true)) | None => {}
        }
        Ok(Arc::new(connector))
    }

    pub fn model(&self, callback: &Callback, path: &CallPath) -> Option<ScriptedModel> {
        let wraps_connector = self.calls_super && self.kind != Kind::Custom;
        self.scripted.then(|| ScriptedModel { callback: callback.clone(), path: path.clone(), wraps_connector })
    }

    pub fn embedding_connector(&self, run: &Run) -> Result<Arc<Connector>> {
        if self.kind == Kind::Connector {
            let name = run.request.app.settings.embedding.as_deref();
            return connectors::find(
                run,
                Some(name.ok_or_else(|| Error::config("embed needs system.embedding in agent/agent.yml"))?),
            );
        }
        let chat = self.without_price(run, None)?;
        let usual = if self.kind == Kind::Openai { "text-embedding-3-small" } else { &chat.model };
        let model = self.embed_model.as_deref().unwrap_or(usual).to_owned();
        Ok(Arc::new(Connector { model, raw: Object::new(), ..Connector::clone(&chat) }))
    }
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ClassSampling {
    temperature: Option<f64>,
    top_p: Option<f64>,
    seed: Option<i64>,
    max_tokens: Option<u64>,
    stop: Option<Value>,
}

impl From<&ClassSampling> for Sampling {
    fn from(own: &ClassSampling) -> Self {
        let ClassSampling { temperature, top_p, seed, max_tokens, ref stop } = *own;
        Self { temperature, top_p, seed, max_tokens, stop: stop.clone(), ..Self::default() }
    }
}
