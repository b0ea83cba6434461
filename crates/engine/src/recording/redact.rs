//! Keeps keys out of recordings, wherever a hook or a server has put them.

use serde_json::Value;
use yao_app::App;
use yao_types::{McpTransport, Secret};

const SECRET_WORDS: [&str; 6] = ["KEY", "APIKEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIALS"];

/// Shorter values are placeholders, and would match ordinary text.
const SHORTEST_KEY: usize = 8;

/// Replaces the connectors' keys, their and MCP servers' headers, and the value of every variable that is named like a key.
pub fn keys(app: &App, recording: &mut Value) {
    let is_secret = |name: &str| name.to_uppercase().split('_').any(|word| SECRET_WORDS.contains(&word));
    let variables = app.env.iter().filter(|(name, _)| is_secret(name)).map(|(_, value)| value);
    let connectors = app.connectors.values().flat_map(|connector| connector.secrets());
    let remote = app.mcp_servers.values().filter(|server| matches!(server.transport, McpTransport::Http { .. }));
    let variables = variables.chain(remote.flat_map(|server| &server.secrets).map(Secret::expose));
    let keys: Vec<&str> = variables.chain(connectors).filter(|key| key.len() >= SHORTEST_KEY).collect();
    // A replay finds an answer by the rest of its effect, which holds only names from the app, and a digest.
    let mut effects = recording["tape"]["effects"].take();
    replace(recording, &keys);
    effects.as_array_mut().into_iter().flatten().for_each(|effect| replace(&mut effect["answer"], &keys));
    recording["tape"]["effects"] = effects;
}

fn replace(value: &mut Value, keys: &[&str]) {
    match value {
        Value::String(text) => {
            for key in keys {
                if text.contains(key) {
                    *text = text.replace(key, "[redacted]");
                }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, keys)),
        Value::Object(fields) => fields.values_mut().for_each(|field| replace(field, keys)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
