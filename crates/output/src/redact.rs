//! Applies the `redact` rules to what a hook sends. A model's reply has passed them in the gateway.

use serde_json::Value;
use yao_redact::{Redactor, Stream};
use yao_types::{Chunk, DeltaAction};

/// For a message or a delta. `stream` has the text so far of a message that is open.
pub fn redact(rules: &Redactor, chunk: &mut Chunk, mut stream: Option<&mut Stream>) {
    let action = chunk.delta_action.unwrap_or_default();
    let is_for_content = matches!(chunk.delta_path.as_deref(), None | Some("content" | "props.content"));
    let has_content = is_for_content && chunk.props.contains_key("content");
    if let Some(stream) = stream.as_mut().filter(|_| has_content && action != DeltaAction::Append) {
        stream.finish();
    }
    for (key, value) in &mut chunk.props {
        match (value, &mut stream) {
            (Value::String(text), Some(stream))
                if key == "content" && is_for_content && action == DeltaAction::Append =>
            {
                *text = stream.push(text).to_owned();
            }
            (value, _) => _ = rules.value(value),
        }
    }
}
