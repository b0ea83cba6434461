//! What Create and Next may return, and what a run gives its caller.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Audio, Completion, McpSelection, Message, Object, SearchChoice, Skip, ToolResult};

/// `M` is the form of a message: on the way back from an isolate, one that did not change is only an index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object, null or nothing")]
#[schemars(rename = "CreateResult")]
pub struct CreateResult<M = Message> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<M>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub store_input: Option<Vec<M>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llm: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_completion_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audio: Option<Audio>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt_preset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disable_global_prompts: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mcp_servers: Option<Vec<McpSelection>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<Box<Uses>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force_uses: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delegate: Option<Box<Delegate<M>>>,
}

impl<M> CreateResult<M> {
    pub fn map_messages<N>(self, convert: impl Fn(Vec<M>) -> Vec<N>) -> CreateResult<N> {
        let delegate = self.delegate.map(|delegate| {
            let Delegate { agent_id, messages, options, history } = *delegate;
            Box::new(Delegate { agent_id, messages: messages.map(&convert), options, history })
        });
        CreateResult {
            messages: self.messages.map(&convert),
            store_input: self.store_input.map(&convert),
            delegate,
            llm: self.llm,
            connector: self.connector,
            temperature: self.temperature,
            max_tokens: self.max_tokens,
            max_completion_tokens: self.max_completion_tokens,
            audio: self.audio,
            prompt_preset: self.prompt_preset,
            disable_global_prompts: self.disable_global_prompts,
            mcp_servers: self.mcp_servers,
            uses: self.uses,
            force_uses: self.force_uses,
            search: self.search,
            locale: self.locale,
            theme: self.theme,
            route: self.route,
            metadata: self.metadata,
        }
    }
}

impl<M> Default for CreateResult<M> {
    fn default() -> Self {
        Self {
            messages: None,
            store_input: None,
            llm: None,
            connector: None,
            temperature: None,
            max_tokens: None,
            max_completion_tokens: None,
            audio: None,
            prompt_preset: None,
            disable_global_prompts: None,
            mcp_servers: None,
            uses: None,
            force_uses: None,
            search: None,
            locale: None,
            theme: None,
            route: None,
            metadata: None,
            delegate: None,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object, null or nothing")]
pub struct NextResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delegate: Option<Box<Delegate>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Object>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with an agent_id")]
#[schemars(rename = "Delegate")]
pub struct Delegate<M = Message> {
    pub agent_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<M>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<RunOptions>,
    /// `false` keeps the chat's history from the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<bool>,
}

/// The options of one run: from the request, a delegate or a call. Hooks get them as their third argument.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(expecting = "an object")]
#[ts(type = "object")]
pub struct RunOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Object>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<Skip>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disable_global_prompts: Option<bool>,
}

/// Who does a helper's job: an assistant's id, `mcp:<server>.<tool>`, `builtin` or `disabled`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object of strings")]
pub struct Uses {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vision: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audio: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fetch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub web: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyword: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub querydsl: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerank: Option<String>,
}

impl Uses {
    /// Fills what is unset or empty from `weaker`.
    #[must_use]
    pub fn or(&self, weaker: &Self) -> Self {
        let pick = |field: fn(&Self) -> &Option<String>| {
            [self, weaker].into_iter().filter_map(|uses| field(uses).as_ref()).find(|name| !name.is_empty()).cloned()
        };
        Self {
            vision: pick(|uses| &uses.vision),
            audio: pick(|uses| &uses.audio),
            search: pick(|uses| &uses.search),
            fetch: pick(|uses| &uses.fetch),
            web: pick(|uses| &uses.web),
            keyword: pick(|uses| &uses.keyword),
            querydsl: pick(|uses| &uses.querydsl),
            rerank: pick(|uses| &uses.rerank),
        }
    }
}

/// What a run gives its caller.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(type = "object")]
pub struct Response {
    pub request_id: String,
    pub context_id: String,
    pub trace_id: String,
    pub chat_id: String,
    pub assistant_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create: Option<Box<CreateResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion: Option<Completion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<ToolResult>,
}
