//! mcps/**/*.mcp.yao, of the app and of each assistant.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use yao_types::{Diagnostic, McpServer, McpTransport, ProcessServer, Secret};

use crate::document::{Document, Shape, Syntax, TimeSpan, child, strict};
use crate::mcp_transport::{self, Text};
use crate::mcp_variables::Variables;
use crate::reader::Reader;
use crate::{Library, Source, mapping};

pub static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<McpFile>);

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// An MCP server. Its command, arguments, variables, address and headers may hold `$ENV.NAME` or `${NAME}`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "*.mcp.yao")]
#[expect(dead_code, reason = "the last four are only accepted")]
struct McpFile {
    /// The default is `stdio` with a `command`, and `http` with a `url`.
    transport: Option<Transport>,
    /// Other clients' name for `transport`.
    #[serde(rename = "type")]
    kind: Option<Value>,
    /// The client's name in the handshake. The default is the server's id.
    name: Option<String>,
    /// The client's version in the handshake.
    version: Option<String>,
    /// Covers connecting, and each call. The default is 60 seconds.
    timeout: Option<TimeSpan>,
    /// stdio: the program to start, in the app's folder.
    command: Option<String>,
    /// stdio: its arguments.
    arguments: Option<Vec<Text>>,
    /// Other clients' name for `arguments`.
    args: Option<Vec<Text>>,
    /// stdio: its variables. Of the host's it gets only the basics, such as PATH.
    #[serde(default)]
    env: BTreeMap<String, Text>,
    /// http: the server's address.
    url: Option<String>,
    /// http: the whole value of the Authorization header, with its `Bearer `.
    authorization_token: Option<Secret>,
    /// http: sent with every request, and kept secret.
    #[serde(default)]
    headers: BTreeMap<String, Text>,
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

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Transport {
    /// Functions in the app's own scripts.
    Process,
    /// A child process.
    Stdio,
    /// Streamable HTTP.
    #[serde(alias = "streamable-http", alias = "streamable_http", alias = "streamableHttp")]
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
            let mut server = reader.attempt(&found.path, |reader| {
                let mut file = reader.document(&found.path, Syntax::Jsonc)?;
                if !seen.insert(id.clone()) {
                    reader.error(file.place(""), format!("another file has the id {id:?} too"));
                }
                let written = decode(reader, &mut file)?;
                read(reader, &id, &written, &file, &mapping).map(|server| (server, written, file))
            });
            // A bad resource or prompt, or a tool that cannot be called, leaves the server's others working.
            if let Ok((McpServer { transport: McpTransport::Process(process), .. }, written, file)) = &mut server {
                let mut files = mapping::Files { reader, folder: &mapping, server: file };
                files.add_entries(process, &written.resources, &written.prompts);
                check_processes(reader, process, file, library);
            }
            servers.push((id, server.map(|(server, ..)| server)));
        }
    }
    servers
}

fn decode(reader: &mut Reader, file: &mut Document) -> Option<McpFile> {
    for key in file.conform(&SHAPE) {
        reader.warn(file.place(&key.pointer), key.message);
    }
    mcp_transport::scalars_to_text(file);
    reader.decode(file, "", strict)
}

fn read(reader: &mut Reader, id: &str, written: &McpFile, file: &Document, mapping: &Path) -> Option<McpServer> {
    let (transport, pointer) = transport(reader, written, file)?;
    let source = match transport {
        Transport::Stdio => Source::McpStdio,
        Transport::Http | Transport::Sse => Source::McpHttp,
        Transport::Process => Source::McpProcess,
    };
    reader.warn_of_ignored(source, file);
    if transport != Transport::Http && !written.headers.is_empty() {
        reader.warn(file.place("/headers"), "only the \"http\" transport sends headers");
    }
    if written.arguments.is_some() && written.args.is_some() {
        reader.warn(file.place("/args"), "`args` is ignored beside `arguments`");
    }
    let (transport, secrets) = match transport {
        Transport::Stdio => {
            let arguments = match &written.arguments {
                Some(arguments) => ("/arguments", arguments.as_slice()),
                None => ("/args", written.args.as_deref().unwrap_or_default()),
            };
            mcp_transport::stdio(Variables { reader, file }, written.command.as_deref(), arguments, &written.env)?
        }
        Transport::Http => {
            let token = written.authorization_token.as_ref().map(Secret::expose);
            mcp_transport::http(Variables { reader, file }, written.url.as_deref(), token, &written.headers)?
        }
        Transport::Process => {
            let tools = mapping::Files { reader, folder: mapping, server: file }.tools(&written.tools);
            (McpTransport::Process(ProcessServer { tools, ..ProcessServer::default() }), Vec::new())
        }
        Transport::Sse => {
            let message = "the \"sse\" transport is not supported; use \"transport\": \"http\" with the server's \
                           streamable HTTP address, which usually ends in /mcp";
            reader.error(file.place(pointer), message);
            return None;
        }
    };
    Some(McpServer {
        id: id.to_owned(),
        name: written.name.clone().unwrap_or_else(|| id.to_owned()),
        version: written.version.clone().unwrap_or_else(|| "1.0.0".into()),
        timeout: written.timeout.and_then(TimeSpan::positive).unwrap_or(DEFAULT_TIMEOUT),
        transport,
        secrets,
    })
}

/// The transport that the file names or implies, and the pointer to where it does.
fn transport(reader: &mut Reader, written: &McpFile, file: &Document) -> Option<(Transport, &'static str)> {
    let kind = written.kind.as_ref().map(|kind| Transport::deserialize(kind).ok());
    let found = match (written.transport, kind.flatten(), &written.command, &written.url) {
        (Some(transport), ..) => (transport, "/transport"),
        (_, Some(transport), ..) => (transport, "/type"),
        (.., Some(_), None) => (Transport::Stdio, "/command"),
        (.., None, Some(_)) => (Transport::Http, "/url"),
        _ => {
            let message = if file.has("/mcpServers") || file.has("/servers") {
                "a file holds one server: put the settings of each in a file of its own, at the top level"
            } else {
                "set `transport` to \"stdio\", \"http\" or \"process\", or give only one of `command` and `url`"
            };
            reader.error(file.place(""), message);
            return None;
        }
    };
    if kind.is_some_and(|kind| kind != Some(found.0)) {
        reader.warn(file.place("/type"), format!("`type` is ignored, and `{}` decides the transport", &found.1[1..]));
    }
    Some(found)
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
