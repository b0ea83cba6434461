//! The parameters of a model call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Object;

/// Serialises to the keys of an OpenAI request body.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sampling {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_completion_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top_p: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n: Option<u64>,
    /// A string or a list of strings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presence_penalty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frequency_penalty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logit_bias: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_format: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_choice: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning_effort: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audio: Option<Audio>,
}

impl Sampling {
    /// Fills what is unset from `weaker`. The token limit is one setting, under the name that its author used.
    #[must_use]
    pub fn or(self, weaker: &Self) -> Self {
        let limit = if self.token_limit().is_some() { &self } else { weaker };
        Self {
            max_tokens: limit.max_tokens.filter(|_| limit.max_completion_tokens.is_none()),
            max_completion_tokens: limit.max_completion_tokens,
            temperature: self.temperature.or(weaker.temperature),
            top_p: self.top_p.or(weaker.top_p),
            n: self.n.or(weaker.n),
            stop: self.stop.or_else(|| weaker.stop.clone()),
            presence_penalty: self.presence_penalty.or(weaker.presence_penalty),
            frequency_penalty: self.frequency_penalty.or(weaker.frequency_penalty),
            logit_bias: self.logit_bias.or_else(|| weaker.logit_bias.clone()),
            user: self.user.or_else(|| weaker.user.clone()),
            seed: self.seed.or(weaker.seed),
            response_format: self.response_format.or_else(|| weaker.response_format.clone()),
            tool_choice: self.tool_choice.or_else(|| weaker.tool_choice.clone()),
            reasoning_effort: self.reasoning_effort.or_else(|| weaker.reasoning_effort.clone()),
            audio: self.audio.or_else(|| weaker.audio.clone()),
        }
    }

    pub fn token_limit(&self) -> Option<u64> {
        self.max_completion_tokens.or(self.max_tokens)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with a voice and a format")]
pub struct Audio {
    pub voice: String,
    pub format: String,
}
