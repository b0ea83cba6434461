//! A chat's rows as UI messages.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_store::StoredMessage;
use yao_types::{Approval, AudioInput, Content, Message, ResultStatus, Role, Row, ToolOutput};

use super::parts::{self, Part};

#[derive(Serialize)]
pub struct UiMessage {
    id: String,
    role: &'static str,
    parts: Vec<Value>,
    #[serde(skip)]
    step_has_calls: bool,
}

#[derive(Default)]
pub struct UiMessages {
    pub list: Vec<UiMessage>,
    /// The place of each run's answer, which has that run's id.
    answers: HashMap<String, usize>,
    /// The arguments of the calls that have no result yet.
    arguments: HashMap<String, String>,
}

impl UiMessages {
    pub fn add_row(&mut self, StoredMessage { request_id, row, .. }: StoredMessage) {
        let prop = |name| row.prop(name).unwrap_or_default();
        match (&row.role, row.kind.as_str(), &row.assistant_id) {
            (Role::User, ..) => {
                let content = row.props.get("content").and_then(|content| Content::deserialize(content).ok());
                self.add_input(row.message_id, &Message { content, ..Message::default() });
            }
            // An earlier answer that a client brought.
            (Role::Assistant, "text", None) => {
                self.add_input(row.message_id.clone(), &Message::assistant(prop("content")))
            }
            (_, _, None) => {}
            (Role::Assistant, "tool_call", _) if row.connector.is_some() => {
                self.arguments.insert(prop("id").into(), prop("arguments").into());
                self.answer(&request_id).after_calls();
            }
            (Role::Tool, ..) => {
                let input = parts::input(&self.arguments.remove(prop("id")).unwrap_or_default());
                call_part(&row, input).into_iter().for_each(|part| self.answer(&request_id).add_call(part));
            }
            _ => self.answer(&request_id).add_output(&row),
        }
    }

    pub fn add_input(&mut self, id: String, message: &Message) {
        let parts = match &message.content {
            Some(Content::Parts(all)) => all.iter().filter_map(input_part).collect(),
            _ => vec![json!({ "type": "text", "text": message.text() })],
        };
        let role = if message.role == Role::Assistant { "assistant" } else { "user" };
        self.list.push(UiMessage { id, role, parts, step_has_calls: false });
    }

    pub fn add_approval(&mut self, Approval { id, run_id, tool, arguments, reason, .. }: Approval) {
        let mut approval = json!({ "id": id });
        if let Some(reason) = reason {
            approval["requestReason"] = reason.into();
        }
        let (kind, state) = (format!("tool-{tool}"), "approval-requested");
        let part = json!({ "type": kind, "toolCallId": id, "state": state, "input": arguments, "approval": approval });
        self.answer(&run_id).add_call(part);
    }

    fn answer(&mut self, run_id: &str) -> &mut UiMessage {
        let at = *self.answers.entry(run_id.into()).or_insert_with(|| {
            let parts = vec![json!({ "type": "step-start" })];
            self.list.push(UiMessage { id: run_id.into(), role: "assistant", parts, step_has_calls: false });
            self.list.len() - 1
        });
        &mut self.list[at]
    }
}

impl UiMessage {
    fn after_calls(&mut self) {
        if std::mem::take(&mut self.step_has_calls) {
            self.parts.push(json!({ "type": "step-start" }));
        }
    }

    fn add_call(&mut self, part: Value) {
        self.parts.push(part);
        self.step_has_calls = true;
    }

    fn add_output(&mut self, Row { kind, props, message_id, .. }: &Row) {
        let part = match Part::of(kind, props) {
            Part::Text(_, "") => return,
            Part::Text(kind, text) => {
                self.after_calls();
                json!({ "type": kind, "text": text, "state": "done" })
            }
            Part::File(file) => file,
            Part::Data => parts::data(kind, message_id, props),
        };
        self.parts.push(part);
    }
}

/// `None` for a call that waits, which its approval stands for.
fn call_part(result: &Row, input: Value) -> Option<Value> {
    let (text, approval_id, status) = (result.prop("content")?, result.prop("approval_id"), result.status());
    let (kind, id) = (format!("tool-{}", result.prop("name")?), approval_id.or(result.prop("id")));
    let mut part = json!({ "type": kind, "toolCallId": id, "input": input });
    // Older rows have only their text to say that they failed.
    let error = text.strip_prefix("Error: ").or((status == Some(ResultStatus::Error)).then_some(text));
    part["state"] = Value::from(match (status, error) {
        (Some(ResultStatus::Waiting), _) => return None,
        (Some(ResultStatus::Approved), _) => "input-available",
        (Some(ResultStatus::Denied), _) => {
            part["approval"] = json!({ "id": id, "approved": false });
            "output-denied"
        }
        (_, Some(error)) => {
            part["errorText"] = error.into();
            "output-error"
        }
        (_, None) => {
            part["output"] = ToolOutput::from_text(text.into(), false).value;
            "output-available"
        }
    });
    Some(part)
}

fn input_part(part: &yao_types::Part) -> Option<Value> {
    use yao_types::Part::{File, ImageUrl, InputAudio};

    match part {
        ImageUrl { image_url } => Some(parts::file(&image_url.url, None, "image")),
        InputAudio { input_audio: AudioInput { data, format } } => {
            Some(parts::file(&format!("data:audio/{format};base64,{data}"), None, "audio"))
        }
        File { file } => {
            let mut part = parts::file(file.url.as_ref().or(file.file_data.as_ref())?, None, "file");
            if let Some(name) = &file.filename {
                part["filename"] = name.as_str().into();
            }
            Some(part)
        }
        other => Some(json!({ "type": "text", "text": other.text()? })),
    }
}
