//! An assistant as a run uses it: its package.yao merged with the app's settings, its prompts and its code.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use yao_compile::Script;
use yao_redact::Redaction;
use yao_types::{
    ApprovalNeed, AssistantCard, Error, Limits, McpSelection, Permissions, Result, Sampling, ToolSpec, Uses,
    unknown_name,
};

use super::approval::ApprovalSettings;
use super::knowledge::Knowledge;
use super::package::{Package, Placeholder};
use crate::document::Document;
use crate::ignored::Warned;
use crate::{Library, Locales, Prompt, SearchSettings};

#[derive(Debug, Clone)]
pub struct Assistant {
    pub id: String,
    /// Absolute. A built-in assistant's does not exist.
    pub directory: PathBuf,
    /// Unlisted, and out of reach over HTTP.
    pub internal: bool,
    pub built_in: bool,
    /// For [`App::connector`](crate::App::connector).
    pub connector: Option<String>,
    pub sampling: Sampling,
    /// `options.tools`.
    pub tools: Vec<ToolSpec>,
    pub prompts: Option<Vec<Prompt>>,
    pub disable_global_prompts: bool,
    pub mcp: Option<McpSettings>,
    pub approval: ApprovalSettings,
    pub uses: Uses,
    pub search: SearchSettings,
    pub knowledge: Option<Arc<Knowledge>>,
    /// `"expose_tools": false`.
    pub hides_tools: bool,
    pub mixed_mode: bool,
    pub permissions: Permissions,
    pub limits: Limits,
    /// Its own rules, without the app's.
    pub redaction: Redaction,
    pub hooks: Option<Hooks>,
    /// Empty until [`App::adopt_tools`](crate::App::adopt_tools).
    pub script_tools: Vec<ScriptTool>,
    /// Its package.yao, while its code may make tools and has not been run to learn them.
    pub(crate) awaits_tools: Option<Arc<Document>>,
    pub warned: Arc<Warned>,
    /// Of the same version as `hooks`, even when a reload keeps this assistant.
    pub library: Arc<Library>,
    /// Empty unless the app was loaded with its tests.
    pub test_scripts: Vec<TestScript>,
    /// package.yao as written, for what only describes the assistant. It serialises without prompts, code or grants.
    pub package: Package,
    pub locales: Arc<Locales>,
    /// When package.yao was last saved.
    pub modified: SystemTime,
    pub(super) presets: BTreeMap<String, Vec<Prompt>>,
    /// None allows all.
    pub(super) allowed_connectors: Option<HashSet<String>>,
}

impl Assistant {
    /// Clients may call `__yao.title` and `__yao.prompt`, but those are no models to choose from.
    pub fn is_listed(&self) -> bool {
        !self.internal && !self.built_in
    }

    /// Its script, if that has the top-level hook of that name.
    pub fn script_with(&self, hook: &str) -> Option<&Script> {
        self.hooks.as_ref().filter(|hooks| hooks.functions.contains(hook)).map(|hooks| &hooks.script)
    }

    /// Its script, if that may export a class to serve.
    pub fn class(&self) -> Option<&Script> {
        self.hooks.as_ref().filter(|hooks| hooks.class).map(|hooks| &hooks.script)
    }

    /// Whether its model is offered [`Knowledge::TOOL`].
    pub fn offers_knowledge(&self) -> bool {
        self.knowledge.as_ref().is_some_and(|knowledge| knowledge.offers_tool)
    }

    /// Whether it has knowledge for a model, and no Next that could answer in a model's place.
    pub fn answers_from_knowledge(&self) -> bool {
        self.offers_knowledge() && self.script_with("Next").is_none()
    }

    /// Its script, if that has to be run to learn its tools.
    pub fn script_with_unread_tools(&self) -> Option<&Script> {
        self.awaits_tools.as_ref().and(self.hooks.as_ref()).map(|hooks| &hooks.script)
    }

    /// Those of its script's tools that every model step is offered.
    pub fn exported_tools(&self) -> impl Iterator<Item = &ScriptTool> {
        self.script_tools.iter().filter(|tool| !tool.is_listed)
    }

    /// Whether its Create may give the chat something else to keep than what the client sent.
    pub fn may_replace_input(&self) -> bool {
        self.hooks.as_ref().is_some_and(|hooks| hooks.names_store_input)
    }

    /// Whether a call that its model asks for may need an approval.
    pub fn may_ask(&self) -> bool {
        let in_code = |hooks: &Hooks| hooks.functions.contains("beforeTool") || (hooks.class && hooks.names_approval);
        let has_asking_tool = self.script_tools.iter().any(|tool| tool.approval.is_some());
        !self.approval.tools.is_empty() || has_asking_tool || self.hooks.as_ref().is_some_and(in_code)
    }

    pub fn card(&self, locale: &str) -> AssistantCard {
        AssistantCard {
            assistant_id: self.id.clone(),
            kind: self.kind().to_owned(),
            name: self.translate(&self.package.name, locale),
            avatar: self.package.avatar.clone(),
            description: self.package.description.as_deref().map(|text| self.translate(text, locale)),
        }
    }

    /// `type` in package.yao.
    pub fn kind(&self) -> &str {
        self.package.kind.as_deref().filter(|kind| !kind.is_empty()).unwrap_or("assistant")
    }

    pub fn translate(&self, text: &str, locale: &str) -> String {
        self.locales.translate(text, locale)
    }

    pub fn placeholder(&self, locale: &str) -> Option<Placeholder> {
        let translate = |text: &String| self.translate(text, locale);
        self.package.placeholder.as_ref().map(|written| Placeholder {
            title: written.title.as_ref().map(translate),
            description: written.description.as_ref().map(translate),
            prompts: written.prompts.iter().map(translate).collect(),
        })
    }

    pub fn preset(&self, name: &str) -> Result<&[Prompt]> {
        let unknown = || Error::config(unknown_name("prompt preset", name, self.presets.keys().map(String::as_str)));
        self.presets.get(name).map(Vec::as_slice).ok_or_else(unknown)
    }

    /// Whether `connector_options` lets a client choose the connector file `id`.
    pub fn allows_connector(&self, id: &str) -> bool {
        self.allowed_connectors.as_ref().is_none_or(|allowed| allowed.contains(id))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct McpSettings {
    pub servers: Vec<McpSelection>,
    pub tool_loop: bool,
    pub max_turn: u32,
}

impl Default for McpSettings {
    fn default() -> Self {
        Self { servers: Vec::new(), tool_loop: true, max_turn: 5 }
    }
}

#[derive(Debug, Clone)]
pub struct Hooks {
    pub script: Script,
    /// The hooks that are top-level functions.
    pub functions: HashSet<&'static str>,
    /// Whether the entry may export an `@Agent` or `@Workflow` class. Only running it can tell for sure.
    pub class: bool,
    /// Whether the word `store_input` is anywhere in its sources.
    pub names_store_input: bool,
    /// The same for `approval` or `beforeTool`.
    pub names_approval: bool,
}

/// A tool that its code makes with `tool()`.
#[derive(Debug, Clone)]
pub struct ScriptTool {
    pub spec: ToolSpec,
    pub approval: Option<ApprovalNeed>,
    /// Whether its schema is zod's, which only the script can apply.
    pub checks_itself: bool,
    /// Whether an `@Agent` lists it. It is then offered to no other.
    pub is_listed: bool,
}

/// One `src/**/*_test.ts`.
#[derive(Debug, Clone)]
pub struct TestScript {
    /// `a.b` for `src/a/b_test.ts`.
    pub module: String,
    /// [`Script::errors`] says whether it compiled.
    pub script: Script,
    /// Every top-level function, tests and fixtures alike, in the file's order.
    pub functions: Vec<String>,
}
