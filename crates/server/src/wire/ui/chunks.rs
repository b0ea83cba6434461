//! Writes the chunks of one assistant message, in an order that `useChat` takes: a start before its parts, a step
//! around them, and an end for each.

use serde_json::{Value, json};
use yao_types::Id;

use crate::wire::encoder::{write_event, write_json};

#[derive(Default)]
pub struct Chunks {
    /// The run's id, so that a pause and a rejoin go on with the same message.
    pub message_id: String,
    has_started: bool,
    is_in_step: bool,
    step_has_calls: bool,
    texts: Vec<OpenText>,
    pub calls: Vec<OpenCall>,
}

struct OpenText {
    id: Id,
    kind: &'static str,
    /// A delta's chunk, up to its text.
    prefix: Vec<u8>,
}

/// A tool part that has no output yet.
pub struct OpenCall {
    pub id: String,
    pub state: CallState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallState {
    Running,
    Waiting,
    /// If the page may not see the call, this is the last that is heard of it.
    Approved,
}

impl Chunks {
    pub fn send(&mut self, chunk: &Value, out: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.has_started, true) {
            write_event(out, &json!({ "type": "start", "messageId": self.message_id }));
        }
        write_event(out, chunk);
    }

    pub fn part(&mut self, chunk: &Value, out: &mut Vec<u8>) {
        if !self.is_in_step && !self.has(CallState::Waiting) {
            self.start_step(out);
        }
        self.send(chunk, out);
    }

    /// What follows calls is a step of its own. But a page answers only the approvals of the last step.
    pub fn after_calls(&mut self, out: &mut Vec<u8>) {
        if self.step_has_calls && !self.has(CallState::Waiting) {
            self.settle(|call| call.state == CallState::Approved, None, out);
            self.start_step(out);
        }
    }

    pub fn text(&mut self, id: &str, kind: &'static str, text: &str, out: &mut Vec<u8>) {
        let at = self.texts.iter().position(|open| open.id == id && open.kind == kind).unwrap_or_else(|| {
            self.after_calls(out);
            self.part(&json!({ "type": format!("{kind}-start"), "id": id }), out);
            let prefix = format!(r#"data: {{"type":"{kind}-delta","id":{},"delta":"#, json!(id)).into_bytes();
            self.texts.push(OpenText { id: id.into(), kind, prefix });
            self.texts.len() - 1
        });
        out.extend_from_slice(&self.texts[at].prefix);
        write_json(out, text);
        out.extend_from_slice(b"}\n\n");
    }

    /// That of the message `id`, or else all.
    pub fn end_text(&mut self, id: Option<&str>, out: &mut Vec<u8>) {
        for OpenText { id, kind, .. } in self.texts.extract_if(.., |open| id.is_none_or(|id| open.id == id)) {
            write_event(out, &json!({ "type": format!("{kind}-end"), "id": id }));
        }
    }

    pub fn call(&mut self, id: &str, tool: &str, input: &Value, state: CallState, out: &mut Vec<u8>) {
        self.part(&json!({ "type": "tool-input-available", "toolCallId": id, "toolName": tool, "input": input }), out);
        self.calls.push(OpenCall { id: id.into(), state });
        self.step_has_calls = true;
    }

    pub fn note_waiting(&mut self, id: &str) {
        if self.find(id).is_none() {
            self.calls.push(OpenCall { id: id.into(), state: CallState::Waiting });
        }
    }

    pub fn has(&self, state: CallState) -> bool {
        self.calls.iter().any(|call| call.state == state)
    }

    pub fn find(&mut self, id: &str) -> Option<&mut OpenCall> {
        self.calls.iter_mut().find(|call| call.id == id)
    }

    /// Ends the calls whose result will not come: with that `error`, or else with no output.
    pub fn settle(&mut self, is_due: impl Fn(&OpenCall) -> bool, error: Option<&str>, out: &mut Vec<u8>) {
        for OpenCall { id, .. } in Vec::from_iter(self.calls.extract_if(.., |call| is_due(call))) {
            self.output(&id, error.map_or(Ok(&Value::Null), Err), out);
        }
    }

    pub fn output(&mut self, id: &str, output: Result<&Value, &str>, out: &mut Vec<u8>) {
        self.calls.retain(|call| call.id != id);
        let chunk = match output {
            Ok(output) => json!({ "type": "tool-output-available", "toolCallId": id, "output": output }),
            Err(text) => json!({ "type": "tool-output-error", "toolCallId": id, "errorText": text }),
        };
        self.send(&chunk, out);
    }

    /// `last` ends the reply. What comes after it has a `start` of its own.
    pub fn end(&mut self, last: &Value, out: &mut Vec<u8>) {
        self.end_step(out);
        self.send(last, out);
        self.has_started = false;
    }

    fn start_step(&mut self, out: &mut Vec<u8>) {
        self.end_step(out);
        self.send(&json!({ "type": "start-step" }), out);
        (self.is_in_step, self.step_has_calls) = (true, false);
    }

    fn end_step(&mut self, out: &mut Vec<u8>) {
        self.end_text(None, out);
        if std::mem::take(&mut self.is_in_step) {
            write_event(out, &json!({ "type": "finish-step" }));
        }
    }
}
