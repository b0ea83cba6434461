//! Names that lead nowhere and grants that are missing. None stops a load: each fails only the run that meets it.

use std::path::Path;

use yao_compile::{Script, Subject};
use yao_types::{Diagnostic, Grant, McpTransport, Permissions, Severity, did_you_mean, unknown_name};

use crate::document::{Document, child};
use crate::{App, Assistant, Knowledge, Library, connector, env};

type Finding = (Severity, String);

pub fn settings(app: &App, file: &Document) -> Vec<Diagnostic> {
    let mut report = Report { file, found: Vec::new() };
    for (role, name) in &app.settings.system {
        report.add(&child("/system", role), unusable_connector(app, name));
    }
    report.uses(app);
    for (index, key) in file.value["auth"]["keys"].as_array().into_iter().flatten().enumerate() {
        for id in key["assistants"].as_array().into_iter().flatten().filter_map(|id| id.as_str()) {
            report.add(&format!("/auth/keys/{index}/assistants"), unknown_assistant(app, id.trim()).map(as_warning));
        }
    }
    report.net_grant(&app.settings.permissions);
    for module in app.hooks.iter().flat_map(|hooks| hooks.script.modules()) {
        for mention in module.mentions() {
            let Some((severity, message)) = unmet(app, &app.settings.permissions, &mention.subject) else { continue };
            let is_doubtful = mention.guarded || !module.name.starts_with("agent/");
            let severity = if is_doubtful { Severity::Warning } else { severity };
            let message = Permissions::for_app_hooks(&message);
            report.found.push(Diagnostic { place: module.place(mention.offset), severity, message });
        }
    }
    report.found
}

/// `file` is its package.yao.
pub fn assistant(app: &App, assistant: &Assistant, file: &Document) -> Vec<Diagnostic> {
    if assistant.built_in {
        return Vec::new();
    }
    let mut report = Report { file, found: Vec::new() };
    let package = &assistant.package;
    if let Some(name) = &assistant.connector {
        report.add("/connector", unusable_connector(app, name));
    } else if assistant.prompts.is_some() && assistant.hooks.is_none() && !assistant.internal && !file.value.is_null() {
        report.add("", app.connector_name(None).err().map(|error| (Severity::Warning, error.message)));
    }
    for (index, id) in package.connector_options.iter().flat_map(|options| options.connectors.iter().enumerate()) {
        report.add(&child("/connector_options/connectors", index), unusable_connector(app, id).map(as_warning));
    }
    report.net_grant(&assistant.permissions);
    report.uses(app);

    let mut scripts: Vec<Script> = assistant.hooks.iter().map(|hooks| hooks.script.clone()).collect();
    for (index, selection) in package.mcp.iter().flat_map(|mcp| mcp.selections()) {
        let pointer = child("/mcp/servers", index);
        report.add(&pointer, unknown_server(app, &selection.server_id));
        let transport = app.mcp_servers.get(&selection.server_id).map(|server| &server.transport);
        let Some(McpTransport::Process(server)) = transport else { continue };
        let names = || server.tools.iter().map(|tool| tool.name.as_str());
        for tool in selection.tools.iter().filter(|tool| !names().any(|name| name == *tool)) {
            report.add(&pointer, Some((Severity::Error, unknown_name("tool", tool, names()))));
        }
        let offered =
            server.tools.iter().filter(|tool| selection.tools.is_empty() || selection.tools.contains(&tool.name));
        scripts.extend(offered.filter_map(|tool| app.library.process(&tool.process).ok()).map(|(script, _)| script));
    }
    // With its package.yao unread, every grant would seem to be missing.
    if !file.value.is_null() {
        report.found.extend(scripts.iter().flat_map(|script| code(app, assistant, script)));
    }
    report.found
}

/// The names in `approval.tools` that are no tool's. An error among these does break the assistant, as the tool that
/// was meant would run unasked.
pub fn approvals(app: &App, assistant: &Assistant, file: &Document) -> Vec<Diagnostic> {
    let mut report = Report { file, found: Vec::new() };
    for (index, tool) in assistant.approval.tools.iter().enumerate() {
        report.add(&child("/approval/tools", index), unknown_tool(app, assistant, tool));
    }
    report.found
}

struct Report<'a> {
    file: &'a Document,
    found: Vec<Diagnostic>,
}

impl Report<'_> {
    fn add(&mut self, pointer: &str, finding: Option<Finding>) {
        self.found.extend(finding.map(|(severity, message)| Diagnostic {
            place: self.file.place(pointer),
            severity,
            message,
        }));
    }

    fn net_grant(&mut self, permissions: &Permissions) {
        for (index, entry) in permissions.net.listed().iter().enumerate().filter(|(_, entry)| entry.contains('/')) {
            let message =
                format!("{entry:?} matches nothing: write a host, host:port or *.host, with no scheme or path");
            self.add(&child("/permissions/net", index), Some((Severity::Warning, message)));
        }
    }

    fn uses(&mut self, app: &App) {
        for (job, written) in self.file.value["uses"].as_object().into_iter().flatten() {
            let written = written.as_str().unwrap_or_default().trim();
            let helper = env::reference(written).map_or(written, |name| app.env.filled(name).unwrap_or_default());
            let finding = match helper.strip_prefix("mcp:") {
                _ if matches!(helper, "" | "builtin" | "disabled") => None,
                // A server's id may have dots in it, and a tool's name may follow it.
                Some(target) => unknown_server(app, target)
                    .and_then(|_| unknown_server(app, target.rsplit_once('.').map_or(target, |(server, _)| server))),
                None => unknown_assistant(app, helper),
            };
            self.add(&child("/uses", job), finding.map(as_warning));
        }
    }
}

/// What `script` visibly asks for and would not get, when `assistant` runs it.
fn code(app: &App, assistant: &Assistant, script: &Script) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for module in script.modules() {
        for mention in module.mentions() {
            let finding = match &mention.subject {
                Subject::Preset(name) => assistant.preset(name).err().map(|error| (Severity::Error, error.message)),
                subject => unmet(app, &assistant.permissions, subject),
            };
            let Some((severity, message)) = finding else { continue };
            // This assistant may never call that part of a shared file.
            let shared = !app.root.join(Path::new(&module.name)).starts_with(&assistant.directory);
            let severity = if shared || mention.guarded { Severity::Warning } else { severity };
            let message = if shared { format!("for the assistant {:?}: {message}", assistant.id) } else { message };
            found.push(Diagnostic { place: module.place(mention.offset), severity, message });
        }
    }
    found
}

fn unmet(app: &App, permissions: &Permissions, subject: &Subject) -> Option<Finding> {
    let Permissions { net, env, read, write, run } = permissions;
    let refusal = |key: &str, entry: &str| (Severity::Error, Permissions::refusal(key, entry).message);
    let ungranted = |grant: &Grant, key: &str| {
        let message = format!("this needs a grant: add \"permissions\": {{ \"{key}\": […] }} to package.yao");
        (!grant.is_all() && grant.listed().is_empty()).then_some((Severity::Error, message))
    };
    match subject {
        Subject::Connector(name) => unusable_connector(app, name),
        Subject::Preset(_) => None,
        Subject::McpServer(id) => unknown_server(app, id),
        Subject::Assistant(id) => unknown_assistant(app, id),
        Subject::Process(name) if name.eq_ignore_ascii_case("text.ExtractJSON") => None,
        Subject::Process(name) => {
            let severity = if Library::owns(name) { Severity::Error } else { Severity::Warning };
            app.library.process(name).err().map(|error| (severity, error.message))
        }
        Subject::Net(address) => match address.as_deref().and_then(|address| url::Url::parse(address).ok()) {
            Some(url) => url.host_str().filter(|host| !may_cover(net, host)).map(|host| refusal("net", host)),
            None => ungranted(net, "net"),
        },
        Subject::Env(name) => (!env.allows(name)).then(|| refusal("env", name)),
        Subject::Read => ungranted(read, "read"),
        Subject::Write => ungranted(write, "write"),
        Subject::Run => ungranted(run, "run"),
    }
}

/// Lenient about ports and addresses: the check that counts is made when a connection is.
fn may_cover(net: &Grant, host: &str) -> bool {
    let names = |entry: &String| {
        let entry = entry.trim().to_lowercase();
        let without_port = entry.rsplit_once(':').map_or(entry.as_str(), |(name, _)| name);
        [entry.as_str(), without_port].iter().any(|name| match name.strip_prefix('*') {
            Some(suffix) => host.ends_with(suffix),
            None => name.trim_matches(['[', ']']) == host.trim_matches(['[', ']']),
        })
    };
    net.is_all() || net.listed().iter().any(names)
}

/// Nothing for a connector whose own file, or whose unset variable, has been reported already.
fn unusable_connector(app: &App, name: &str) -> Option<Finding> {
    if let Some(role) = name.strip_prefix("use::") {
        let roles = ["default", "light", "heavy", "vision", "audio"];
        let unknown = !roles.contains(&role) && app.settings.role(role).is_none();
        let message =
            if unknown { unknown_name("role", role, roles) } else { app.connector_name(Some(name)).err()?.message };
        return Some((Severity::Warning, message));
    }
    if app.unusable_connectors.contains_key(name) || env::reference(name).is_some() {
        return None;
    }
    let message = app.connector(Some(name)).err()?.message;
    // A shorthand lacks only a variable.
    Some((if connector::shorthand(name, &app.env).is_some() { Severity::Warning } else { Severity::Error }, message))
}

fn unknown_server(app: &App, id: &str) -> Option<Finding> {
    let error = app.mcp_server(id).err().filter(|_| !app.unusable_mcp_servers.contains_key(id))?;
    Some((Severity::Error, error.message))
}

/// Nothing if the tool may be one that only a run can find: a class's, or a real server's.
fn unknown_tool(app: &App, assistant: &Assistant, name: &str) -> Option<Finding> {
    let mut known: Vec<_> = assistant.script_tools.iter().map(|tool| tool.spec.name.as_str()).collect();
    known.extend(assistant.offers_knowledge().then_some(Knowledge::TOOL));
    for selection in assistant.mcp.iter().flat_map(|mcp| &mcp.servers) {
        let McpTransport::Process(server) = &app.mcp_servers.get(&selection.server_id)?.transport else { return None };
        known.extend(server.tools.iter().map(|tool| tool.name.as_str()));
    }
    if known.contains(&name) || assistant.class().is_some() || assistant.awaits_tools.is_some() {
        return None;
    }
    let may_add_servers = assistant.script_with("Create").is_some_and(|script| script.contains("mcp_servers"));
    let message = format!("`approval.tools`: {}", unknown_name("tool", name, known));
    Some((if may_add_servers { Severity::Warning } else { Severity::Error }, message))
}

fn unknown_assistant(app: &App, id: &str) -> Option<Finding> {
    if app.has_assistant(id) {
        return None;
    }
    let hint = did_you_mean(id, app.assistants.keys().chain(app.broken.keys()).map(String::as_str));
    Some((Severity::Error, format!("unknown assistant {id:?}{hint}")))
}

fn as_warning((_, message): Finding) -> Finding {
    (Severity::Warning, message)
}
