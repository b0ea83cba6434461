//! How a real MCP server is reached: the program to start, or the address and its headers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use http::{HeaderName, HeaderValue};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use yao_types::{McpTransport, Secret};

use crate::connector::check_url;
use crate::document::{Document, child};
use crate::mcp_variables::Variables;

/// Headers that belong to the protocol.
const RESERVED: [&str; 6] =
    ["accept", "content-type", "content-length", "last-event-id", "mcp-protocol-version", "mcp-session-id"];

/// Text. A number, true or false counts as its text.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("type" = ["string", "number", "boolean"]))]
pub struct Text(#[schemars(with = "Value")] pub String);

/// Makes text of the numbers and the truth values where a [`Text`] is wanted. A number keeps its digits as written.
pub fn scalars_to_text(file: &mut Document) {
    let pointers = ["/arguments", "/args", "/env", "/headers"].map(|list| match file.value.pointer(list) {
        Some(Value::Array(items)) => (0..items.len()).map(|index| child(list, index)).collect(),
        Some(Value::Object(fields)) => fields.keys().map(|name| child(list, name)).collect(),
        _ => Vec::new(),
    });
    for pointer in pointers.concat() {
        let digits = file.digits(&pointer);
        if let Some(value) = file.value.pointer_mut(&pointer).filter(|value| value.is_number() || value.is_boolean()) {
            *value = digits.unwrap_or_else(|| value.to_string()).into();
        }
    }
}

/// A transport, and the texts in it that must not be shown.
pub type Reached = (McpTransport, Vec<Secret>);

/// `arguments` come with the pointer to their list.
pub fn stdio(
    mut variables: Variables,
    command: Option<&str>,
    (list, arguments): (&str, &[Text]),
    env: &BTreeMap<String, Text>,
) -> Option<Reached> {
    let secrets = env.values().flat_map(|Text(value)| variables.secrets_in(value)).collect();
    let fill_argument = |(index, Text(value)): (usize, &Text)| {
        variables.fill_argument(value, &child(list, index), |name| env.contains_key(name))
    };
    let arguments = arguments.iter().enumerate().map(fill_argument).collect();
    let fill_variable = |(name, Text(value)): (&String, &Text)| {
        (name.clone(), Secret::new(variables.fill(value, &child("/env", name)).unwrap_or_default()))
    };
    let env = env.iter().map(fill_variable).collect();
    let command = required(&mut variables, "command", command)?;
    Some((McpTransport::Stdio { command, arguments, env, directory: variables.reader.root.to_owned() }, secrets))
}

pub fn http(
    mut variables: Variables,
    url: Option<&str>,
    token: Option<&str>,
    written: &BTreeMap<String, Text>,
) -> Option<Reached> {
    let token = token.map(|token| ("authorization", token, "/authorization_token".to_owned()));
    let others = written.iter().map(|(name, Text(value))| (name.as_str(), value.as_str(), child("/headers", name)));
    let (mut headers, mut secrets) = (BTreeMap::new(), Vec::new());
    for (name, written, pointer) in token.into_iter().chain(others) {
        let Some(value) = variables.setting(Some(written), &pointer) else { continue };
        let name = name.trim().to_ascii_lowercase();
        let Variables { reader, file } = &mut variables;
        if HeaderName::try_from(&name).is_err() {
            reader.error(file.place(&pointer), "this is not a valid name for a header");
        } else if HeaderValue::from_str(&value).is_err() {
            reader.error(file.place(&pointer), "a header's value cannot hold a line break or a control character");
        } else if RESERVED.contains(&name.as_str()) {
            reader.warn(file.place(&pointer), "the protocol sets this header, so this one is ignored");
        } else if let Entry::Vacant(entry) = headers.entry(name) {
            secrets.extend((!yao_types::is_public_header(entry.key())).then(|| Secret::new(without_scheme(&value))));
            secrets.extend(variables.secrets_in(written));
            entry.insert(Secret::new(value));
        } else {
            reader.warn(file.place(&pointer), "this header is set twice, so this one is ignored");
        }
    }
    let url = required(&mut variables, "url", url)?;
    if let Err(cause) = check_url(&url) {
        variables.reader.error(variables.file.place("/url"), format!("`url`: {cause}"));
    }
    Some((McpTransport::Http { url, headers }, secrets))
}

/// A server may echo a token without its `Bearer `.
fn without_scheme(value: &str) -> &str {
    let is_scheme = |word: &str| word.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
    value.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)).map_or(value, |(_, rest)| rest.trim())
}

fn required(variables: &mut Variables, key: &str, value: Option<&str>) -> Option<String> {
    if value.is_none_or(|value| value.trim().is_empty()) {
        variables.reader.error(variables.file.place("/transport"), format!("this transport needs `{key}`"));
    }
    variables.setting(value, &child("", key))
}
