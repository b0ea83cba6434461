//! connectors/**/*.conn.yao, and the shorthands that need no file.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Number, Value};
use yao_types::{
    Api, AuthMode, Capabilities, Connector, Diagnostic, Error, Object, ParamRule, Price, Protocol, Result, Secret,
    nearest,
};

use crate::document::{Document, Shape, Syntax, TimeSpan, strict};
use crate::fallbacks::{self, Names};
use crate::reader::Reader;
use crate::{Env, Settings, Source, env, settings};

pub static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<ConnectorFile>);

/// The ways to name a connector, for an error that asks for one.
pub const NAMING: &str = "a connector's id, or to openai/<model>, anthropic/<model> or ollama/<model>";

const SET_BY_EVERY_CALL: [&str; 4] = ["model", "messages", "input", "stream"];
/// Embeddings take it whatever `supported_params` says.
const ALWAYS_READ: [&str; 1] = ["dimensions"];
/// With another value for one of these, the request or its response could not be read.
const HEADERS_OF_THE_TRANSPORT: [&str; 3] = ["content-length", "transfer-encoding", "accept-encoding"];

/// A model's endpoint.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "*.conn.yao")]
struct ConnectorFile {
    /// The API that the endpoint speaks.
    #[serde(rename = "type")]
    protocol: Protocol,
    label: Option<String>,
    /// The label, if there is none.
    name: Option<String>,
    /// The header that carries the key. Azure wants `api-key`.
    auth_mode: Option<AuthMode>,
    /// Which of this file's body keys may be sent, each with its bounds or null.
    supported_params: Option<BTreeMap<String, Option<ParamRule>>>,
    options: Options,
    /// The connectors to try, in order, when this one is unavailable.
    #[serde(default)]
    fallbacks: Vec<String>,
    /// Accepted, with no effect.
    #[expect(dead_code)]
    description: Option<Value>,
    /// Accepted, with no effect.
    #[expect(dead_code)]
    version: Option<Value>,
}

/// `host`, `proxy`, `model`, `key`, `version` and a header's value may each be `$ENV.NAME`.
#[derive(Deserialize, JsonSchema)]
struct Options {
    model: String,
    /// For type `openai`. Unset, it is `chat` until the model asks for `responses`.
    api: Option<Api>,
    /// May be left out for a local server.
    key: Option<Secret>,
    /// The base URL. With no path, `/v1` is added.
    host: Option<String>,
    /// An older name for `host`.
    proxy: Option<String>,
    /// Anthropic's `anthropic-version`, or Azure's `api-version`.
    version: Option<String>,
    temperature: Option<Number>,
    max_tokens: Option<u64>,
    max_completion_tokens: Option<u64>,
    thinking: Option<Value>,
    /// More request headers. They replace ours of the same name, and their values are hidden as the key is.
    headers: Option<BTreeMap<String, Secret>>,
    /// More keys for the request's body, for a call that does not set them.
    extra_body: Option<Object>,
    /// With no block, everything is assumed. In a block, what is left out is false.
    capabilities: Option<CapabilitiesBlock>,
    /// How long the provider may stay silent. The default is 2 minutes.
    idle_timeout: Option<TimeSpan>,
    /// Tries in all, for a failure that another try can mend. The default is 3.
    attempts: Option<NonZeroU32>,
    /// A known model has its list price without this.
    price: Option<Price>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct CapabilitiesBlock {
    tool_calls: bool,
    /// true, or the name of an image format.
    vision: Value,
    audio: bool,
    reasoning: bool,
    temperature_adjustable: bool,
    max_output_tokens: Option<u64>,
    // The rest only describe the model.
    streaming: Value,
    json: Value,
    multimodal: Value,
    stt: Value,
    embedding: Value,
    image_generation: Value,
    max_input_tokens: Value,
}

impl CapabilitiesBlock {
    fn resolve(self, protocol: Protocol) -> Capabilities {
        let format = self.vision.as_str().is_some_and(|name| !matches!(name, "" | "none" | "false"));
        Capabilities {
            tool_calls: self.tool_calls,
            vision: self.vision == true || format,
            audio: self.audio,
            reasoning: self.reasoning,
            temperature_adjustable: self.temperature_adjustable || (protocol == Protocol::Openai && !self.reasoning),
            max_output_tokens: self.max_output_tokens.filter(|limit| *limit > 0),
        }
    }
}

pub fn read_all(reader: &mut Reader, settings: &Settings) -> Vec<(String, Result<Connector, Diagnostic>)> {
    let mut seen = HashSet::new();
    let (mut connectors, mut fallback_names) = (Vec::new(), Names::new());
    for found in reader.files(Path::new("connectors"), &[".conn.yao", ".conn.jsonc", ".conn.json"]) {
        let id = found.id();
        let connector = reader.attempt(&found.path, |reader| {
            let mut file = reader.document(&found.path, Syntax::Jsonc)?;
            if !seen.insert(id.clone()) {
                reader.error(file.place(""), format!("another file has the id {id:?} too"));
            }
            read(reader, &id, &mut file, &mut fallback_names)
        });
        connectors.push((id, connector));
    }
    for (name, _) in fallback_names.values_mut().flatten() {
        if let Some(connector) = name.strip_prefix("use::").and_then(|role| settings.role(role)) {
            *name = connector.to_owned();
        }
    }
    let env = reader.env.clone();
    fallbacks::resolve(reader, &mut connectors, &fallback_names, &|name| shorthand(name, &env));
    connectors
}

fn read(reader: &mut Reader, id: &str, file: &mut Document, fallback_names: &mut Names) -> Option<Connector> {
    if let Some(kind) =
        file.value["type"].as_str().filter(|kind| nearest(kind.trim(), ["openai", "anthropic"]).is_none())
    {
        let message = format!("yao-agent has no connector of type {kind:?}, only \"openai\" and \"anthropic\"");
        reader.warn(file.place("/type"), message);
        return None;
    }
    let written: ConnectorFile = reader.decode_file(file, &SHAPE, strict)?;
    reader.warn_of_ignored(Source::Connector, file);
    for (index, name) in written.fallbacks.iter().enumerate() {
        let pointer = format!("/fallbacks/{index}");
        let named = reader.setting(Some(name), file, &pointer).map(|name| (name, file.place(&pointer)));
        fallback_names.entry(id.to_owned()).or_default().extend(named);
    }
    let options = written.options;
    let headers = headers(reader, file, options.headers.unwrap_or_default());
    let mut setting = |key: &str, value: Option<&str>| reader.setting(value, file, &format!("/options/{key}"));
    let key = setting("key", options.key.as_ref().map(Secret::expose));
    let version = setting("version", options.version.as_deref());
    let host = setting("host", options.host.as_deref()).or_else(|| setting("proxy", options.proxy.as_deref()));
    // Last, so that the warning for an unset model is the reason that a run is given.
    let model = setting("model", Some(&options.model));

    if let Some(Err(cause)) = host.as_deref().map(check_url) {
        reader.error(file.place("/options/host"), format!("`options.host`: {cause}"));
    }
    if key.as_ref().is_some_and(|key| !fits_a_header(key)) {
        reader.error(file.place("/options/key"), "`options.key`: it has a character that a header cannot carry");
    }
    if options.model.trim().is_empty() {
        reader.error(file.place("/options/model"), "`options.model`: this must not be empty");
    }

    for key in ["input", "output", "cached_input", "cache_write"] {
        settings::check_dollars(reader, file, &format!("/options/price/{key}"));
    }
    if options.api.is_some() && written.protocol != Protocol::Openai {
        reader.error(file.place("/options/api"), "`options.api`: only a connector of type \"openai\" has this");
    }

    let mut defaults = options.extra_body.unwrap_or_default();
    for key in SET_BY_EVERY_CALL.into_iter().filter(|key| defaults.shift_remove(*key).is_some()) {
        let message = format!("`options.extra_body.{key}` has no effect, since every call sets it");
        reader.warn(file.place(&format!("/options/extra_body/{key}")), message);
    }
    for (key, _) in defaults.iter().filter(|(_, value)| names_variable(&value.to_string())) {
        let message =
            format!("`options.extra_body.{key}` is sent as it is written; a secret belongs in `options.headers`");
        reader.warn(file.place(&format!("/options/extra_body/{key}")), message);
    }
    let named = [
        ("temperature", options.temperature.map(Value::Number)),
        ("max_tokens", options.max_tokens.filter(|limit| *limit > 0).map(Value::from)),
        ("max_completion_tokens", options.max_completion_tokens.map(Value::from)),
        ("thinking", options.thinking),
    ];
    defaults.extend(named.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    if let Some(listed) = &written.supported_params {
        for key in defaults.keys().filter(|key| !listed.contains_key(*key) && !ALWAYS_READ.contains(&key.as_str())) {
            reader.warn(
                file.place("/supported_params"),
                format!("`{key}` is not sent, since `supported_params` lacks it"),
            );
        }
    }
    let base = Connector::new(id, written.protocol, model?);
    Some(Connector {
        label: written.label.or(written.name),
        base_url: host.unwrap_or(base.base_url),
        key: Secret::new(key.unwrap_or_default()),
        auth_mode: written.auth_mode.unwrap_or(base.auth_mode),
        api: options.api,
        headers,
        version,
        defaults,
        supported_params: written.supported_params,
        capabilities: options.capabilities.map_or(base.capabilities, |block| block.resolve(written.protocol)),
        idle_timeout: options.idle_timeout.and_then(TimeSpan::positive).unwrap_or(base.idle_timeout),
        attempts: options.attempts.map_or(base.attempts, NonZeroU32::get),
        price: options.price,
        ..base
    })
}

/// A header whose variable is not set is left out, with a warning. No message holds a value.
fn headers(reader: &mut Reader, file: &Document, written: BTreeMap<String, Secret>) -> Vec<(String, Secret)> {
    let mut headers: Vec<(String, Secret)> = Vec::new();
    for (name, value) in written {
        let (pointer, lower) = (format!("/options/headers/{name}"), name.to_ascii_lowercase());
        let is_partly_variable = names_variable(value.expose()) && env::reference(value.expose()).is_none();
        let Some(value) = reader.expand(value.expose(), file, &pointer) else { continue };
        let in_name = |letter: char| letter.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(letter);
        let problem = if name.is_empty() || !name.chars().all(in_name) {
            "a name has a character that a header's cannot have".into()
        } else if HEADERS_OF_THE_TRANSPORT.contains(&lower.as_str()) {
            format!("{name} cannot be set")
        } else if headers.iter().any(|(earlier, _)| *earlier == lower) {
            format!("{name} is there twice")
        } else if !fits_a_header(&value) {
            format!("the value of {name} has a character that a header cannot carry")
        } else if is_partly_variable {
            format!("a variable must be the whole value of {name}, as $ENV.NAME, so put the rest into it too")
        } else {
            headers.push((lower, Secret::new(value)));
            continue;
        };
        reader.error(file.place(&pointer), format!("`options.headers`: {problem}"));
    }
    headers
}

fn names_variable(text: &str) -> bool {
    text.contains("$ENV.") || text.contains("${")
}

fn fits_a_header(value: &str) -> bool {
    value.chars().all(|letter| matches!(letter, ' '..='~'))
}

/// The message leaves the address out, since it may hold a password.
pub fn check_url(address: &str) -> Result<(), &'static str> {
    match url::Url::parse(address) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(()),
        _ => Err("expected a URL that starts with http:// or https://"),
    }
}

/// `openai/<model>`, `anthropic/<model>` or `ollama/<model>`. None if `name` is none of these.
pub fn shorthand(name: &str, env: &Env) -> Option<Result<Connector>> {
    let (provider, model) = name.split_once('/').filter(|(_, model)| !model.is_empty())?;
    let (protocol, key_variable, url_variable) = match provider.to_ascii_lowercase().as_str() {
        "openai" => (Protocol::Openai, Some("OPENAI_API_KEY"), "OPENAI_BASE_URL"),
        "anthropic" => (Protocol::Anthropic, Some("ANTHROPIC_API_KEY"), "ANTHROPIC_BASE_URL"),
        "ollama" => (Protocol::Openai, None, "OLLAMA_HOST"),
        _ => return None,
    };
    let fail = |cause: String| Some(Err(Error::config(format!("the connector {name:?} cannot be used: {cause}"))));
    let base = Connector::new(name, protocol, model);
    let key = key_variable.and_then(|variable| env.filled(variable));
    let base_url = match (key_variable, env.filled(url_variable)) {
        (None, host) => ollama_url(host.unwrap_or("127.0.0.1")),
        (Some(_), Some(url)) if protocol == Protocol::Anthropic => anthropic_url(url),
        (Some(_), Some(url)) => url.to_owned(),
        (Some(variable), None) if key.is_none() => return fail(env::unset(variable)),
        (Some(_), None) => base.base_url,
    };
    if let Err(cause) = check_url(&base_url) {
        return fail(format!("{url_variable}: {cause}"));
    }
    Some(Ok(Connector { base_url, key: Secret::new(key.unwrap_or_default()), ..base }))
}

/// Anthropic's SDK adds `/v1/messages` to its variable, path or not, and vendors publish their addresses for that.
fn anthropic_url(address: &str) -> String {
    let Ok(mut url) = url::Url::parse(address) else { return address.to_owned() };
    let path = url.path().trim_end_matches('/').to_owned();
    if !path.ends_with("/v1") && !path.ends_with("/v1/messages") {
        url.set_path(&format!("{path}/v1"));
    }
    url.into()
}

/// Ollama's own variable may leave out the scheme, and then the port or the host.
fn ollama_url(host: &str) -> String {
    match host.rsplit_once(':') {
        _ if host.contains("://") => host.to_owned(),
        Some(("", port)) => format!("http://127.0.0.1:{port}"),
        Some((_, port)) if !port.ends_with(']') => format!("http://{host}"),
        _ => format!("http://{host}:11434"),
    }
}
