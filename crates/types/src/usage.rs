//! Tokens, and what they cost.

use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Object;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Usage {
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
    pub total_tokens: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt_tokens_details: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion_tokens_details: Option<Object>,
    /// As [`Completion::connector`](crate::Completion::connector). In a sum, the last that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
}

impl Usage {
    pub fn new(prompt_tokens: u64, completion_tokens: u64) -> Self {
        let total_tokens = prompt_tokens.saturating_add(completion_tokens);
        Self { prompt_tokens, completion_tokens, total_tokens, ..Self::default() }
    }

    pub fn add(&mut self, other: &Self) {
        self.prompt_tokens = self.prompt_tokens.saturating_add(other.prompt_tokens);
        self.completion_tokens = self.completion_tokens.saturating_add(other.completion_tokens);
        self.total_tokens = self.total_tokens.saturating_add(other.total_tokens);
        add_details(&mut self.prompt_tokens_details, &other.prompt_tokens_details);
        add_details(&mut self.completion_tokens_details, &other.completion_tokens_details);
        self.connector = other.connector.clone().or(self.connector.take());
    }

    /// The part of the prompt that was read from the provider's cache.
    pub fn cached_tokens(&self) -> u64 {
        detail(&self.prompt_tokens_details, "cached_tokens").min(self.prompt_tokens)
    }

    /// The part of the prompt that was written to it.
    pub fn cache_write_tokens(&self) -> u64 {
        detail(&self.prompt_tokens_details, "cache_write_tokens").min(self.prompt_tokens - self.cached_tokens())
    }

    pub fn reasoning_tokens(&self) -> u64 {
        detail(&self.completion_tokens_details, "reasoning_tokens")
    }

    /// Gemini has its reasoning in the total and not in `completion_tokens`, and charges for it as output.
    pub fn output_tokens(&self) -> u64 {
        self.completion_tokens.max(self.total_tokens.saturating_sub(self.prompt_tokens))
    }
}

fn detail(details: &Option<Object>, key: &str) -> u64 {
    details.as_ref().and_then(|details| details.get(key)?.as_u64()).unwrap_or(0)
}

fn add_details(sum: &mut Option<Object>, more: &Option<Object>) {
    for (key, count) in more.iter().flatten() {
        let Some(count) = count.as_u64() else { continue };
        let total = sum.get_or_insert_default().entry(key).or_insert(Value::Null);
        *total = total.as_u64().unwrap_or(0).saturating_add(count).into();
    }
}

/// Of one call or of several. The default is that of none, which costs 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PricedUsage {
    #[serde(flatten)]
    pub tokens: Usage,
    /// In dollars. `None` if any of the tokens have no known price.
    pub cost: Option<f64>,
    /// Whether a provider left some of it unreported, as they do when a call is cut off.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub estimated: bool,
}

impl Default for PricedUsage {
    fn default() -> Self {
        Self { tokens: Usage::default(), cost: Some(0.0), estimated: false }
    }
}

impl Deref for PricedUsage {
    type Target = Usage;

    fn deref(&self) -> &Usage {
        &self.tokens
    }
}

impl PricedUsage {
    pub fn add(&mut self, other: &Self) {
        self.tokens.add(other);
        self.cost = self.cost.zip(other.cost).map(|(own, more)| rounded(own + more));
        self.estimated |= other.estimated;
    }
}

/// In dollars for a million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object, as in { \"input\": 2.5, \"output\": 10 }")]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// For input that is read from the provider's cache. The default is `input`.
    pub cached_input: Option<f64>,
    /// For input that is written to it. The default is `input`.
    pub cache_write: Option<f64>,
}

impl Price {
    pub fn of(&self, usage: &Usage) -> f64 {
        let (cached, written) = (usage.cached_tokens(), usage.cache_write_tokens());
        let parts = [
            (usage.prompt_tokens - cached - written, self.input),
            (cached, self.cached_input.unwrap_or(self.input)),
            (written, self.cache_write.unwrap_or(self.input)),
            (usage.output_tokens(), self.output),
        ];
        rounded(parts.into_iter().map(|(tokens, rate)| tokens as f64 * rate).sum::<f64>() / 1e6)
    }
}

/// To a billionth of a dollar, so that 0.1 and 0.2 make 0.3.
pub fn rounded(dollars: f64) -> f64 {
    (dollars * 1e9).round() / 1e9
}
