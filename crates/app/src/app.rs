//! One version of an app, and looking things up in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use yao_redact::Keys;
use yao_types::{Connector, Diagnostic, Error, McpServer, McpTransport, Result, Secret, unknown_name};

use crate::{AppHooks, Assistant, Env, Library, Prompt, Settings, connector, env, reader};

#[derive(Debug, Clone)]
pub struct App {
    /// Canonical.
    pub root: PathBuf,
    pub settings: Settings,
    pub env: Env,
    pub hooks: Option<AppHooks>,
    /// Why `hooks` cannot run. No request is then served.
    pub broken_hooks: Option<Diagnostic>,
    /// Those that loaded, with the built-in `__yao.*`.
    pub assistants: BTreeMap<String, Arc<Assistant>>,
    /// Those that did not, with the errors that stopped them.
    pub broken: BTreeMap<String, Vec<Diagnostic>>,
    /// Every error and warning, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    pub connectors: BTreeMap<String, Arc<Connector>>,
    pub mcp_servers: BTreeMap<String, Arc<McpServer>>,
    pub global_prompts: Vec<Prompt>,
    pub library: Arc<Library>,
    /// Why a connector or a server that has a file cannot be used.
    pub(crate) unusable_connectors: BTreeMap<String, Diagnostic>,
    pub(crate) unusable_mcp_servers: BTreeMap<String, Diagnostic>,
    pub(crate) keys: OnceLock<Arc<Keys>>,
}

impl App {
    /// The error does not list the other assistants, since a client may read it.
    pub fn assistant(&self, id: &str) -> Result<&Arc<Assistant>> {
        self.assistants.get(id).ok_or_else(|| match self.broken.get(id) {
            Some(errors) => {
                let errors: Vec<_> = errors.iter().map(Diagnostic::to_string).collect();
                Error::config(format!("the assistant {id:?} failed to load: {}", errors.join("; ")))
            }
            None => Error::not_found(format!("unknown assistant {id:?}")),
        })
    }

    /// The id of the innermost assistant, working or broken, whose folder holds the canonical `path`.
    pub fn owner_of(&self, path: &Path) -> Option<String> {
        let folders = path.strip_prefix(self.root.join("assistants")).ok()?.ancestors();
        let mut ids = folders.map(|folder| reader::parts(folder).join("."));
        ids.find(|id| self.has_assistant(id))
    }

    /// Whether there is one with this id, working or broken.
    pub fn has_assistant(&self, id: &str) -> bool {
        self.assistants.contains_key(id) || self.broken.contains_key(id)
    }

    /// `name` is a connector's id, `use::<role>` or a shorthand such as `openai/<model>`. None is the default role.
    pub fn connector(&self, name: Option<&str>) -> Result<Arc<Connector>> {
        let name = self.connector_name(name)?;
        if let Some(connector) = self.connectors.get(name) {
            return Ok(connector.clone());
        }
        if let Some(problem) = self.unusable_connectors.get(name) {
            return Err(Error::config(format!("the connector {name:?} cannot be used: {problem}")));
        }
        if let Some(variable) = env::reference(name).filter(|variable| self.env.filled(variable).is_none()) {
            return Err(Error::config(format!(
                "no model is configured: set {variable}, in the environment or in .env, to {}",
                connector::NAMING
            )));
        }
        match connector::shorthand(name, &self.env) {
            Some(connector) => connector.map(Arc::new),
            None => {
                let known = self.connectors.keys().map(String::as_str);
                let unknown = unknown_name("connector", name, known);
                let advice = if unknown.ends_with('?') {
                    ""
                } else {
                    "; a model is named as in openai/<model>, anthropic/<model> or ollama/<model>"
                };
                Err(Error::config(unknown + advice))
            }
        }
    }

    /// `name` with a role replaced by what agent.yml gives it.
    pub fn connector_name<'a>(&'a self, name: Option<&'a str>) -> Result<&'a str> {
        let role = match name.filter(|name| !name.is_empty()) {
            None => "default",
            Some(name) => match name.strip_prefix("use::") {
                Some(role) => role,
                None => return Ok(name),
            },
        };
        self.settings.role(role).or_else(|| self.settings.role("default")).ok_or_else(|| {
            Error::config(format!(
                "no model is configured: set \"connector\" in package.yao, or system.default in agent/agent.yml, to {}",
                connector::NAMING
            ))
        })
    }

    pub fn mcp_server(&self, id: &str) -> Result<&Arc<McpServer>> {
        self.mcp_servers.get(id).ok_or_else(|| {
            Error::config(match self.unusable_mcp_servers.get(id) {
                Some(problem) => format!("the MCP server {id:?} cannot be used: {problem}"),
                None => unknown_name("MCP server", id, self.mcp_servers.keys().map(String::as_str)),
            })
        })
    }

    /// Those of its connectors, MCP servers, `auth` and variables.
    pub fn keys(&self) -> &Arc<Keys> {
        self.keys.get_or_init(|| {
            let connectors = self.connectors.values().flat_map(|connector| connector.secrets());
            let remote =
                self.mcp_servers.values().filter(|server| matches!(server.transport, McpTransport::Http { .. }));
            let auth = self.settings.auth.iter().flat_map(|auth| {
                auth.keys.iter().map(|key| &key.key).chain(auth.jwt.iter().flat_map(|jwt| &jwt.secret))
            });
            let others = remote.flat_map(|server| &server.secrets).chain(auth).map(Secret::expose);
            Arc::new(Keys::new(self.env.iter(), connectors.chain(others)))
        })
    }

    /// Marks an assistant as broken, for a problem that only running its code could show.
    pub fn reject(&mut self, assistant: &str, problem: Diagnostic) {
        self.assistants.remove(assistant);
        self.broken.entry(assistant.to_owned()).or_default().push(problem.clone());
        self.report(problem);
    }

    /// The same for the app's own hooks.
    pub fn reject_hooks(&mut self, problem: Diagnostic) {
        self.broken_hooks = Some(problem.clone());
        self.report(problem);
    }

    /// The ids of the assistants with `"expose_tools": false`, and of those that did not load and so may have it.
    pub fn hiding_tools(&self) -> Vec<String> {
        let hiding = self.assistants.values().filter(|assistant| assistant.hides_tools).map(|assistant| &assistant.id);
        hiding.chain(self.broken.keys()).cloned().collect()
    }

    pub fn has_hook(&self, name: &str) -> bool {
        self.hooks.as_ref().is_some_and(|hooks| hooks.functions.contains(name))
    }

    /// Whether the app has it, or that assistant.
    pub fn has_hook_for(&self, assistant: &Assistant, name: &str) -> bool {
        self.has_hook(name) || assistant.script_with(name).is_some()
    }

    /// Fails if the app's hooks did not load, since nothing may pass without them.
    pub fn check_hooks(&self) -> Result<()> {
        let refusal = |problem| Err(Error::config(format!("the app's hooks did not load: {problem}")));
        self.broken_hooks.as_ref().map_or(Ok(()), refusal)
    }

    pub fn report(&mut self, problem: Diagnostic) {
        if let Err(position) = self.diagnostics.binary_search(&problem) {
            self.diagnostics.insert(position, problem);
        }
    }

    /// Takes from `previous` whatever worked there and is broken here. The errors stay in `diagnostics`.
    pub fn keep_last_good(&mut self, previous: &App) {
        restore(&mut self.assistants, &mut self.broken, &previous.assistants);
        restore(&mut self.connectors, &mut self.unusable_connectors, &previous.connectors);
        restore(&mut self.mcp_servers, &mut self.unusable_mcp_servers, &previous.mcp_servers);
        if self.broken_hooks.is_some() && previous.hooks.is_some() {
            (self.hooks, self.broken_hooks) = (previous.hooks.clone(), previous.broken_hooks.clone());
        }
        self.library.keep_last_good(&previous.library);
    }
}

fn restore<T: Clone, E>(good: &mut BTreeMap<String, T>, bad: &mut BTreeMap<String, E>, previous: &BTreeMap<String, T>) {
    bad.retain(|id, _| {
        let last_good = previous.get(id);
        good.extend(last_good.map(|item| (id.clone(), item.clone())));
        last_good.is_none()
    });
}
