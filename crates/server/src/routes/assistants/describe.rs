//! What a client may learn about an assistant. Fields are let out by name, and prompts and code have none here.

use std::time::UNIX_EPOCH;

use serde::Serialize;
use serde_json::{Value, json};
use yao_app::{App, Assistant, ConnectorOptions, Placeholder};
use yao_types::Object;

const ALWAYS: &[&str] =
    &["assistant_id", "connector", "connector_raw", "created_at", "updated_at", "sandbox", "runnable"];
const LISTED: &[&str] = &[
    "type",
    "name",
    "avatar",
    "description",
    "capabilities",
    "sort",
    "built_in",
    "tags",
    "readonly",
    "public",
    "share",
    "automated",
    "mentionable",
];
const SINGLE: &[&str] = &["modes", "default_mode", "kb", "db", "mcp", "dependencies"];
const ON_REQUEST: &[&str] = &["path", "placeholder", "options", "workflow", "locales"];
const SINGLE_ON_REQUEST: &[&str] = &["connector_options", "disable_global_prompts", "uses", "search"];

#[derive(Clone, Copy)]
pub enum Detail {
    Listed,
    Single,
}

/// The fields that `select` names, or else the usual ones. With no `locale`, text is left as it is written.
pub fn describe(app: &App, assistant: &Assistant, detail: Detail, select: &[&str], locale: Option<&str>) -> Object {
    let (usual, on_request) = match detail {
        Detail::Listed => (LISTED.to_vec(), [ON_REQUEST, SINGLE].concat()),
        Detail::Single => ([LISTED, SINGLE].concat(), [ON_REQUEST, SINGLE_ON_REQUEST].concat()),
    };
    let selected: Vec<_> = usual.iter().chain(&on_request).copied().filter(|name| select.contains(name)).collect();
    let only_always = select.iter().any(|name| ALWAYS.contains(name));
    let wanted = if selected.is_empty() && !only_always { usual } else { selected };

    let mut fields = fields(app, assistant, locale);
    fields.retain(|name, value| {
        if ALWAYS.contains(&name.as_str()) {
            !value.is_null()
        } else {
            wanted.contains(&name.as_str()) && !is_empty(value)
        }
    });
    fields.sort_keys();
    fields
}

/// package.yao, with what the host knows or has translated laid over it.
fn fields(app: &App, assistant: &Assistant, locale: Option<&str>) -> Object {
    let (package, search) = (&assistant.package, &assistant.search);
    let saved = assistant.modified.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as u64);
    let known = json!({
        "assistant_id": assistant.id,
        "type": assistant.kind(),
        "connector": connector(app, assistant).unwrap_or_default(),
        "connector_raw": role(assistant),
        "created_at": saved,
        "updated_at": saved,
        "sandbox": false,
        "runnable": true,
        "built_in": assistant.built_in,
        "share": package.share.as_deref().unwrap_or("private"),
        "path": format!("/assistants/{}", assistant.id.replace('.', "/")),
        "locales": assistant.locales.own(),
        // Not the block as written, which may hold a prompt and an address with credentials.
        "search": search.declared.then(|| json!({
            "web": { "provider": search.provider, "max_results": search.max_results },
            "keyword": { "max_keywords": search.max_keywords, "language": search.language },
            "rerank": { "top_n": search.top_n },
        })),
    });
    let translated = locale.map(|locale| {
        let translate = |text: &String| assistant.translate(text, locale);
        json!({
            "name": translate(&package.name),
            "description": package.description.as_ref().map(translate),
            "capabilities": package.capabilities.as_ref().map(translate),
            "placeholder": assistant.placeholder(locale),
        })
    });
    let layers = [serde_json::to_value(package).ok(), Some(known), translated].into_iter().flatten();
    layers.filter_map(|layer| serde_json::from_value::<Object>(layer).ok()).flatten().collect()
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_i64() == Some(0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}

/// The assistant's connector, with a role resolved.
pub fn connector<'a>(app: &'a App, assistant: &'a Assistant) -> Option<&'a str> {
    app.connector_name(assistant.connector.as_deref()).ok()
}

fn role(assistant: &Assistant) -> Option<&str> {
    assistant.connector.as_deref().filter(|name| name.starts_with("use::"))
}

/// What a chat window needs.
#[derive(Serialize)]
pub struct Info {
    assistant_id: String,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    avatar: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    connector_raw: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    connector_options: Option<ConnectorOptions>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    modes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default_mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placeholder: Option<Placeholder>,
}

impl Info {
    pub fn new(app: &App, assistant: &Assistant, locale: &str) -> Self {
        let (card, package) = (assistant.card(locale), &assistant.package);
        Self {
            assistant_id: card.assistant_id,
            name: card.name,
            avatar: card.avatar,
            description: card.description,
            connector: connector(app, assistant).map(String::from),
            connector_raw: role(assistant).map(String::from),
            connector_options: package.connector_options.clone(),
            modes: package.modes.clone(),
            default_mode: package.default_mode.clone(),
            placeholder: assistant.placeholder(locale),
        }
    }
}
