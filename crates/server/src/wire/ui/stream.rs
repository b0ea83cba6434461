//! What each event of a run means for its message.
//!
//! A call is shown once it starts, or once the run waits for it. The part of one that needs an approval has that
//! approval's id for its own, since a page may not be told anything else of the call.

use std::collections::HashMap;

use serde_json::json;
use yao_types::{
    Approval, Audience, Body, Chunk, DeltaAction, Error, ErrorKind, FinishReason, FinishedCall, Id, RunEvent,
    StartedCall, StreamEnd, TokenKind,
};

use super::chunks::{CallState, Chunks};
use super::parts::{self, Part};
use crate::error::ApiError;
use crate::wire::encoder::{EVENT_STREAM, Encoder, call_key, write_event};
use crate::wire::kept::{Extent, KeptWriter};

#[derive(Default)]
pub struct UiStream {
    chunks: Chunks,
    /// What hooks have sent, as their deltas have left it.
    messages: HashMap<Id, Chunk>,
    /// By the ids of their calls.
    approvals: HashMap<String, String>,
    has_reached_reply: bool,
}

impl UiStream {
    fn read(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        let chunks = &mut self.chunks;
        match (&event.body, event.audience) {
            (Body::Token(token), Audience::Answer) => {
                let kind = if token.kind == TokenKind::Text { "text" } else { "reasoning" };
                chunks.text(&token.message_id, kind, &token.text, out);
            }
            (Body::StreamStart(start), _) => chunks.message_id.clone_from(&start.request_id),
            (Body::Chunk(chunk), audience) if audience == Audience::Answer || chunk.kind == "loading" => {
                self.message(chunk, out)
            }
            (Body::MessageEnd(end), _) => chunks.end_text(Some(&end.head.message_id), out),
            (Body::ToolCall { .. }, Audience::Answer) => chunks.after_calls(out),
            (Body::CallStarted(call), Audience::Answer) => {
                drop(self.show_call(&call_key(event, &call.call_id), call, out))
            }
            (Body::ToolResult { call, .. }, Audience::Answer) => {
                self.result(&call_key(event, &call.result.toolcall_id), call, out)
            }
            (Body::CallWaiting { call_id, approval_id, .. }, Audience::Answer) => {
                self.approvals.insert(call_key(event, call_id), approval_id.clone());
            }
            (Body::Decided { approval_id, approved }, _) => self.decided(approval_id, *approved, out),
            (Body::Rewound, _) => chunks.end_text(None, out),
            (Body::StreamEnd(end), _) => self.finish(end, out),
            _ => {}
        }
    }

    fn message(&mut self, chunk: &Chunk, out: &mut Vec<u8>) {
        let (id, chunks) = (chunk.message_id.clone().unwrap_or_default(), &mut self.chunks);
        if chunk.kind == "event" {
            return chunks.send(&json!({ "type": "data-event", "data": chunk.props, "transient": true }), out);
        }
        let Some(message) = self.messages.get_mut(&id).filter(|_| chunk.delta) else {
            // The pieces of a model's call.
            if !(chunk.delta && chunk.kind == "tool_call") {
                show(chunks, &id, chunk, 0, out);
                self.messages.insert(id, chunk.clone());
            }
            return;
        };

        let (kind, url) = (message.kind.clone(), message.props.get("url").cloned());
        let text = message.prop("content").unwrap_or_default();
        let appends = chunk.delta_action.unwrap_or_default() == DeltaAction::Append;
        let (shown, before) = (text.len(), (!appends).then(|| text.to_owned()));
        message.apply(chunk);
        let text = message.prop("content").unwrap_or_default();
        let has_grown = message.kind == kind && before.map_or(text.len() >= shown, |before| text.starts_with(&before));
        if !has_grown {
            // A text part can only grow, so a replacement is another.
            chunks.end_text(Some(&id), out);
        }
        let is_same_file = message.kind == kind && message.props.get("url") == url.as_ref();
        if !(is_same_file && matches!(Part::of(&kind, &message.props), Part::File(_))) {
            show(chunks, &id, message, if has_grown { shown } else { 0 }, out);
        }
    }

    /// Gives the id of its part.
    fn show_call(&mut self, key: &str, call: &StartedCall, out: &mut Vec<u8>) -> String {
        let id = self.approvals.get(key).map_or(key, String::as_str).to_owned();
        match self.chunks.find(&id) {
            Some(shown) => shown.state = CallState::Running,
            None => self.chunks.call(&id, &call.tool, &parts::input(&call.arguments), CallState::Running, out),
        }
        id
    }

    fn result(&mut self, key: &str, FinishedCall { result, .. }: &FinishedCall, out: &mut Vec<u8>) {
        let is_settled = self.approvals.get(key).is_some_and(|id| self.chunks.find(id).is_none());
        if !is_settled {
            let id = self.show_call(key, &result.into(), out);
            self.chunks.output(&id, result.error.as_deref().map_or(Ok(&result.result), Err), out);
        }
        self.approvals.remove(key);
    }

    fn decided(&mut self, id: &str, approved: bool, out: &mut Vec<u8>) {
        let Some(call) = self.chunks.find(id) else { return };
        call.state = CallState::Approved;
        if !approved {
            self.chunks.calls.retain(|call| call.id != id);
            self.chunks.send(&json!({ "type": "tool-output-denied", "toolCallId": id }), out);
        }
    }

    fn finish(&mut self, end: &StreamEnd, out: &mut Vec<u8>) {
        let chunks = &mut self.chunks;
        chunks.message_id.clone_from(&end.request_id);
        if let Some(error) = &end.error {
            chunks.settle(|_| true, Some("the run ended before this call's result"), out);
            let last = match error.kind {
                ErrorKind::Cancelled => json!({ "type": "abort" }),
                _ => json!({ "type": "error", "errorText": ApiError::from(error.clone()).message() }),
            };
            return chunks.end(&last, out);
        }
        chunks.settle(|call| call.state == CallState::Approved || !end.is_pause(), None, out);
        // A page sends a request by itself if the last step has calls and all are settled, and only then.
        if !end.is_pause() || chunks.has(CallState::Running) {
            chunks.after_calls(out);
        }
        end.approvals.iter().for_each(|approval| ask(chunks, approval, out));

        let reason = match end.finish_reason {
            _ if end.is_pause() => "tool-calls",
            FinishReason::Length => "length",
            FinishReason::ContentFilter => "content-filter",
            _ => "stop",
        };
        let mut metadata = json!({ "usage": end.usage.clone().unwrap_or_default() });
        if let Some(next) = &end.next {
            metadata["next"] = next.clone();
        }
        chunks.end(&json!({ "type": "finish", "finishReason": reason, "messageMetadata": metadata }), out);
    }
}

/// `shown` is how much of its text has been.
fn show(chunks: &mut Chunks, id: &str, message: &Chunk, shown: usize, out: &mut Vec<u8>) {
    match Part::of(&message.kind, &message.props) {
        Part::Text(kind, text) => {
            if let Some(more) = text.get(shown..).filter(|more| !more.is_empty()) {
                chunks.text(id, kind, more, out);
            }
        }
        Part::File(file) => chunks.part(&file, out),
        Part::Data => chunks.part(&parts::data(&message.kind, id, &message.props), out),
    }
}

fn ask(chunks: &mut Chunks, Approval { id, tool, arguments, reason, .. }: &Approval, out: &mut Vec<u8>) {
    if chunks.find(id).is_none() {
        chunks.call(id, tool, arguments, CallState::Waiting, out);
        let mut request = json!({ "type": "tool-approval-request", "approvalId": id, "toolCallId": id });
        if let Some(reason) = reason {
            request["reason"] = reason.as_str().into();
        }
        chunks.send(&request, out);
    }
}

impl Encoder for UiStream {
    const MEDIA_TYPE: &'static str = EVENT_STREAM;
    const DONE: &'static [u8] = b"data: [DONE]\n\n";

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.read(event, out);
        if matches!(event.body, Body::StreamEnd(_)) {
            out.extend_from_slice(Self::DONE);
        }
    }

    /// A page that has stopped its run wants no error for that.
    fn takes_early(failure: &Error) -> bool {
        failure.kind == ErrorKind::Cancelled
    }
}

impl KeptWriter for UiStream {
    fn write(&mut self, event: &RunEvent<'_>, extent: &Extent, out: &mut Vec<u8>) {
        // The page has every call that it answers, even one that began to wait after the pause.
        if let Extent::Reply { from_event, approval_ids } = extent
            && event.seq >= *from_event
            && !std::mem::replace(&mut self.has_reached_reply, true)
        {
            approval_ids.iter().for_each(|id| self.chunks.note_waiting(id));
        }
        let length = out.len();
        self.read(event, out);
        if !extent.has(event) {
            out.truncate(length);
        }
    }

    fn close(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(Self::DONE);
    }

    fn break_off(&mut self, error: Error, out: &mut Vec<u8>) {
        write_event(out, &json!({ "type": "error", "errorText": error.message }));
    }
}
