//! The items of a response's `output`.

use serde_json::{Value, json};
use yao_types::answer::{Channel, Source};
use yao_types::{Approval, ToolCall};

use super::object::ID_PREFIX;

/// Then the approval's own id.
pub const APPROVAL_PREFIX: &str = "mcpr_";

pub struct Item {
    pub id: String,
    pub status: &'static str,
    /// Whether the run's server stopped, and what made it counts for nothing.
    pub is_rewound: bool,
    pub content: Content,
}

pub enum Content {
    Text {
        channel: Channel,
        source: Source,
        text: String,
        is_commentary: bool,
    },
    /// A call that the client has to run.
    FunctionCall(ToolCall),
    /// A call that the host runs.
    McpCall(McpCall),
    ApprovalRequest {
        label: String,
        approval: Approval,
    },
}

pub struct McpCall {
    pub call_id: String,
    pub label: String,
    pub name: String,
    pub arguments: String,
    pub approval_id: Option<String>,
    /// What the model read.
    pub output: Option<String>,
}

impl Item {
    /// Its id names its response, so that an `item_reference` can find it again.
    pub fn new(response_id: &str, index: usize, content: Content) -> Self {
        let own = |kind| format!("{kind}_{}_{index}", response_id.trim_start_matches(ID_PREFIX));
        let id = match &content {
            Content::Text { channel: Channel::Content, .. } => own("msg"),
            Content::Text { channel: Channel::Reasoning, .. } => own("rs"),
            Content::FunctionCall(_) => own("fc"),
            Content::McpCall(_) => own("mcp"),
            Content::ApprovalRequest { approval, .. } => [APPROVAL_PREFIX, &approval.id].concat(),
        };
        Self { id, status: "in_progress", is_rewound: false, content }
    }

    /// With `is_empty`, as it is before its first delta.
    pub fn json(&self, is_empty: bool) -> Value {
        let Self { id, status, .. } = self;
        match &self.content {
            Content::Text { channel, text, is_commentary, .. } => {
                let content = Vec::from_iter((!is_empty).then(|| text_part(*channel, text)));
                if *channel == Channel::Reasoning {
                    return json!({
                        "type": "reasoning", "id": id, "status": status, "summary": [], "content": content,
                    });
                }
                let mut message =
                    json!({ "type": "message", "id": id, "status": status, "role": "assistant", "content": content });
                if *is_commentary {
                    message["phase"] = "commentary".into();
                }
                message
            }
            Content::FunctionCall(call) => function_call(id, status, call, is_empty),
            Content::McpCall(McpCall { label, name, arguments, approval_id, output, .. }) => {
                let (output, error) = if *status == "failed" { (&None, output) } else { (output, &None) };
                json!({
                    "type": "mcp_call", "id": id, "status": status, "server_label": label, "name": name,
                    "arguments": arguments, "output": output,
                    "error": error.as_ref().map(|text| json!({ "type": "mcp_tool_execution_error", "content": text })),
                    "approval_request_id": approval_id.as_ref().map(|id| [APPROVAL_PREFIX, id].concat()),
                })
            }
            Content::ApprovalRequest { label, approval } => json!({
                "type": "mcp_approval_request", "id": id, "server_label": label, "name": approval.tool,
                "arguments": approval.arguments.to_string(), "reason": approval.reason,
            }),
        }
    }
}

pub fn text_part(channel: Channel, text: &str) -> Value {
    match channel {
        Channel::Content => json!({ "type": "output_text", "text": text, "annotations": [], "logprobs": [] }),
        Channel::Reasoning => json!({ "type": "reasoning_text", "text": text }),
    }
}

pub fn function_call(id: &str, status: &str, call: &ToolCall, is_empty: bool) -> Value {
    let (name, arguments) = (&call.function.name, if is_empty { "" } else { &call.function.arguments });
    json!({
        "type": "function_call", "id": id, "status": status, "call_id": call.id, "name": name, "arguments": arguments,
    })
}

/// The id of the response whose output has the item `id`.
pub fn response_of_item(id: &str) -> Option<String> {
    let (response, _index) = id.split_once('_')?.1.rsplit_once('_')?;
    Some([ID_PREFIX, response].concat())
}
