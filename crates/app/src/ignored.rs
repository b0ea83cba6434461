//! The settings of Yao's that are accepted and have no effect, each with what to write instead.
//!
//! The options of calls and decorators have a table of their own, in `runtime-js/src/ignored.ts`.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

/// Some warnings name a key that a script made up, so there is no end to them.
const WARNINGS_KEPT: usize = 256;

/// Where settings are written.
#[derive(Clone, Copy)]
pub enum Source {
    Package,
    /// The same, if its connector is of the type `anthropic`.
    PackageOnClaude,
    Agent,
    Search,
    Connector,
    McpStdio,
    McpHttp,
    McpProcess,
    /// A `.res.yao` or a `.pmt.yao`.
    McpEntry,
    /// What the hook returns.
    Create,
    Next,
}

/// Pointers with spaces between them, in which `*` is any key or index; when a value there is idle; and the advice.
struct Row(&'static str, When, &'static str);

enum When {
    Always,
    Is(bool),
    /// A number above 1.
    Several,
    Among(&'static [&'static str]),
    NotAmong(&'static [&'static str]),
    /// The other pointer has a value too.
    Beside(&'static str),
}

use When::{Always, Among, Beside, Is, NotAmong, Several};

const READ_RESOURCES: &str = "read a resource in Create with ctx.mcp.ReadResource, and add it to `messages`";
const QUERY_A_DATABASE: &str = "query your database from a tool";
const HIDE: &str = "to hide an assistant, set `internal`, or give each key its `assistants` in agent.yml";

const USES: &[Row] = &[
    Row("/audio", Always, "choose a connector whose model takes audio"),
    Row("/fetch", Always, "call fetch from a hook or a tool"),
    Row("/querydsl", Always, QUERY_A_DATABASE),
    Row("/search", NotAmong(&["disabled", "builtin"]), "it takes only \"disabled\"; name who searches in `uses.web`"),
];

const SEARCH: &[Row] = &[
    Row("/options", Always, "return `search` from Create to decide when to search"),
    Row("/web/engine", Always, "choose with `web.provider`, or name a search of your own in `uses.web`"),
    Row("/citation/format /citation/auto_inject_prompt", Always, "write the instructions in `citation.custom_prompt`"),
    Row("/weights/user", Always, "set `weights.hook` or `weights.auto`"),
];

const PACKAGE: &[Row] = &[
    Row("/options/stream", Always, "each client chooses with `stream` in its request, so remove it"),
    Row("/options/n", Several, "only the first reply is read; ask for several with ctx.llm.All"),
    Row("/mcp/servers/*/resources /mcp/servers/*/*/resources", Always, READ_RESOURCES),
    Row("/assistant_id /path", Always, "the folder gives the id, so rename that"),
    Row("/workflow", Always, "export a @Workflow class from src/index.ts"),
    Row("/dependencies", Always, "copy the assistants and servers that it names into the app"),
    Row("/public", Is(false), HIDE),
    Row("/share", Among(&["private"]), HIDE),
    Row(
        "/connector_options/filters/*",
        NotAmong(&["tool_calls", "vision", "audio", "reasoning"]),
        "filter by tool_calls, vision, audio or reasoning, or list the `connectors`",
    ),
];

const ON_CLAUDE: &[Row] = &[Row(
    "/presence_penalty /frequency_penalty /logit_bias /user /seed",
    Always,
    "Anthropic's API does not have it; use `temperature` and `top_p`, or another connector",
)];

const AGENT: &[Row] = &[
    Row("/cache /store/connector", Always, "choose the store with --store"),
    Row("/runner", Always, "hooks run inside the server; bound them with `limits`"),
    Row("/store/ttl", Beside("/store/expiration"), "keep only one of the two"),
    Row("/uses/default", Always, "each request names its assistant in `model`, so remove it"),
    Row("/uses/title", Always, "have the client call that assistant, or set `system.title` for __yao.title"),
    Row("/uses/prompt", Always, "have the client call that assistant, or set `system.prompt` for __yao.prompt"),
    Row("/uses/robot_prompt /system/robot_prompt", Always, "there are no robots, so remove it"),
    Row("/system/querydsl", Always, QUERY_A_DATABASE),
    Row("/system/entity", Always, "extract entities with ctx.llm.Object"),
];

const CONNECTOR: &[Row] = &[
    Row("/version", Always, "an API's version goes in `options.version`"),
    Row("/options/proxy", Beside("/options/host"), "it is an older name for `host`, so remove it"),
    Row("/options/capabilities/streaming", Is(false), "every call to a model streams, so remove it"),
    Row("/options/capabilities/json", Is(false), "to ask for no JSON, leave `response_format` out of the call"),
    Row("/options/capabilities/multimodal /options/capabilities/stt", Is(true), "set `vision` or `audio`"),
    Row("/options/capabilities/image_generation", Is(true), "call the provider's API with fetch"),
    Row("/options/capabilities/max_input_tokens", Always, "bound the history with `store.max_size` in agent.yml"),
];

const MCP: &[Row] = &[
    Row("/endpoint", Always, "write the address in `url`"),
    Row("/capabilities", Always, "the server says what it has, so remove it"),
];
const ONLY_HTTP: &[Row] = &[Row("/url /authorization_token", Always, "remove it, or set \"transport\": \"http\"")];
const ONLY_STDIO: &[Row] =
    &[Row("/command /arguments /args /env", Always, "remove it, or set \"transport\": \"stdio\"")];
const ONLY_PROCESS: &[Row] =
    &[Row("/tools /resources /prompts", Always, "the server lists its own; choose in `mcp.servers` of package.yao")];

const PROCESS: &[Row] = &[Row("/prompts/*", Always, "a prompt is its .pmt.yao and calls no function, so write \"\"")];
const MCP_ENTRY: &[Row] = &[
    Row("/meta", Always, "put what a caller should know in `description`"),
    Row("/parameters", Always, "write them in `uri`, as {name}, and check them in the function"),
];

const CREATE: &[Row] = &[
    Row("/mcp_servers/*/resources", Always, READ_RESOURCES),
    Row("/search/search_types/*", Among(&["db"]), QUERY_A_DATABASE),
    Row("/connector /search /disable_global_prompts", Beside("/delegate"), "move it into `delegate.options`"),
    Row(
        "/llm /temperature /max_tokens /max_completion_tokens /audio /prompt_preset /mcp_servers /uses /force_uses",
        Beside("/delegate"),
        "set it in the target's own Create or package.yao",
    ),
];

const NEXT: &[Row] = &[
    Row("/data /metadata", Beside("/delegate"), "pass it on in `delegate.options.metadata`"),
    Row("/metadata", Beside("/data"), "put it inside `data`"),
];

/// The parts of Yao that have no counterpart here, by a word in their names.
const NOT_BUILT: [(&str, &str); 5] = [
    ("sandbox", "give the model tools instead, with grants in `permissions`"),
    ("skills", "put the instructions in prompts.yml, and the scripts in tools"),
    ("pages", "serve them from a front end of your own"),
    ("knowledge", "put the documents in an assistant's knowledge/ folder, and query a database from a tool"),
    ("database", QUERY_A_DATABASE),
];

impl Source {
    /// Each with the pointer to the block that it is about.
    fn tables(self) -> &'static [(&'static str, &'static [Row])] {
        match self {
            Self::Package => &[("", PACKAGE), ("/uses", USES), ("/search", SEARCH)],
            Self::PackageOnClaude => &[("/options", ON_CLAUDE)],
            Self::Agent => &[("", AGENT), ("/uses", USES)],
            Self::Search => &[("", SEARCH)],
            Self::Connector => &[("", CONNECTOR)],
            Self::McpStdio => &[("", MCP), ("", ONLY_HTTP), ("", ONLY_PROCESS)],
            Self::McpHttp => &[("", MCP), ("", ONLY_STDIO), ("", ONLY_PROCESS)],
            Self::McpProcess => &[("", MCP), ("", ONLY_STDIO), ("", ONLY_HTTP), ("", PROCESS)],
            Self::McpEntry => &[("", MCP_ENTRY)],
            Self::Create => &[("", CREATE), ("/uses", USES)],
            Self::Next => &[("", NEXT)],
        }
    }

    /// The keys that lead to each setting in `written` that has no effect, with its warning.
    pub fn ignored(self, written: &Value) -> Vec<(Vec<String>, String)> {
        let mut found = Vec::new();
        for (block, rows) in self.tables() {
            for Row(patterns, when, advice) in *rows {
                let matches = patterns.split(' ').flat_map(|pattern| matching(written, &format!("{block}{pattern}")));
                for (keys, _) in matches.filter(|(_, value)| when.holds(value, written)) {
                    let warning = format!("`{}` has no effect{}: {advice}", keys.join("."), when.reason());
                    found.push((keys, warning));
                }
            }
        }
        found
    }
}

impl When {
    fn holds(&self, value: &Value, whole: &Value) -> bool {
        let is_among = |names: &[&str]| value.as_str().is_some_and(|name| names.contains(&name.trim()));
        is_set(value)
            && match self {
                Always => true,
                Is(flag) => value == flag,
                Several => value.as_u64().is_some_and(|count| count > 1),
                Among(names) => is_among(names),
                NotAmong(names) => !is_among(names),
                Beside(other) => whole.pointer(other).is_some_and(is_set),
            }
    }

    fn reason(&self) -> String {
        if let Beside(other) = self { format!(" beside `{}`", other[1..].replace('/', ".")) } else { String::new() }
    }
}

/// Files written for Yao leave a setting out by making it empty.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => true,
    }
}

fn matching<'a>(root: &'a Value, pattern: &str) -> Vec<(Vec<String>, &'a Value)> {
    pattern.split('/').skip(1).fold(vec![(Vec::new(), root)], |found, step| {
        let below = |(keys, value): (Vec<String>, &'a Value)| {
            let inner: Vec<(String, &Value)> = match (step, value) {
                ("*", Value::Array(items)) => {
                    items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect()
                }
                ("*", Value::Object(fields)) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
                _ => value.get(step).map(|field| (step.to_owned(), field)).into_iter().collect(),
            };
            inner.into_iter().map(move |(key, value)| ([&keys[..], &[key]].concat(), value))
        };
        found.into_iter().flat_map(below).collect()
    })
}

/// What to write in place of a part of Yao that is not built.
pub fn in_place_of(part: &str) -> &'static str {
    NOT_BUILT.iter().find(|(word, _)| part.contains(word)).map_or("remove it", |(_, advice)| advice)
}

/// The warnings that one version of an assistant has had.
#[derive(Debug, Default)]
pub struct Warned(Mutex<HashSet<String>>);

impl Warned {
    /// Notes `warning`, and says whether it is news.
    pub fn is_first(&self, warning: &str) -> bool {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seen.len() < WARNINGS_KEPT && !seen.contains(warning) && seen.insert(warning.to_owned())
    }
}
