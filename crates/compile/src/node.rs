//! Node's built-in modules: those that the host provides, each a file below `runtime-js/src/node`.

/// These are never looked for in the app. The others give way to a package or a file of the same name.
const ALWAYS_OURS: [&str; 6] = ["fs/promises", "path", "url", "process", "util", "crypto"];

pub const NODE_MODULES: [&str; 32] = [
    "assert",
    "assert/strict",
    "async_hooks",
    "buffer",
    "console",
    "crypto",
    "diagnostics_channel",
    "events",
    "fs",
    "fs/promises",
    "http",
    "https",
    "module",
    "os",
    "path",
    "path/posix",
    "perf_hooks",
    "process",
    "punycode",
    "querystring",
    "stream",
    "stream/consumers",
    "stream/promises",
    "stream/web",
    "string_decoder",
    "timers",
    "timers/promises",
    "tty",
    "url",
    "util",
    "util/types",
    "zlib",
];

pub fn always_ours(specifier: &str) -> Option<String> {
    among(&ALWAYS_OURS, specifier)
}

/// The built-in module's name, such as `node:stream`.
pub fn provided(specifier: &str) -> Option<String> {
    among(&NODE_MODULES, specifier)
}

pub fn why_missing(specifier: &str) -> String {
    let provided = Vec::from_iter(NODE_MODULES.into_iter().filter(|name| !name.contains('/'))).join(", ");
    format!("this file needs Node's built-in module {specifier:?}, which is not available here (these are: {provided})")
}

fn among(names: &[&str], specifier: &str) -> Option<String> {
    let bare = specifier.strip_prefix("node:").unwrap_or(specifier);
    names.contains(&bare).then(|| format!("node:{bare}"))
}
