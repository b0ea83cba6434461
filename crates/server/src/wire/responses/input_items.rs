//! A stored response's input, as items again.

use serde_json::{Value, json};
use yao_types::answer::Channel;
use yao_types::{Content, Decided, Message, Part, Role};

use super::items::{APPROVAL_PREFIX, function_call, text_part};

/// They have no ids yet.
pub fn of_message(message: &Message) -> Vec<Value> {
    let (role, text) = (&message.role, message.text());
    let content = match (role, &message.content) {
        (Role::Tool, _) => {
            let call_id = &message.tool_call_id;
            return vec![
                json!({ "type": "function_call_output", "status": "completed", "call_id": call_id, "output": text }),
            ];
        }
        (Role::Assistant, _) => Vec::from_iter((!text.is_empty()).then(|| text_part(Channel::Content, &text))),
        (_, Some(Content::Parts(parts))) => parts.iter().filter_map(input_part).collect(),
        _ => vec![json!({ "type": "input_text", "text": text })],
    };
    let said = (!content.is_empty())
        .then(|| json!({ "type": "message", "status": "completed", "role": role, "content": content }));
    said.into_iter().chain(message.tool_calls.iter().map(|call| function_call("", "completed", call, false))).collect()
}

pub fn of_decision(approval_id: &str, Decided { approved, reason, .. }: &Decided) -> Value {
    let request = [APPROVAL_PREFIX, approval_id].concat();
    json!({ "type": "mcp_approval_response", "approval_request_id": request, "approve": approved, "reason": reason })
}

fn input_part(part: &Part) -> Option<Value> {
    Some(match part {
        Part::Text { text } => json!({ "type": "input_text", "text": text }),
        Part::ImageUrl { image_url } => {
            let detail = image_url.detail.as_deref().unwrap_or("auto");
            json!({ "type": "input_image", "image_url": image_url.url, "detail": detail })
        }
        Part::File { file } => {
            let data = file.file_data.as_ref().or(file.url.as_ref());
            json!({ "type": "input_file", "filename": file.filename, "file_data": data, "file_id": file.file_id })
        }
        Part::InputAudio { .. } => json!(part),
        Part::Refusal { .. } | Part::Data { .. } => return None,
    })
}
