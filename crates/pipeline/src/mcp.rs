//! MCP servers as a run uses them. Real ones go to `yao_tools`; a `process` server's tools are the app's functions.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};
use yao_tools::McpQuery;
use yao_types::{
    Error, ErrorKind, McpServer, McpTransport, Object, ProcessPrompt, ProcessServer, Result, ToolOutput, ToolSpec,
    unknown_name,
};

use crate::record::Key;
use crate::run::Run;

impl Run {
    pub async fn mcp_tools(&self, server: &McpServer) -> Result<Arc<[ToolSpec]>> {
        let McpTransport::Process(process) = &server.transport else {
            let key = || Key::arguments("the list of MCP tools", json!(server.id));
            return self.effect(key, self.exchange.engine.mcp.tools(server)).await;
        };
        let specs = process.tools.iter().map(|tool| ToolSpec {
            name: tool.name.clone(),
            description: tool.description.clone(),
            parameters: Some(tool.input_schema.clone()),
            strict: None,
        });
        Ok(specs.collect())
    }

    /// Any failure of the tool or its server is an error result. A `process` tool gets its `ctx`.
    pub async fn mcp_call(&self, server: &McpServer, tool: &str, args: &Value) -> Result<ToolOutput> {
        match self.mcp_try_call(server, tool, args, true).await {
            Err(error) if !error.kind.is_fatal() => self.survive(error).map(|error| ToolOutput::failure(error.message)),
            other => other,
        }
    }

    /// A failure of the tool itself is an error result, and any other is an `Err`.
    /// `with_context` gives a `process` tool its `ctx`.
    pub async fn mcp_try_call(
        &self,
        server: &McpServer,
        tool: &str,
        args: &Value,
        with_context: bool,
    ) -> Result<ToolOutput> {
        let live = async {
            let McpTransport::Process(process) = &server.transport else {
                return self
                    .exchange
                    .engine
                    .mcp
                    .call(server, tool, args.as_object().cloned().unwrap_or_default())
                    .await;
            };
            let found = named("tool", tool, &process.tools, |tool| &tool.name)?;
            let args = positional(&found.process_args, args, &Value::Null, &HashMap::new());
            match self.call_in_time(server, &found.process, &args, with_context).await {
                Ok(value) => Ok(ToolOutput::from_text(text_of(value), false)),
                Err(error) if error.kind == ErrorKind::Hook => {
                    self.survive(error).map(|error| ToolOutput::failure(error.message))
                }
                Err(error) => Err(error.within(format_args!("the tool {tool}"))),
            }
        };
        self.effect(|| Key::arguments(&format!("the tool {}.{tool}", server.id), args.clone()), live).await
    }

    pub async fn mcp_query(&self, server: &McpServer, query: McpQuery) -> Result<Value> {
        let key = Key::arguments(&format!("a question to {}", server.id), json!(query));
        let live = async {
            match &server.transport {
                McpTransport::Process(process) => self.query_process(server, process, query).await,
                _ => self.exchange.engine.mcp.query(server, query).await,
            }
        };
        self.effect(|| key, live).await
    }

    async fn query_process(&self, server: &McpServer, process: &ProcessServer, query: McpQuery) -> Result<Value> {
        Ok(match query {
            McpQuery::ListTools { .. } => {
                let tools = process.tools.iter();
                let tools = tools.map(|tool| json!({ "name": tool.name, "description": or_empty(&tool.description), "inputSchema": tool.input_schema }));
                json!({ "tools": tools.collect::<Value>() })
            }
            McpQuery::ListResources { .. } => {
                let resources = process.resources.iter().map(|resource| {
                    json!({ "uri": resource.uri, "name": resource.name, "description": or_empty(&resource.description), "mimeType": or_empty(&resource.mime_type) })
                });
                json!({ "resources": resources.collect::<Value>() })
            }
            McpQuery::ListPrompts { .. } => {
                let prompts = process.prompts.iter();
                let prompts = prompts.map(|prompt| json!({ "name": prompt.name, "description": or_empty(&prompt.description), "arguments": prompt.arguments }));
                json!({ "prompts": prompts.collect::<Value>() })
            }
            McpQuery::ReadResource { uri } => {
                let found =
                    process.resources.iter().find_map(|resource| Some((resource, match_uri(&resource.uri, &uri)?)));
                let known = process.resources.iter().map(|resource| resource.uri.as_str());
                let (resource, parameters) = found.ok_or_else(|| Error::tool(unknown_name("resource", &uri, known)))?;
                let args = positional(&resource.process_args, &Value::Null, &json!(uri), &parameters);
                let text = text_of(self.call_in_time(server, &resource.process, &args, false).await?);
                json!({ "contents": [{ "uri": uri, "mimeType": resource.mime_type, "text": text }] })
            }
            McpQuery::GetPrompt { name, arguments } => {
                let prompt = named("prompt", &name, &process.prompts, |prompt| &prompt.name)?;
                let message =
                    json!({ "role": "user", "content": { "type": "text", "text": fill(prompt, &arguments) } });
                json!({ "description": or_empty(&prompt.description), "messages": [message] })
            }
        })
    }

    async fn call_in_time(
        &self,
        server: &McpServer,
        process: &str,
        args: &[Value],
        with_context: bool,
    ) -> Result<Value> {
        let late = |_| Error::tool(format!("{process} did not answer within the timeout of {:?}", server.timeout));
        tokio::time::timeout(server.timeout, self.call_process(process, args, with_context)).await.map_err(late)?
    }
}

pub fn named<'a, T>(thing: &str, name: &str, items: &'a [T], name_of: fn(&T) -> &String) -> Result<&'a T> {
    let unknown = || Error::tool(unknown_name(thing, name, items.iter().map(|item| name_of(item).as_str())));
    items.iter().find(|item| name_of(item) == name).ok_or_else(unknown)
}

fn or_empty(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}

fn text_of(returned: Value) -> String {
    match returned {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A function's arguments, by `x-process-args`. A tool has `args`, and a resource a `uri` with its `parameters`.
fn positional(mapping: &[Value], args: &Value, uri: &Value, parameters: &HashMap<&str, &str>) -> Vec<Value> {
    if mapping.is_empty() {
        return vec![if uri.is_null() { args } else { uri }.clone()];
    }
    let resolve = |entry: &Value| match entry.as_str().map(|text| (text, text.split_once('.'))) {
        Some((":arguments", _)) => args.clone(),
        Some((":uri", _)) => uri.clone(),
        Some((_, Some(("$args", path)))) => json!(path.split('.').try_fold(args, |value, key| value.get(key))),
        Some((_, Some(("$uri", name)))) => json!(parameters.get(name)),
        _ => entry.clone(),
    };
    mapping.iter().map(resolve).collect()
}

/// The values of the template's `{parameters}` in `uri`, and those of its query, if it fits the template.
fn match_uri<'a>(template: &'a str, uri: &'a str) -> Option<HashMap<&'a str, &'a str>> {
    let (path, query) = uri.split_once('?').filter(|_| !template.contains('?')).unwrap_or((uri, ""));
    let mut parameters: HashMap<_, _> = query.split('&').filter_map(|pair| pair.split_once('=')).collect();
    let mut pieces = template.split('{');
    let mut rest = path.strip_prefix(pieces.next()?)?;
    for piece in pieces {
        let (name, literal) = piece.split_once('}')?;
        let (value, after) = if literal.is_empty() { (rest, "") } else { rest.split_once(literal)? };
        parameters.insert(name, Some(value).filter(|value| !value.is_empty() && !value.contains('/'))?);
        rest = after;
    }
    rest.is_empty().then_some(parameters)
}

/// In one pass, so that an argument that holds `{{…}}` stays text.
fn fill(prompt: &ProcessPrompt, arguments: &Object) -> String {
    let mut pieces = prompt.template.split("{{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        match piece.split_once("}}").and_then(|(name, rest)| Some((arguments.get(name)?, rest))) {
            Some((value, rest)) => text + &text_of(value.clone()) + rest,
            None => text + "{{" + piece,
        }
    })
}
