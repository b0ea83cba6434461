//! mcps/**/*.mcp.yao, of the app and of each assistant.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use yao_types::{Diagnostic, McpServer, McpTransport, ProcessServer, Secret};

use crate::connector::check_url;
use crate::document::{Document, Shape, Syntax, TimeSpan, child, strict};
use crate::reader::Reader;
use crate::{Library, mapping};

pub static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<McpFile>);

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// An MCP server. `command`, `url`, `authorization_token`, each argument and each value in `env` may be `$ENV.NAME`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "*.mcp.yao")]
#[expect(dead_code, reason = "the last four are only accepted")]
struct McpFile {
    transport: Transport,
    /// The client's name in the handshake. The default is the server's id.
    name: Option<String>,
    /// The client's version in the handshake.
    version: Option<String>,
    /// Covers connecting, and each call. The default is 60 seconds.
    timeout: Option<TimeSpan>,
    /// stdio: the program to start, in the app's folder.
    command: Option<String>,
    /// stdio: its arguments.
    #[serde(default)]
    arguments: Vec<String>,
    /// stdio: its variables. Of the host's it gets only the basics, such as PATH.
    #[serde(default)]
    env: BTreeMap<String, String>,
    /// http: the server's address.
    url: Option<String>,
    /// http: the whole value of the Authorization header, with its `Bearer `.
    authorization_token: Option<Secret>,
    /// process: each tool's function, such as `scripts.crm.Find`.
    #[serde(default)]
    tools: BTreeMap<String, String>,
    /// process: each resource's function.
    #[serde(default)]
    resources: BTreeMap<String, String>,
    /// process: the prompts. Only the keys are used.
    #[serde(default)]
    prompts: BTreeMap<String, String>,
    label: Option<Value>,
    description: Option<Value>,
    /// Accepted, with no effect.
    endpoint: Option<Value>,
    /// Accepted, with no effect.
    capabilities: Option<Value>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Transport {
    /// Functions in the app's own scripts.
    Process,
    /// A child process.
    Stdio,
    /// Streamable HTTP.
    Http,
    /// Not supported: use `http`.
    Sse,
}

/// `assistants` are the ids and folders of those that may have servers of their own.
pub fn read_all<'a>(
    reader: &mut Reader,
    assistants: impl Iterator<Item = (&'a str, &'a Path)>,
    library: &Library,
) -> Vec<(String, Result<McpServer, Diagnostic>)> {
    let owners = std::iter::once((None, Path::new(""))).chain(assistants.map(|(id, folder)| (Some(id), folder)));
    let (mut servers, mut seen) = (Vec::new(), HashSet::new());
    for (owner, folder) in owners {
        let folder = folder.join("mcps");
        for found in reader.files(&folder, &[".mcp.yao", ".mcp.jsonc", ".mcp.json"]) {
            let (id, mapping) = match owner {
                Some(assistant) => (format!("agents.{assistant}.{}", found.dotted()), found.parts.iter().collect()),
                None => (found.id(), found.id().split('.').collect::<PathBuf>()),
            };
            let mapping = folder.join("mapping").join(mapping);
            let server = reader.attempt(&found.path, |reader| {
                let mut file = reader.document(&found.path, Syntax::Jsonc)?;
                if !seen.insert(id.clone()) {
                    reader.error(file.place(""), format!("another file has the id {id:?} too"));
                }
                read(reader, &id, &mut file, &mapping).map(|server| (server, file))
            });
            // One tool that cannot be called leaves the server's others working.
            if let Ok((McpServer { transport: McpTransport::Process(process), .. }, file)) = &server {
                check_processes(reader, process, file, library);
            }
            servers.push((id, server.map(|(server, _)| server)));
        }
    }
    servers
}

fn read(reader: &mut Reader, id: &str, file: &mut Document, mapping: &Path) -> Option<McpServer> {
    let written: McpFile = reader.decode_file(file, &SHAPE, strict)?;
    let transport = match written.transport {
        Transport::Stdio => stdio(reader, &written, file)?,
        Transport::Http => http(reader, &written, file)?,
        Transport::Process => {
            let mut files = mapping::Files { reader, folder: mapping, server: file };
            McpTransport::Process(files.read(&written.tools, &written.resources, &written.prompts))
        }
        Transport::Sse => {
            let message = "the \"sse\" transport is not supported; use \"transport\": \"http\" with the server's \
                           streamable HTTP address, which usually ends in /mcp";
            reader.error(file.place("/transport"), message);
            return None;
        }
    };
    Some(McpServer {
        id: id.to_owned(),
        name: written.name.unwrap_or_else(|| id.to_owned()),
        version: written.version.unwrap_or_else(|| "1.0.0".into()),
        timeout: written.timeout.and_then(TimeSpan::positive).unwrap_or(DEFAULT_TIMEOUT),
        transport,
    })
}

fn stdio(reader: &mut Reader, written: &McpFile, file: &Document) -> Option<McpTransport> {
    // Spaces may matter in an argument or a value, so only a variable is touched.
    let mut expand = |value: &String, pointer: String| match crate::env::reference(value) {
        Some(_) => reader.expand(value, file, &pointer).unwrap_or_default(),
        None => value.clone(),
    };
    let arguments =
        written.arguments.iter().enumerate().map(|(index, value)| expand(value, child("/arguments", index))).collect();
    let env = written
        .env
        .iter()
        .map(|(name, value)| (name.clone(), Secret::new(expand(value, child("/env", name)))))
        .collect();
    let command = required(reader, file, "command", written.command.as_deref())?;
    Some(McpTransport::Stdio { command, arguments, env, directory: reader.root.to_owned() })
}

fn http(reader: &mut Reader, written: &McpFile, file: &Document) -> Option<McpTransport> {
    let token = written.authorization_token.as_ref().map(Secret::expose);
    let authorization = reader.setting(token, file, "/authorization_token").map(Secret::new);
    let url = required(reader, file, "url", written.url.as_deref())?;
    if let Err(cause) = check_url(&url) {
        reader.error(file.place("/url"), format!("`url`: {cause}"));
    }
    Some(McpTransport::Http { url, authorization })
}

fn required(reader: &mut Reader, file: &Document, key: &str, value: Option<&str>) -> Option<String> {
    if value.is_none_or(|value| value.trim().is_empty()) {
        reader.error(file.place("/transport"), format!("this transport needs `{key}`"));
    }
    reader.setting(value, file, &child("", key))
}

fn check_processes(reader: &mut Reader, server: &ProcessServer, file: &Document, library: &Library) {
    let tools = server.tools.iter().map(|tool| (child("/tools", &tool.name), &tool.process));
    let resources = server.resources.iter().map(|resource| (child("/resources", &resource.name), &resource.process));
    for (pointer, process) in tools.chain(resources) {
        match library.process(process) {
            Ok(_) => {}
            Err(error) if Library::owns(process) => reader.error(file.place(&pointer), error.message),
            Err(error) => reader.warn(file.place(&pointer), error.message),
        }
    }
}
