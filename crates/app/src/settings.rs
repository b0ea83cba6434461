//! agent/agent.yml.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_redact::Redaction;
use yao_types::{Limits, Permissions, Place, Quota, Uses};

use crate::document::{Document, Shape, Syntax, TimeSpan, child, strict};
use crate::reader::Reader;
use crate::redact::{self, RedactRule};
use crate::{Auth, Source};

pub static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<AgentFile>);

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub auth: Option<Auth>,
    /// Each `scheme://host[:port]`, or `*`.
    pub cors_origins: Vec<String>,
    pub limits: Limits,
    pub quotas: Vec<Quota>,
    pub redaction: Redaction,
    /// For the app's own hooks.
    pub permissions: Permissions,
    pub store: StoreSettings,
    pub record: RecordSettings,
    /// The connector that embeds a class agent's memory.
    pub embedding: Option<String>,
    pub uses: Uses,
    /// Connectors by role, and by the name of a built-in assistant.
    pub(crate) system: BTreeMap<String, String>,
}

impl Settings {
    /// The connector that `system.<role>` names.
    pub fn role(&self, role: &str) -> Option<&str> {
        self.system.get(role).map(String::as_str)
    }

    /// Each key of `system`, with the connector that it names.
    pub fn roles(&self) -> impl Iterator<Item = (&str, &str)> {
        self.system.iter().map(|(role, connector)| (role.as_str(), connector.as_str()))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StoreSettings {
    /// How many stored messages are loaded as history. With none, the window moves in steps.
    pub max_size: Option<usize>,
    pub expiration: Option<Duration>,
    keep_runs: Option<Duration>,
    keep_responses: Option<Duration>,
}

impl StoreSettings {
    /// How long a run that was in the background, or has paused, can be read after its end.
    pub fn keep_runs(&self) -> Duration {
        self.keep_runs.unwrap_or(Duration::from_secs(24 * 3600))
    }

    pub fn keep_responses(&self) -> Duration {
        self.keep_responses.unwrap_or(Duration::from_secs(30 * 24 * 3600))
    }
}

/// Recording runs, for traces and replay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, expecting = "an object, as in `record: { enabled: true }`")]
pub struct RecordSettings {
    /// Runs are always recorded under `serve --dev`.
    pub enabled: bool,
    /// How many of the newest runs are kept.
    pub keep: usize,
}

impl Default for RecordSettings {
    fn default() -> Self {
        Self { enabled: false, keep: 1_000 }
    }
}

/// Settings for the whole app.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "agent.yml")]
struct AgentFile {
    uses: UsesBlock,
    system: SystemBlock,
    auth: Option<Auth>,
    cors: CorsBlock,
    limits: Limits,
    /// What each user, team or assistant may use in a period.
    quotas: Vec<Quota>,
    /// What to take out of every assistant's input, output and tools.
    redact: Vec<RedactRule>,
    /// What the hooks in agent/src/index.ts may reach. Nothing is granted by default.
    permissions: Permissions,
    store: StoreBlock,
    record: RecordSettings,
    /// Accepted, with no effect.
    cache: Option<Value>,
    /// Accepted, with no effect.
    runner: Option<Value>,
}

/// Who does each helper's job, unless an assistant says otherwise.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct UsesBlock {
    /// Accepted, with no effect: each request names its assistant.
    default: Option<String>,
    vision: Option<String>,
    audio: Option<String>,
    search: Option<String>,
    fetch: Option<String>,
    web: Option<String>,
    keyword: Option<String>,
    querydsl: Option<String>,
    rerank: Option<String>,
    title: Option<String>,
    prompt: Option<String>,
    robot_prompt: Option<String>,
}

/// A connector for each role, and for each built-in assistant.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct SystemBlock {
    /// For an assistant that names no connector, and for each role that is not set.
    default: Option<String>,
    light: Option<String>,
    heavy: Option<String>,
    vision: Option<String>,
    audio: Option<String>,
    /// Ranks a class agent's memory by meaning. Without it, memory is searched by its words.
    embedding: Option<String>,
    needsearch: Option<String>,
    keyword: Option<String>,
    querydsl: Option<String>,
    title: Option<String>,
    prompt: Option<String>,
    robot_prompt: Option<String>,
    entity: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, expecting = "an object, as in `cors: { origins: [\"https://app.example\"] }`")]
struct CorsBlock {
    /// The web pages that may call the server: each `https://host[:port]`, or `*`.
    origins: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct StoreBlock {
    /// How many stored messages are loaded as history. By default 20 to 40, so that providers can cache them.
    max_size: Option<usize>,
    /// Chats that have been idle this long are deleted. By default they are kept.
    expiration: Option<TimeSpan>,
    /// Another name for `expiration`.
    ttl: Option<TimeSpan>,
    /// How long a run that was in the background, or has paused, can be read after its end. The default is 24h.
    keep_runs: Option<TimeSpan>,
    /// How long a stored response of /v1/responses can be read and continued. The default is 30d.
    keep_responses: Option<TimeSpan>,
    /// Accepted, with no effect: `--store` chooses the store.
    #[expect(dead_code)]
    connector: Option<Value>,
}

/// The settings, and the file that they came from.
pub fn read(reader: &mut Reader) -> (Settings, Document) {
    let folder = Path::new("agent");
    if reader.root.join(folder).join("kb.yml").exists() {
        reader.not_built(Place::new(folder.join("kb.yml"), 1, 1), "knowledge bases");
    }
    let found = reader.find(folder, &["agent.yml", "agent.yaml"]).and_then(|path| reader.document(&path, Syntax::Yaml));
    let Some(mut file) = found else { return (Settings::default(), Document::empty(&folder.join("agent.yml"))) };

    for key in file.conform(&SHAPE) {
        if is_meant_for_auth(&file, &key.pointer) {
            reader.error(file.place(&key.pointer), key.message)
        } else if key.pointer == "/approval" {
            reader.error(file.place(&key.pointer), "`approval` would ask nobody here: it belongs in a package.yao")
        } else {
            reader.warn(file.place(&key.pointer), key.message)
        }
    }
    let written = reader.decode::<Option<AgentFile>>(&mut file, "", strict).flatten().unwrap_or_default();
    check_limits(reader, &file);
    reader.warn_of_ignored(Source::Agent, &file);
    check_quotas(reader, &file, &written.quotas);

    let uses = expand_all(reader, &file, "/uses", &written.uses);
    let mut system = expand_all(reader, &file, "/system", &written.system);
    // Kept as written, an unset variable can be named by the error of the run that needs it.
    if let Some(unset) = written.system.default.filter(|name| crate::env::reference(name).is_some()) {
        system.entry("default".into()).or_insert(unset);
    }
    let store = written.store;
    if store.keep_runs.is_some_and(|time| time.positive().is_none()) {
        reader.error(file.place("/store/keep_runs"), "`store.keep_runs`: it must be more than 0");
    }
    let settings = Settings {
        auth: written.auth.map(|auth| auth.resolve(reader, &file)),
        cors_origins: origins(reader, &file, &written.cors.origins),
        limits: written.limits,
        quotas: written.quotas,
        redaction: redact::resolve(reader, &file, &written.redact),
        permissions: written.permissions,
        store: StoreSettings {
            max_size: store.max_size.filter(|size| *size > 0),
            expiration: store.expiration.or(store.ttl).and_then(TimeSpan::positive),
            keep_runs: store.keep_runs.and_then(TimeSpan::positive),
            keep_responses: store.keep_responses.and_then(TimeSpan::positive),
        },
        record: written.record,
        embedding: system.get("embedding").cloned(),
        uses: serde_json::from_value(uses.into_iter().collect()).unwrap_or_default(),
        system,
    };
    (settings, file)
}

/// Whether the unknown key at `pointer` is too dangerous to ignore. A misspelt `assistants` would open a key to all of
/// them, and an `auth` that is misspelt, or whose parts are wrongly indented, the server to anyone.
fn is_meant_for_auth(file: &Document, pointer: &str) -> bool {
    let is_top_level = pointer.rfind('/') == Some(0);
    let holds = |pointer: &str, part| file.has(&child(pointer, part));
    let is_open = !holds("/auth", "keys") && !holds("/auth", "jwt");
    pointer.starts_with("/auth/")
        || (is_top_level && holds(pointer, "keys"))
        || (is_open && ["keys", "jwt"].into_iter().any(|part| pointer == child("", part) || holds(pointer, part)))
}

/// The fields of `block` that are set, with their variables expanded.
fn expand_all(reader: &mut Reader, file: &Document, pointer: &str, block: &impl Serialize) -> BTreeMap<String, String> {
    let Ok(Value::Object(fields)) = serde_json::to_value(block) else { return BTreeMap::new() };
    let expand = |(key, value): (String, Value)| {
        let value = reader.setting(value.as_str(), file, &child(pointer, &key))?;
        Some((key, value))
    };
    fields.into_iter().filter_map(expand).collect()
}

/// An idle server takes up to half of this.
const SMALLEST_USEFUL_MB: u64 = 64;

/// Rejects values in `limits` that no run could meet, or that would overflow.
pub fn check_limits(reader: &mut Reader, file: &Document) {
    for (key, value) in file.value["limits"].as_object().into_iter().flatten() {
        let least = u64::from(!matches!(key.as_str(), "depth" | "model_calls" | "waiting_runs"));
        if key == "cost" {
            check_dollars(reader, file, "/limits/cost");
        } else if value.as_u64().is_some_and(|value| !(least..=u32::MAX.into()).contains(&value)) {
            let message = format!("`limits.{key}`: expected a number from {least} to {}", u32::MAX);
            reader.error(file.place(&child("/limits", key)), message);
        } else if key == "total_memory_mb" && value.as_u64().is_some_and(|mb| mb < SMALLEST_USEFUL_MB) {
            let message = format!("`limits.{key}`: with less than {SMALLEST_USEFUL_MB}, every request may be refused");
            reader.warn(file.place(&child("/limits", key)), message);
        }
    }
}

fn check_quotas(reader: &mut Reader, file: &Document, quotas: &[Quota]) {
    redact::refuse_stray_list(reader, file, "quotas", &["per", "period"]);
    for (index, Quota { requests, tokens, cost, .. }) in quotas.iter().enumerate() {
        let pointer = child("/quotas", index);
        check_dollars(reader, file, &child(&pointer, "cost"));
        if requests.is_none() && tokens.is_none() && cost.is_none() {
            reader.error(file.place(&pointer), format!("`quotas.{index}`: give it `requests`, `tokens` or `cost`"));
        }
    }
}

pub fn check_dollars(reader: &mut Reader, file: &Document, pointer: &str) {
    if file.value.pointer(pointer).and_then(Value::as_f64).is_some_and(|dollars| !(0.0..=1e9).contains(&dollars)) {
        let key = pointer.trim_start_matches('/').replace('/', ".");
        reader.error(file.place(pointer), format!("`{key}`: expected dollars, from 0 to 1000000000"));
    }
}

/// Origins in the form in which browsers send them.
fn origins(reader: &mut Reader, file: &Document, written: &[String]) -> Vec<String> {
    let normalise = |(index, origin): (usize, &String)| {
        let pointer = child("/cors/origins", index);
        let origin = reader.setting(Some(origin), file, &pointer)?;
        match url::Url::parse(&origin) {
            _ if origin == "*" => Some(origin),
            Ok(url) if url.has_host() && matches!(url.path(), "" | "/") => {
                Some(format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..url::Position::AfterPort]))
            }
            _ => {
                reader.error(
                    file.place(&pointer),
                    "expected an origin such as https://app.example, with no path, or \"*\"",
                );
                None
            }
        }
    };
    written.iter().enumerate().filter_map(normalise).collect()
}
