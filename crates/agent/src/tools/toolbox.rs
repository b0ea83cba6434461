//! The tools that one model is offered.

use yao_types::{Message, ToolCall, ToolSpec};

use super::source::{Runner, Tool};

#[derive(Default)]
pub struct Toolbox {
    specs: Vec<ToolSpec>,
    tools: Vec<Tool>,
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
