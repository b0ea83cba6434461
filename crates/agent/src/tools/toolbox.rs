//! The tools that one model is offered.

use yao_types::{ApprovalNeed, Message, ToolCall, ToolSpec};

use super::source::{Runner, Tool};

#[derive(Default)]
pub struct Toolbox {
    specs: Vec<ToolSpec>,
    tools: Vec<Tool>,
    /// By the name under which a tool is offered.
    needs: Vec<(String, ApprovalNeed)>,
    /// A system message of the tools' sample calls.
    pub samples: Option<Message>,
}

impl Toolbox {
    /// Of two tools that are offered under one name, the first is kept.
    pub fn add(&mut self, spec: ToolSpec, tool: Tool) {
        if self.find(&spec.name).is_none() {
            self.specs.push(spec);
            self.tools.push(tool);
        }
    }

    /// Adds a tool that belongs to no server, and so has one name.
    pub fn add_plain(&mut self, spec: &ToolSpec, runner: Runner) {
        self.add(spec.clone(), Tool { name: spec.name.clone(), server: None, runner });
    }

    /// Makes every call that a model asks of the tools of this name need an approval. False if there is no such tool.
    pub fn require_approval(&mut self, name: &str, need: &ApprovalNeed) -> bool {
        let named = self.specs.iter().zip(&self.tools).filter(|(spec, tool)| tool.name == name || spec.name == name);
        let before = self.needs.len();
        self.needs.extend(named.map(|(spec, _)| (spec.name.clone(), need.clone())));
        self.needs.len() > before
    }

    pub fn offers(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// As hooks see them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tools.iter().map(|tool| tool.name.as_str())
    }

    pub(crate) fn needs_of(&self, offered: &str) -> Vec<ApprovalNeed> {
        self.needs.iter().filter(|(name, _)| name == offered).map(|(_, need)| need.clone()).collect()
    }

    pub(crate) fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    pub(crate) fn find(&self, name: &str) -> Option<(&ToolSpec, &Tool)> {
        self.specs.iter().zip(&self.tools).find(|(spec, _)| spec.name == name)
    }

    pub(crate) fn is_for_client(&self, call: &ToolCall) -> bool {
        matches!(self.find(&call.function.name), Some((_, Tool { runner: Runner::Client, .. })))
    }
}
