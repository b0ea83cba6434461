//! Yao's CUI stream: every frame, with its ids, for a client that applies the deltas itself.

use serde::Serialize;
use serde_json::Value;
use yao_types::{
    Approval, AssistantCard, Body, FinishReason, MessageHead, Object, PricedUsage, RunEvent, Status, StreamEnd, Token,
    ToolCall, ToolCallStart, now_ms,
};

use super::encoder::{EVENT_STREAM, Encoder, write_event, write_json};

pub struct Cui {
    pub silent: bool,
    pub with_stacks: bool,
}

impl Encoder for Cui {
    const MEDIA_TYPE: &'static str = EVENT_STREAM;

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        if self.silent {
            return;
        }
        let event = match &event.body {
            Body::Token(token) => return write_token(out, token),
            Body::Chunk(chunk) => return write_event(out, chunk),
            Body::StreamStart(start) => Event::StreamStart {
                context_id: &start.request_id,
                request_id: &start.request_id,
                chat_id: &start.chat_id,
                trace_id: &start.trace_id,
                assistant: &start.assistant,
                metadata: &start.metadata,
            },
            Body::BlockStart { block_id } => Event::BlockStart { block_id, r#type: "mixed" },
            &Body::BlockEnd { ref block_id, duration_ms, message_count } => {
                Event::BlockEnd { block_id, r#type: "mixed", duration_ms, message_count, status: Status::Completed }
            }
            Body::MessageStart(start) => Event::MessageStart { head: &start.head, tool_call: start.tool_call.as_ref() },
            Body::MessageEnd(end) => Event::MessageEnd {
                head: &end.head,
                duration_ms: end.duration_ms,
                chunk_count: end.chunk_count,
                status: Status::Completed,
                extra: end.content.as_deref().map(|content| Extra { content }),
            },
            Body::StreamEnd(end) => {
                if end.is_pause() {
                    Event::ApprovalRequired { approvals: &end.approvals }.write(out);
                }
                self.stream_end(end)
            }
            _ => return,
        };
        event.write(out);
    }

    fn interrupted(&mut self, discard_from: u64, out: &mut Vec<u8>) {
        Event::Interrupted { discard_from }.write(out);
    }
}

impl Cui {
    fn stream_end<'a>(&self, end: &'a StreamEnd) -> Event<'a> {
        let exception = end.error.as_ref().and_then(|error| error.exception.as_deref());
        Event::StreamEnd {
            request_id: &end.request_id,
            context_id: &end.request_id,
            trace_id: &end.trace_id,
            duration_ms: end.duration_ms,
            status: end.status(),
            finish_reason: Some(end.finish_reason).filter(|reason| reason.is_stopped()),
            error: end.error.as_ref().map(|error| exception.map_or(&error.message, |own| &own.message).as_str()),
            error_status: exception.map(|own| own.status),
            stack: end.error.as_ref().and_then(|error| error.stack.as_deref()).filter(|_| self.with_stacks),
            usage: end.usage.as_ref().filter(|_| end.error.is_none()),
            metadata: &end.metadata,
            tool_calls: &end.client_calls,
            next: end.next.as_ref(),
            approvals: &end.approvals,
        }
    }
}

/// The same JSON as [`Token::to_chunk`] gives, with no allocation.
fn write_token(out: &mut Vec<u8>, token: &Token<'_>) {
    out.extend_from_slice(br#"data: {"type":""#);
    out.extend_from_slice(token.kind.as_str().as_bytes());
    out.extend_from_slice(br#"","props":{"content":"#);
    write_json(out, &token.text);
    out.extend_from_slice(br#"},"chunk_id":"C"#);
    write_json(out, &token.chunk);
    out.extend_from_slice(br#"","message_id":"#);
    write_json(out, &token.message_id);
    if let Some(thread_id) = &token.thread_id {
        out.extend_from_slice(br#","thread_id":"#);
        write_json(out, thread_id);
    }
    out.extend_from_slice(b",\"delta\":true}\n\n");
}

/// The `data` of a lifecycle event, less its timestamp.
#[derive(Serialize)]
#[serde(untagged)]
enum Event<'a> {
    StreamStart {
        context_id: &'a str,
        request_id: &'a str,
        chat_id: &'a str,
        trace_id: &'a str,
        assistant: &'a AssistantCard,
        #[serde(skip_serializing_if = "Object::is_empty")]
        metadata: &'a Object,
    },
    BlockStart {
        block_id: &'a str,
        r#type: &'a str,
    },
    BlockEnd {
        block_id: &'a str,
        r#type: &'a str,
        duration_ms: u64,
        message_count: u64,
        status: Status,
    },
    MessageStart {
        #[serde(flatten)]
        head: &'a MessageHead,
        #[serde(skip_serializing_if = "Option::is_none")]
        tool_call: Option<&'a ToolCallStart>,
    },
    MessageEnd {
        #[serde(flatten)]
        head: &'a MessageHead,
        duration_ms: u64,
        chunk_count: u64,
        status: Status,
        #[serde(skip_serializing_if = "Option::is_none")]
        extra: Option<Extra<'a>>,
    },
    StreamEnd {
        request_id: &'a str,
        context_id: &'a str,
        trace_id: &'a str,
        duration_ms: u64,
        status: Status,
        #[serde(skip_serializing_if = "Option::is_none")]
        finish_reason: Option<FinishReason>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error_status: Option<u16>,
        #[serde(skip_serializing_if = "Option::is_none")]
        stack: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        usage: Option<&'a PricedUsage>,
        #[serde(skip_serializing_if = "Object::is_empty")]
        metadata: &'a Object,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        tool_calls: &'a [ToolCall],
        #[serde(skip_serializing_if = "Option::is_none")]
        next: Option<&'a Value>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        approvals: &'a [Approval],
    },
    ApprovalRequired {
        approvals: &'a [Approval],
    },
    Interrupted {
        discard_from: u64,
    },
}

#[derive(Serialize)]
struct Extra<'a> {
    content: &'a Value,
}

impl Event<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "event")]
        struct Envelope<'a> {
            props: Props<'a>,
        }

        #[derive(Serialize)]
        struct Props<'a> {
            data: Timed<'a>,
            event: &'static str,
            message: &'static str,
        }

        #[derive(Serialize)]
        struct Timed<'a> {
            #[serde(flatten)]
            event: &'a Event<'a>,
            timestamp: i64,
        }

        let (event, message) = match self {
            Self::StreamStart { .. } => ("stream_start", "Stream started"),
            Self::BlockStart { .. } => ("block_start", "Block started"),
            Self::BlockEnd { .. } => ("block_end", "Block completed"),
            Self::MessageStart { .. } => ("message_start", "Message started"),
            Self::MessageEnd { .. } => ("message_end", "Message completed"),
            Self::StreamEnd { .. } => ("stream_end", "Stream completed"),
            Self::ApprovalRequired { .. } => ("approval_required", "Waiting for approval"),
            Self::Interrupted { .. } => ("interrupted", "Interrupted, and begun again"),
        };
        let data = Timed { event: self, timestamp: now_ms() };
        write_event(out, &Envelope { props: Props { data, event, message } });
    }
}

#[cfg(test)]
mod tests {
    use yao_types::TokenKind;

    use super::*;

    #[test]
    fn a_token_is_written_as_its_chunk_would_be() {
        for (kind, thread_id) in [(TokenKind::Text, None), (TokenKind::Thinking, Some("T\"1".into()))] {
            let token = Token { kind, text: "a \"line\"\n🍵".into(), chunk: 12, message_id: "M3".into(), thread_id };
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            write_token(&mut fast, &token);
            write_event(&mut plain, &token.to_chunk());
            assert_eq!(String::from_utf8(fast), String::from_utf8(plain));
        }
    }
}
