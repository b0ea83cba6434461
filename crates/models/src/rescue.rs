//! Finds a tool call that a small model wrote as text. Only for a provider that sets `rescueToolCalls`.

use serde_json::Value;
use yao_journal::CallPath;
use yao_types::{Completion, ToolCall, ToolSpec, json};

const NAME_KEYS: [&str; 6] = ["name", "tool", "tool_name", "toolName", "function_name", "function"];
const ARGUMENT_KEYS: [&str; 5] = ["arguments", "parameters", "args", "input", "params"];

/// Gives the reply the first call in its text that names one of `tools`. Returns whether there was one.
pub fn calls_in_text(completion: &mut Completion, tools: &[ToolSpec], path: &CallPath) -> bool {
    if !completion.tool_calls.is_empty() {
        return false;
    }
    let found = json::embedded(&completion.content).find_map(|value| {
        let is_offered = |name: &&str| tools.iter().any(|tool| tool.name == *name);
        let name = NAME_KEYS.iter().filter_map(|key| value.get(key)?.as_str()).find(is_offered)?;
        let arguments = match ARGUMENT_KEYS.iter().find_map(|key| value.get(key)) {
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
            None => "{}".to_owned(),
        };
        // The script side reads the call's source from this prefix.
        Some(ToolCall::new(format!("rescued_{}", path.new_id()), name, arguments))
    });
    completion.tool_calls.extend(found);
    !completion.tool_calls.is_empty()
}
