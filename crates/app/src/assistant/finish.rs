//! From a draft to an assistant: the app's settings are merged in, and its compiled code is looked over.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::Value;
use yao_compile::{Graph, Script};
use yao_types::{Connector, Diagnostic, Protocol, Sampling, ToolSpec};

use super::package::{McpBlock, leniency};
use super::{Assistant, ConnectorOptions, Draft, Hooks, TestScript, approval, knowledge};
use crate::document::Document;
use crate::reader::Reader;
use crate::{Library, SearchSettings, Settings, Source, mapping, redact, settings};

/// What every assistant of an app builds on.
pub struct Shared<'a> {
    pub settings: &'a Settings,
    pub search: &'a SearchSettings,
    pub connectors: &'a BTreeMap<String, Arc<Connector>>,
    pub graph: Arc<Graph>,
    pub library: &'a Arc<Library>,
}

pub struct Finished {
    pub assistant: Arc<Assistant>,
    pub package_file: Arc<Document>,
    /// If there are any, the assistant is broken.
    pub errors: Vec<Diagnostic>,
}

impl Draft {
    pub fn finish(self, reader: &mut Reader, shared: &Shared) -> Finished {
        let Self { package, package_file: mut file, mut errors, .. } = self;
        let count = reader.problems.len();
        let script = |entry| Script { graph: shared.graph.clone(), entry };

        let (sampling, tools) = options(reader, &mut file);
        settings::check_limits(reader, &file);
        reader.warn_of_ignored(Source::Package, &file);
        let search = match &package.search {
            Some(block) => SearchSettings { declared: true, ..block.over(shared.search, reader, &file, "/search") },
            None => shared.search.clone(),
        };
        // Kept as written, an unset variable can be named by the error of the run that needs it.
        let connector = package
            .connector
            .as_deref()
            .map(|written| reader.expand(written, &file, "/connector").unwrap_or_else(|| written.trim().to_owned()));
        if is_claude(connector.as_deref(), shared) {
            reader.warn_of_ignored(Source::PackageOnClaude, &file);
        }
        let approval = approval::resolve(reader, &file, package.approval.as_ref());
        let knowledge = knowledge::resolve(reader, &self.folder, &file, package.knowledge.as_ref());
        let redaction = redact::resolve(reader, &file, &package.redact);
        if file.has("/quotas") {
            reader.error(file.place("/quotas"), "`quotas` would have no effect here: it belongs in agent/agent.yml");
        }
        let hooks = self.entry.map(|entry| hooks(reader, script(entry)));
        errors.extend(reader.errors_since(count));
        errors.extend(hooks.iter().flat_map(|hooks| hooks.script.errors()));
        let file = Arc::new(file);

        let assistant = Assistant {
            id: self.id,
            directory: reader.root.join(self.folder),
            internal: package.internal.unwrap_or(false),
            built_in: self.built_in,
            connector: connector.filter(|name| !name.is_empty()),
            sampling,
            tools,
            prompts: self.prompts,
            disable_global_prompts: package.disable_global_prompts.unwrap_or(false),
            mcp: package.mcp.as_ref().map(McpBlock::settings),
            approval,
            uses: package.uses.clone().unwrap_or_default().or(&shared.settings.uses),
            search,
            knowledge,
            hides_tools: package.expose_tools == Some(false),
            mixed_mode: package.mixed_mode.unwrap_or(true),
            permissions: package.permissions.clone().unwrap_or_default(),
            limits: shared.settings.limits.with(package.limits.unwrap_or_default()),
            redaction,
            script_tools: Vec::new(),
            awaits_tools: hooks.as_ref().is_some_and(|hooks| hooks.script.may_make_tools()).then(|| file.clone()),
            warned: Arc::default(),
            hooks,
            library: shared.library.clone(),
            test_scripts: self.tests.into_iter().map(|(module, entry)| test_script(module, script(entry))).collect(),
            locales: self.locales,
            modified: reader.root.join(&file.path).metadata().and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH),
            presets: self.presets,
            allowed_connectors: package.connector_options.as_ref().map(|options| allowed(options, shared.connectors)),
            package,
        };
        Finished { assistant: Arc::new(assistant), package_file: file, errors }
    }
}

fn options(reader: &mut Reader, file: &mut Document) -> (Sampling, Vec<ToolSpec>) {
    #[derive(Default, Deserialize)]
    struct Tools {
        tools: Option<Vec<ToolSpec>>,
    }

    if !file.has("/options") {
        return Default::default();
    }
    let mut sampling: Sampling = reader.decode(file, "/options", leniency).unwrap_or_default();
    let Tools { tools } = reader.decode(file, "/options", leniency).unwrap_or_default();
    mapping::check_schema(reader, file, "/options/response_format/json_schema/schema");

    let is_text =
        |stop: &Value| stop.is_string() || stop.as_array().is_some_and(|all| all.iter().all(Value::is_string));
    let ignored = [
        (sampling.stop.take_if(|stop| !is_text(stop)).is_some(), "stop", "expected a string or a list of strings"),
        (sampling.reasoning_effort.take().is_some(), "reasoning_effort", "this belongs in a connector's extra_body"),
        (sampling.audio.take().is_some(), "audio", "only Create can set this"),
    ];
    for (_, key, why) in ignored.into_iter().filter(|(present, ..)| *present) {
        reader.warn(file.place(&format!("/options/{key}")), format!("`options.{key}`: {why}; it is ignored"));
    }
    (sampling, tools.unwrap_or_default())
}

/// Whether the assistant's own connector speaks Anthropic's API.
fn is_claude(connector: Option<&str>, Shared { settings, connectors, .. }: &Shared) -> bool {
    let name = connector.filter(|name| !name.is_empty()).unwrap_or("use::default");
    let name =
        name.strip_prefix("use::").and_then(|role| settings.role(role).or(settings.role("default"))).unwrap_or(name);
    connectors.get(name).map_or(name.starts_with("anthropic/"), |found| found.protocol == Protocol::Anthropic)
}

fn hooks(reader: &mut Reader, script: Script) -> Hooks {
    let functions = script.hooks();
    let defines_class = script.defines_class();
    let class = defines_class && script.may_export_class();
    reader.problems.extend(script.misspelt_hooks());
    if defines_class && !class && functions.is_empty() {
        reader.warn(script.module().place(0), "no @Agent or @Workflow class is exported from here, so none is served");
    }
    let names_approval = class && (script.contains("approval") || script.contains("beforeTool"));
    Hooks { names_store_input: script.contains("store_input"), names_approval, script, functions, class }
}

fn test_script(module: String, script: Script) -> TestScript {
    let functions = script.module().functions().to_vec();
    TestScript { module, script, functions }
}

fn allowed(options: &ConnectorOptions, connectors: &BTreeMap<String, Arc<Connector>>) -> HashSet<String> {
    let has = |connector: &Connector, capability: &str| match capability {
        "tool_calls" => connector.capabilities.tool_calls,
        "vision" => connector.capabilities.vision,
        "audio" => connector.capabilities.audio,
        "reasoning" => connector.capabilities.reasoning,
        _ => true,
    };
    let allowed = connectors.values().filter(|connector| {
        options.optional != Some(false)
            && (options.connectors.is_empty() || options.connectors.contains(&connector.id))
            && options.filters.iter().all(|capability| has(connector, capability))
    });
    allowed.map(|connector| connector.id.clone()).collect()
}
