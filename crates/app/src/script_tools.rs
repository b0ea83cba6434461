//! The tools that an assistant's code makes with `tool()`. Only running the code can tell them, which the engine does.

use std::sync::Arc;

use yao_types::{Diagnostic, Place, Severity, ToolSpec};

use crate::{App, ScriptTool, audit};

impl App {
    /// Gives an assistant its tools, each with the place that made it, and makes the checks that waited for them.
    pub fn adopt_tools(&mut self, id: &str, tools: Vec<(ScriptTool, Place)>) {
        let Some(assistant) = self.assistants.get_mut(id).map(Arc::make_mut) else { return };
        let Some(package_file) = assistant.awaits_tools.take() else { return };
        let faults = tools.iter().filter_map(|(tool, place)| {
            let fault = fault(tool, &assistant.tools)?;
            Some(Diagnostic::error(place.clone(), format!("the tool {:?} {fault}", tool.spec.name)))
        });
        let mut problems: Vec<_> = faults.collect();
        assistant.script_tools = tools.into_iter().map(|(tool, _)| tool).collect();
        problems.extend(audit::approvals(self, &self.assistants[id], &package_file));
        for problem in problems {
            if problem.severity == Severity::Error { self.reject(id, problem) } else { self.report(problem) }
        }
    }
}

fn fault(ScriptTool { spec, checks_itself, .. }: &ScriptTool, declared: &[ToolSpec]) -> Option<String> {
    if declared.iter().any(|other| other.name == spec.name) {
        return Some("is in `options.tools` of package.yao too; remove it there".into());
    }
    let error = jsonschema::validator_for(spec.parameters.as_ref().filter(|_| !checks_itself)?).err()?;
    Some(format!("has an invalid JSON Schema: {error}"))
}
