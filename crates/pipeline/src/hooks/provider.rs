//! A class agent's provider and sampling, in the host's terms.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_script::Callback;
use yao_types::{Connector, Error, Object, Protocol, Result, Sampling, Secret, Usage};

use super::ScriptedModel;
use crate::run::Run;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Provider {
    kind: Kind,
    /// Whether the replies come from the author's own `chatInternal`.
    #[serde(default)]
    scripted: bool,
    connector: Option<String>,
    api_key: Option<Secret>,
    host: Option<String>,
    model: Option<String>,
    embed_model: Option<String>,
    #[serde(default)]
    raw: Object,
    #[serde(default)]
    pub rescue_tool_calls: bool,
    retry: Option<Retry>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Connector,
    Openai,
    Ollama,
    Custom,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase", expecting = "expected false or a retry policy")]
enum Retry {
    Switch(bool),
    Policy { max_attempts: Option<u32>, timeout_ms: Option<u64> },
}

impl Provider {
    /// `own` names the assistant's connector, which is used when the agent names no provider.
    pub fn connector(&self, run: &Run, own: Option<&str>) -> Result<Arc<Connector>> {
        let (id, model) = match self.kind {
            Kind::Connector => return run.connector(self.connector.as_deref().or(own)),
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
                let standard = run.connector(Some(&format!("openai/{model}")))?;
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

    pub fn script<'a>(&self, callback: &'a Callback) -> Option<ScriptedModel<'a>> {
        self.scripted.then_some(ScriptedModel { callback, wraps_connector: self.kind != Kind::Custom })
    }

    pub fn embedding_connector(&self, run: &Run) -> Result<Arc<Connector>> {
        if self.kind == Kind::Connector {
            let name = run.exchange.app.settings.embedding.as_deref();
            return run.connector(Some(
                name.ok_or_else(|| Error::config("embed needs system.embedding in agent/agent.yml"))?,
            ));
        }
        let chat = self.connector(run, None)?;
        let usual = if self.kind == Kind::Openai { "text-embedding-3-small" } else { &chat.model };
        let model = self.embed_model.as_deref().unwrap_or(usual).to_owned();
        Ok(Arc::new(Connector { model, raw: Object::new(), ..Connector::clone(&chat) }))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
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

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClassUsage {
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}

impl From<&Usage> for ClassUsage {
    fn from(usage: &Usage) -> Self {
        Self { prompt_tokens: usage.prompt_tokens, completion_tokens: usage.completion_tokens }
    }
}

impl From<ClassUsage> for Usage {
    fn from(ClassUsage { prompt_tokens, completion_tokens }: ClassUsage) -> Self {
        let total_tokens = prompt_tokens.saturating_add(completion_tokens);
        Self { prompt_tokens, completion_tokens, total_tokens, ..Self::default() }
    }
}
