//! package.yao, as it is written.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_types::json::null_as_default;
use yao_types::{LimitOverrides, McpSelection, Object, Permissions, Sampling, Uses};

use super::McpSettings;
use super::approval::ApprovalBlock;
use super::knowledge::KnowledgeSetting;
use crate::document::Shape;
use crate::prompt;
use crate::redact::RedactRule;
use crate::search::SearchBlock;

pub static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<Package>);

/// An assistant.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with a name")]
#[schemars(title = "package.yao")]
pub struct Package {
    /// Shown to users. `{{ key }}` is filled in from `locales/`.
    pub name: String,
    /// Shown to users. `{{ key }}` is filled in from `locales/`.
    pub description: Option<String>,
    /// The default is `assistant`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub avatar: Option<String>,
    /// A connector's id, `use::<role>`, a shorthand such as `openai/<model>`, or `$ENV.NAME`.
    pub connector: Option<String>,
    /// The parameters of each model call.
    #[schemars(with = "Option<Options>")]
    pub options: Option<Object>,
    /// Leaves out agent/prompts.yml.
    pub disable_global_prompts: Option<bool>,
    /// Tools for the model.
    pub mcp: Option<McpBlock>,
    #[serde(skip_serializing)]
    pub(super) approval: Option<ApprovalBlock>,
    pub uses: Option<Uses>,
    /// Overrides agent/search.yml, and lets the assistant search when a question needs it.
    pub search: Option<SearchBlock>,
    /// Makes the Markdown and text files in knowledge/ searchable, by the model and by `ctx.search.KB`.
    #[serde(skip_serializing)]
    pub(super) knowledge: Option<KnowledgeSetting>,
    /// Unlisted and out of reach over HTTP: only other assistants can call it.
    pub internal: Option<bool>,
    /// false keeps the calls to tools and their results from clients, but for a call that waits for an approval.
    #[serde(skip_serializing)]
    pub(crate) expose_tools: Option<bool>,
    /// false calls the model even when Create has sent text of its own.
    pub mixed_mode: Option<bool>,
    /// What the assistant's code may reach. Nothing is granted by default.
    #[serde(skip_serializing)]
    pub(crate) permissions: Option<Permissions>,
    pub limits: Option<LimitOverrides>,
    /// What to take out of this assistant's input, output and tools, and those of the assistants that it starts.
    #[serde(default, skip_serializing)]
    pub(crate) redact: Vec<RedactRule>,
    /// Used when there is no prompts.yml.
    #[serde(skip_serializing)]
    pub(crate) prompts: Option<Vec<prompt::Entry>>,
    /// Used when there is nothing in prompts/.
    #[serde(skip_serializing)]
    pub(crate) prompt_presets: Option<BTreeMap<String, Vec<prompt::Entry>>>,
    /// Hooks as TypeScript, used when there is no src/index.ts.
    #[serde(skip_serializing)]
    pub(crate) source: Option<String>,
    pub connector_options: Option<ConnectorOptions>,

    #[serde(default)]
    pub tags: Vec<String>,
    /// Lists show the lowest first.
    pub sort: Option<i64>,
    pub placeholder: Option<Placeholder>,
    /// What the assistant can do, in words.
    pub capabilities: Option<String>,
    #[serde(default)]
    pub modes: Vec<String>,
    pub default_mode: Option<String>,
    pub mentionable: Option<bool>,
    pub automated: Option<bool>,
    pub readonly: Option<bool>,
    pub public: Option<bool>,
    pub share: Option<String>,
    pub dependencies: Option<Value>,
    pub workflow: Option<Value>,
    pub version: Option<Value>,
    /// Not supported: use `knowledge`.
    pub kb: Option<Value>,
    /// Not supported.
    pub db: Option<Value>,
    /// Not supported.
    #[serde(skip_serializing)]
    pub sandbox: Option<Value>,
    /// Ignored: the folder gives the id.
    #[serde(skip_serializing)]
    pub assistant_id: Option<Value>,
    /// Ignored.
    #[serde(skip_serializing)]
    pub path: Option<Value>,
}

/// Takes out the lists and blocks that a file written for Yao leaves empty in some other form, such as `""`.
pub fn drop_empty_values(file: &mut Value) {
    const LISTS: [&str; 3] = ["prompts", "tags", "modes"];
    const BLOCKS: [&str; 7] =
        ["prompt_presets", "options", "mcp", "uses", "search", "connector_options", "placeholder"];
    let Some(package) = file.as_object_mut() else { return };
    package.retain(|key, value| {
        let among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        !match value {
            Value::String(text) => text.trim().is_empty() && (among(&LISTS) || among(&BLOCKS)),
            Value::Array(items) => items.is_empty() && among(&BLOCKS),
            Value::Object(keys) => keys.is_empty() && among(&LISTS),
            _ => false,
        }
    });
}

/// As in Yao, a wrong value in most fields is ignored. Where that would change what may run or be reached, it is not.
pub fn leniency(pointer: &str) -> Option<String> {
    let steps: Vec<&str> = pointer.split('/').skip(1).collect();
    let depth = match steps[..] {
        ["options", _, ..] => 2,
        ["mcp", "options", _, ..] => 3,
        [] | ["name" | "mcp" | "uses" | "search" | "connector_options" | "prompts" | "prompt_presets", ..] => {
            return None;
        }
        ["internal" | "permissions" | "limits" | "approval" | "redact" | "expose_tools", ..] => return None,
        _ => 1,
    };
    Some(format!("/{}", steps[..depth].join("/")))
}

/// The shape of `options`. It is read in two parts, since serde loses an error's path in a flattened struct.
#[derive(JsonSchema)]
#[expect(dead_code)]
struct Options {
    #[serde(flatten)]
    sampling: Sampling,
    /// Tools in OpenAI's form, offered beside those of `mcp`.
    tools: Option<Vec<Object>>,
    /// Accepted, with no effect: the model's reply is always streamed.
    stream: Option<bool>,
}

/// What a client shows in an empty chat.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Placeholder {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<String>,
}

/// Which connectors a client may choose for this assistant.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct ConnectorOptions {
    /// false allows no choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optional: Option<bool>,
    /// Their ids. Empty allows all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub connectors: Vec<String>,
    /// Capabilities that a connector must have: `tool_calls`, `vision`, `audio`, `reasoning`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with servers")]
pub struct McpBlock {
    #[serde(default)]
    servers: Vec<Servers>,
    #[serde(default)]
    options: McpOptions,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
struct McpOptions {
    /// false stops after one round of tools.
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_loop: Option<bool>,
    /// How many rounds of tools a run may have. The default is 5.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_turn: Option<NonZeroU32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected \"<id>\", {\"server_id\": \"<id>\", \"tools\": […]} or {\"<id>\": […]}")]
enum Servers {
    Id(String),
    Full(McpSelection),
    ById(BTreeMap<String, Offer>),
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Offer {
    Tools(Option<Vec<String>>),
    Detail {
        #[serde(default, deserialize_with = "null_as_default")]
        tools: Vec<String>,
        #[serde(default, deserialize_with = "null_as_default")]
        resources: Vec<String>,
    },
}

impl McpBlock {
    /// Each server, with the index of the entry that names it.
    pub(crate) fn selections(&self) -> Vec<(usize, McpSelection)> {
        let select = |id: &str, tools: &[String]| McpSelection {
            server_id: id.trim().into(),
            tools: tools.into(),
            resources: Vec::new(),
        };
        let entries = self.servers.iter().map(|entry| match entry {
            Servers::Id(id) => vec![select(id, &[])],
            Servers::Full(full) => vec![select(&full.server_id, &full.tools)],
            Servers::ById(offers) => offers.iter().map(|(id, offer)| select(id, offer.tools())).collect(),
        });
        entries.enumerate().flat_map(|(index, selected)| selected.into_iter().map(move |one| (index, one))).collect()
    }

    pub(crate) fn settings(&self) -> McpSettings {
        let defaults = McpSettings::default();
        McpSettings {
            servers: self.selections().into_iter().map(|(_, selection)| selection).collect(),
            tool_loop: self.options.tool_loop.unwrap_or(defaults.tool_loop),
            max_turn: self.options.max_turn.map_or(defaults.max_turn, NonZeroU32::get),
        }
    }
}

impl Offer {
    fn tools(&self) -> &[String] {
        match self {
            Self::Tools(tools) => tools.as_deref().unwrap_or_default(),
            Self::Detail { tools, .. } => tools,
        }
    }
}
