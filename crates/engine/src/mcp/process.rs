//! A server whose transport is `process`: its tools and resources are the app's own functions.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use yao_tools::McpQuery;
use yao_types::{
    Error, ErrorKind, McpServer, McpTransport, Object, ProcessServer, Result, ToolOutput, ToolSpec, unknown_name,
};

use crate::hooks::functions::call_process;
use crate::hooks::session::Scripts;
use crate::run::Run;

pub fn tools(process: &ProcessServer) -> Arc<[ToolSpec]> {
    let specs = process.tools.iter().map(|tool| ToolSpec {
        name: tool.name.clone(),
        description: tool.description.clone(),
        parameters: Some(tool.input_schema.clone()),
        strict: None,
    });
    specs.collect()
}

/// Calls such a server's functions for one run.
pub struct ProcessCalls<'a> {
    scripts: &'a Scripts,
    run: &'a Run,
    server: &'a ProcessServer,
    timeout: Duration,
}

impl<'a> ProcessCalls<'a> {
    /// `None` for a real server.
    pub fn of(scripts: &'a Scripts, run: &'a Run, server: &'a McpServer) -> Option<Self> {
        let McpTransport::Process(process) = &server.transport else { return None };
        Some(Self { scripts, run, server: process, timeout: server.timeout })
    }

    /// `with_context` gives the function `ctx` after its arguments.
    pub async fn call_tool(&self, tool: &str, args: &Value, with_context: bool) -> Result<ToolOutput> {
        let found = named("tool", tool, &self.server.tools, |tool| &tool.name)?;
        let args = positional(&found.process_args, args, &Value::Null, &HashMap::new());
        match self.call_in_time(&found.process, &args, with_context).await {
            Ok(value) => Ok(ToolOutput::from_text(text_of(value), false)),
            Err(error) if error.kind == ErrorKind::Hook => {
                let error = self.run.redaction.tools.error(error);
                self.run.site.span.set_stack(error.stack.as_deref());
                self.run.log().survive(error).map(|error| ToolOutput::failure(error.message))
            }
            Err(error) => Err(error.within(format_args!("the tool {tool}"))),
        }
    }

    pub async fn query(&self, query: McpQuery) -> Result<Value> {
        let process = self.server;
        Ok(match query {
            McpQuery::ListTools { .. } => listing("tools", &process.tools, |tool| {
                let description = or_empty(&tool.description);
                json!({ "name": tool.name, "description": description, "inputSchema": tool.input_schema })
            }),
            McpQuery::ListResources { .. } => listing("resources", &process.resources, |resource| {
                let (description, mime_type) = (or_empty(&resource.description), or_empty(&resource.mime_type));
                json!({ "uri": resource.uri, "name": resource.name, "description": description, "mimeType": mime_type })
            }),
            McpQuery::ListPrompts { .. } => listing("prompts", &process.prompts, |prompt| {
                let description = or_empty(&prompt.description);
                json!({ "name": prompt.name, "description": description, "arguments": prompt.arguments })
            }),
            McpQuery::ReadResource { uri } => {
                let found =
                    process.resources.iter().find_map(|resource| Some((resource, match_uri(&resource.uri, &uri)?)));
                let known = process.resources.iter().map(|resource| resource.uri.as_str());
                // The URI of a resource that did not load is not known.
                let unusable = process.unusable_resources.iter().map(|(name, why)| unusable("resource", name, why));
                let causes = std::iter::once_with(|| unknown_name("resource", &uri, known)).chain(unusable);
                let (resource, parameters) = found.ok_or_else(|| Error::tool(Vec::from_iter(causes).join("; ")))?;
                let args = positional(&resource.process_args, &Value::Null, &json!(uri), &parameters);
                let text = text_of(self.call_in_time(&resource.process, &args, false).await?);
                json!({ "contents": [{ "uri": uri, "mimeType": resource.mime_type, "text": text }] })
            }
            McpQuery::GetPrompt { name, arguments } => {
                if let Some(why) = process.unusable_prompts.get(&name) {
                    return Err(Error::tool(unusable("prompt", &name, why)));
                }
                let prompt = named("prompt", &name, &process.prompts, |prompt| &prompt.name)?;
                let mut messages = json!(prompt.messages);
                fill_texts(&mut messages, &arguments);
                json!({ "description": or_empty(&prompt.description), "messages": messages })
            }
        })
    }

    async fn call_in_time(&self, process: &str, args: &[Value], with_context: bool) -> Result<Value> {
        let (request, timeout) = (&self.run.request, self.timeout);
        let time_is_up =
            self.run.site.path.timer(timeout, request.until_worked(request.worked().saturating_add(timeout)));
        tokio::select! {
            biased;
            result = call_process(self.scripts, self.run, process, args, with_context) => result,
            () = time_is_up => {
                Err(Error::tool(format!("{process} did not answer within the timeout of {timeout:?}")))
            }
        }
    }
}

pub fn named<'a, T>(thing: &str, name: &str, items: &'a [T], name_of: fn(&T) -> &String) -> Result<&'a T> {
    let unknown = || Error::tool(unknown_name(thing, name, items.iter().map(|item| name_of(item).as_str())));
    items.iter().find(|item| name_of(item) == name).ok_or_else(unknown)
}

fn unusable(thing: &str, name: &str, why: &str) -> String {
    format!("the {thing} {name:?} cannot be used: {why}")
}

fn listing<T>(key: &str, items: &[T], describe: fn(&T) -> Value) -> Value {
    json!({ key: items.iter().map(describe).collect::<Value>() })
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

fn fill_texts(value: &mut Value, arguments: &Object) {
    match value {
        Value::String(text) => *text = fill(text, arguments),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_texts(item, arguments)),
        Value::Object(fields) => fields.values_mut().for_each(|field| fill_texts(field, arguments)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// In one pass, so that an argument that holds `{{…}}` stays text.
fn fill(template: &str, arguments: &Object) -> String {
    let mut pieces = template.split("{{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        match piece.split_once("}}").and_then(|(name, rest)| Some((arguments.get(name)?, rest))) {
            Some((value, rest)) => text + &text_of(value.clone()) + rest,
            None => text + "{{" + piece,
        }
    })
}
