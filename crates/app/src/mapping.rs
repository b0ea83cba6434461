//! mcps/mapping/: the schemas, samples, resources and prompts of a `process` server.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use yao_types::{Object, Place, ProcessPrompt, ProcessResource, ProcessServer, ProcessTool};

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
    template: String,
    #[serde(default)]
    arguments: Vec<Object>,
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
    pub fn read(&mut self, tools: &Processes, resources: &Processes, prompts: &Processes) -> ProcessServer {
        ProcessServer {
            tools: tools.iter().filter_map(|(name, process)| self.tool(name, process)).collect(),
            resources: resources.iter().filter_map(|(name, process)| self.resource(name, process)).collect(),
            prompts: prompts.keys().filter_map(|name| self.prompt(name)).collect(),
        }
    }

    fn tool(&mut self, name: &str, process: &str) -> Option<ProcessTool> {
        let output = self.folder.join(format!("schemes/{name}.out.yao"));
        if self.reader.root.join(&output).exists()
            && let Some(file) = self.reader.document(&output, Syntax::Jsonc)
        {
            check_schema(self.reader, &file, "");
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
        let PromptFile { description, template, arguments } = self.reader.decode(&mut file, "", strict)?;
        Some(ProcessPrompt { name: name.to_owned(), description, template, arguments })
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
