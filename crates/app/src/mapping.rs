//! mcps/mapping/: the schemas, samples, resources and prompts of a `process` server.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_types::{Object, Place, ProcessPrompt, ProcessResource, ProcessServer, ProcessTool};

use crate::Source;
use crate::document::{Document, Syntax, child, strict};
use crate::reader::Reader;

const PROCESS_ARGS: &str = "x-process-args";

#[derive(Deserialize)]
struct ResourceFile {
    uri: String,
    description: Option<String>,
    #[serde(rename = "mimeType")]
    mime_type: Option<String>,
}

#[derive(Deserialize)]
struct PromptFile {
    description: Option<String>,
    template: Option<String>,
    messages: Option<Vec<PromptMessage>>,
    #[serde(default)]
    arguments: Vec<Object>,
}

#[derive(Deserialize)]
struct PromptMessage {
    role: PromptRole,
    content: Value,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum PromptRole {
    User,
    Assistant,
    /// MCP does not have it, but these messages go only to a hook.
    System,
}

/// The mapping `folder` of the server that `server` declares.
pub struct Files<'a, 'r> {
    pub reader: &'a mut Reader<'r>,
    pub folder: &'a Path,
    pub server: &'a Document,
}

/// From a name to its process.
type Processes = BTreeMap<String, String>;

impl Files<'_, '_> {
    pub fn tools(&mut self, tools: &Processes) -> Vec<ProcessTool> {
        tools.iter().filter_map(|(name, process)| self.tool(name, process)).collect()
    }

    /// Each resource and each prompt loads or fails on its own.
    pub fn add_entries(&mut self, server: &mut ProcessServer, resources: &Processes, prompts: &Processes) {
        for (name, process) in resources {
            match self.attempt(|files| files.resource(name, process)) {
                Ok(resource) => server.resources.push(resource),
                Err(why) => drop(server.unusable_resources.insert(name.clone(), why)),
            }
        }
        for name in prompts.keys() {
            match self.attempt(|files| files.prompt(name)) {
                Ok(prompt) => server.prompts.push(prompt),
                Err(why) => drop(server.unusable_prompts.insert(name.clone(), why)),
            }
        }
    }

    fn attempt<T>(&mut self, read: impl FnOnce(&mut Files) -> Option<T>) -> Result<T, String> {
        let (folder, server) = (self.folder, self.server);
        let entry = self.reader.attempt(&server.path, |reader| read(&mut Files { reader, folder, server }));
        entry.map_err(|problem| problem.to_string())
    }

    fn tool(&mut self, name: &str, process: &str) -> Option<ProcessTool> {
        let output = self.folder.join(format!("schemes/{name}.out.yao"));
        if self.reader.root.join(&output).exists()
            && let Some(file) = self.reader.document(&output, Syntax::Jsonc)
        {
            check_schema(self.reader, &file, "");
            self.reader.warn(file.place(""), "a result's schema has no effect: check the result in the tool itself");
        }
        let mut file = self.required(&format!("schemes/{name}.in.yao"), &child("/tools", name))?;
        let process_args = self.process_args(&mut file);
        check_schema(self.reader, &file, "");
        let mut input_schema: Object = self.reader.decode(&mut file, "", strict)?;
        input_schema.shift_remove(PROCESS_ARGS);
        Some(ProcessTool {
            name: name.to_owned(),
            process: process.trim().to_owned(),
            description: input_schema.get("description").and_then(Value::as_str).map(String::from),
            input_schema: input_schema.into(),
            process_args,
            samples: self.samples(&format!("schemes/{name}.jsonl")),
        })
    }

    fn resource(&mut self, name: &str, process: &str) -> Option<ProcessResource> {
        let mut file = self.required(&format!("resources/{name}.res.yao"), &child("/resources", name))?;
        self.reader.warn_of_ignored(Source::McpEntry, &file);
        let ResourceFile { uri, description, mime_type } = self.reader.decode(&mut file, "", strict)?;
        Some(ProcessResource {
            name: name.to_owned(),
            process: process.trim().to_owned(),
            uri,
            description,
            mime_type,
            process_args: self.process_args(&mut file),
            samples: self.samples(&format!("resources/{name}.jsonl")),
        })
    }

    fn prompt(&mut self, name: &str) -> Option<ProcessPrompt> {
        let mut file = self.required(&format!("prompts/{name}.pmt.yao"), &child("/prompts", name))?;
        self.reader.warn_of_ignored(Source::McpEntry, &file);
        let is_written = file.has("/template") || file.has("/messages");
        let PromptFile { description, template, messages, arguments } = self.reader.decode(&mut file, "", strict)?;
        if !is_written {
            self.reader.error(file.place(""), "a prompt needs `template` or `messages`");
        }
        let template = template.filter(|template| !template.is_empty() || messages.is_none());
        if template.is_some() && messages.is_some() {
            self.reader.warn(file.place("/messages"), "`messages` is ignored beside `template`");
        }
        let written = template.map(|text| vec![PromptMessage { role: PromptRole::User, content: text.into() }]);
        let messages = written.or(messages)?.into_iter().enumerate();
        let messages = messages.filter_map(|(index, message)| self.prompt_message(message, &file, index)).collect();
        Some(ProcessPrompt { name: name.to_owned(), description, messages, arguments })
    }

    fn prompt_message(&mut self, message: PromptMessage, file: &Document, index: usize) -> Option<Value> {
        let content = match message.content {
            Value::String(text) => json!({ "type": "text", "text": text }),
            item if item["type"].as_str().is_some_and(|kind| kind != "text" || item["text"].is_string()) => item,
            _ => {
                let place = file.place(&format!("/messages/{index}/content"));
                self.reader
                    .error(place, r#"`content` must be a string, or an item such as {"type": "text", "text": …}"#);
                return None;
            }
        };
        Some(json!({ "role": message.role, "content": content }))
    }

    /// The file that the entry at `pointer` in the server's file needs.
    fn required(&mut self, name: &str, pointer: &str) -> Option<Document> {
        let path = self.folder.join(name);
        if !self.reader.root.join(&path).exists() {
            self.reader.error(self.server.place(pointer), format!("this needs the file {}", path.display()));
            return None;
        }
        self.reader.document(&path, Syntax::Jsonc)
    }

    fn process_args(&mut self, file: &mut Document) -> Vec<Value> {
        self.reader.decode(file, &child("", PROCESS_ARGS), strict).unwrap_or_default()
    }

    /// Samples only help the model, so a bad line is skipped.
    fn samples(&mut self, name: &str) -> Vec<Object> {
        let path = self.folder.join(name);
        let text = self.reader.root.join(&path).exists().then(|| self.reader.text(&path)).flatten().unwrap_or_default();
        let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.trim().starts_with("//"));
        let parse = |(line, number)| {
            let warn = |error: serde_json::Error| {
                let place = Place::new(&path, number, error.column().max(1) as u32);
                self.reader.warn(place, "this sample is skipped: each line must be one JSON object");
            };
            serde_json::from_str(line).map_err(warn).ok()
        };
        lines.filter_map(parse).collect()
    }
}

/// Reports it if what is at `pointer` is not a JSON Schema.
pub fn check_schema(reader: &mut Reader, file: &Document, pointer: &str) {
    if let Some(Err(error)) = file.value.pointer(pointer).map(jsonschema::validator_for) {
        let place = file.place(&format!("{pointer}{}", error.instance_path()));
        reader.error(place, format!("invalid JSON Schema: {error}"));
    }
}
