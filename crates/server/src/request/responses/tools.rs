//! A request's `tools` and `tool_choice`. A function is the client's to run, and an `mcp` tool only lends its label.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::{Error, Result, ToolSpec};

use crate::body::{convert, malformed};

#[derive(Deserialize)]
struct Function {
    name: String,
    description: Option<String>,
    parameters: Option<Value>,
    strict: Option<bool>,
}

pub fn functions(tools: &[Value]) -> Result<Vec<ToolSpec>> {
    let mut functions = Vec::new();
    for (at, tool) in tools.iter().enumerate() {
        match tool["type"].as_str() {
            Some("function") if tool["function"].is_object() => {
                return Err(malformed(format!(
                    "field `tools[{at}]`: here `name` stands beside `type`, with no `function` around it"
                )));
            }
            Some("function") => {
                let Function { name, description, parameters, strict } = convert(tool, format_args!("tools[{at}]"))?;
                functions.push(ToolSpec { name, description, parameters, strict });
            }
            Some("mcp") if tool["server_label"].is_string() => {}
            Some("mcp") => return Err(malformed(format!("field `tools[{at}]` needs a `server_label`"))),
            Some(hosted) => {
                return Err(Error::bad_request(format!(
                    "`tools[{at}]`: this server has no tool of the type `{hosted}`. A request may bring `function` \
                     tools; any other is given to the assistant in its package.yao"
                )));
            }
            None => return Err(malformed(format!("field `tools[{at}]` needs a `type`"))),
        }
    }
    Ok(functions)
}

pub fn as_repeated(tool: &Value) -> Value {
    if tool["type"] == "function" {
        tool.clone()
    } else {
        json!({ "type": tool["type"], "server_label": tool["server_label"] })
    }
}

/// In the form of Chat Completions.
pub fn choice(choice: Value) -> Result<Value> {
    match (choice.as_str(), choice["name"].as_str()) {
        (Some("auto" | "none" | "required"), _) => Ok(choice),
        (None, Some(name)) if choice["type"] == "function" => {
            Ok(json!({ "type": "function", "function": { "name": name } }))
        }
        _ => Err(malformed("field `tool_choice` must be `auto`, `none`, `required`, or a `function` with its `name`")),
    }
}
