//! OpenAI's format, streamed and whole.

use serde::Serialize;
use serde_json::Value;
use yao_types::answer::{Answer, Piece};
use yao_types::{Body, FinishReason, RunEvent, StreamEnd, ToolCall, Usage, now_ms};

use super::encoder::{EVENT_STREAM, Encoder, write_event, write_json};
use crate::error::ApiError;

pub struct Whole {
    model: String,
    answer: Answer,
}

#[derive(Serialize)]
struct ChatCompletion<'a> {
    id: String,
    object: &'static str,
    created: i64,
    model: &'a str,
    choices: [Choice<'a>; 1],
    usage: &'a Usage,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<&'a Value>,
}

#[derive(Serialize)]
struct Choice<'a> {
    index: u8,
    message: Reply<'a>,
    logprobs: (),
    finish_reason: FinishReason,
}

#[derive(Serialize)]
struct Reply<'a> {
    role: &'static str,
    content: Option<String>,
    refusal: (),
    #[serde(skip_serializing_if = "String::is_empty")]
    reasoning_content: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tool_calls: &'a [ToolCall],
}

impl Whole {
    pub fn new(model: String) -> Self {
        Self { model, answer: Answer::default() }
    }
}

impl Encoder for Whole {
    const MEDIA_TYPE: &'static str = "application/json";

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.answer.push(event, &mut |_| {});
        let Body::StreamEnd(end) = &event.body else { return };
        let message = Reply {
            role: "assistant",
            content: Some(self.answer.text()).filter(|text| !text.is_empty() || end.client_calls.is_empty()),
            refusal: (),
            reasoning_content: self.answer.reasoning(),
            tool_calls: &end.client_calls,
        };
        let completion = ChatCompletion {
            id: completion_id(&end.request_id),
            object: "chat.completion",
            created: now_ms() / 1000,
            model: &self.model,
            choices: [Choice { index: 0, message, logprobs: (), finish_reason: end.finish_reason }],
            usage: &end.usage.clone().unwrap_or_default(),
            next: end.next.as_ref(),
        };
        write_json(out, &completion);
    }
}

pub struct Chunks {
    answer: Answer,
    writer: ChunkWriter,
    with_usage: bool,
    with_stacks: bool,
}

impl Chunks {
    pub fn new(model: String, with_usage: bool, with_stacks: bool) -> Self {
        let writer = ChunkWriter { model, prefix: Vec::new(), role_sent: false };
        Self { answer: Answer::default(), writer, with_usage, with_stacks }
    }
}

impl Encoder for Chunks {
    const MEDIA_TYPE: &'static str = EVENT_STREAM;

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.answer.push(event, &mut |piece| self.writer.piece(piece, out));
        match &event.body {
            Body::StreamStart(start) => self.writer.identify(&start.request_id),
            Body::StreamEnd(end) if let Some(error) = &end.error => {
                write_event(out, &ApiError::of_run(error, end.acted, self.with_stacks));
            }
            Body::StreamEnd(end) => {
                self.writer.tool_calls(&end.client_calls, out);
                self.writer.finish(end, out);
                if self.with_usage {
                    self.writer.usage(&end.usage.clone().unwrap_or_default(), out);
                }
                out.extend_from_slice(b"data: [DONE]\n\n");
            }
            _ => {}
        }
    }
}

/// Writes chunks from ready-made pieces, so that a token costs three copies and its escaping.
struct ChunkWriter {
    model: String,
    /// Everything up to the first choice, which is the same in every chunk.
    prefix: Vec<u8>,
    role_sent: bool,
}

impl ChunkWriter {
    const DELTA: &[u8] = br#"{"index":0,"delta":{"#;
    const UNFINISHED: &[u8] = b"},\"finish_reason\":null}]}\n\n";

    fn identify(&mut self, request_id: &str) {
        let prefix = &mut self.prefix;
        prefix.reserve(160);
        prefix.extend_from_slice(br#"data: {"id":"#);
        write_json(prefix, &completion_id(request_id));
        prefix.extend_from_slice(br#","object":"chat.completion.chunk","created":"#);
        write_json(prefix, &(now_ms() / 1000));
        prefix.extend_from_slice(br#","model":"#);
        write_json(prefix, &self.model);
        prefix.extend_from_slice(br#","choices":["#);
    }

    fn piece(&mut self, piece: Piece<'_>, out: &mut Vec<u8>) {
        match piece {
            Piece::Content(text) => self.delta(br#""content":"#, text, out),
            Piece::Reasoning(text) => self.delta(br#""reasoning_content":"#, text, out),
        }
    }

    fn tool_calls(&mut self, calls: &[ToolCall], out: &mut Vec<u8>) {
        #[derive(Serialize)]
        struct Indexed<'a> {
            index: usize,
            #[serde(flatten)]
            call: &'a ToolCall,
        }

        for (index, call) in calls.iter().enumerate() {
            self.delta(br#""tool_calls":"#, &[Indexed { index, call }], out);
        }
    }

    fn finish(&mut self, end: &StreamEnd, out: &mut Vec<u8>) {
        self.open_delta(out);
        out.extend_from_slice(br#"},"finish_reason":"#);
        write_json(out, &end.finish_reason);
        out.extend_from_slice(b"}]");
        if let Some(next) = &end.next {
            out.extend_from_slice(br#","next":"#);
            write_json(out, next);
        }
        out.extend_from_slice(b"}\n\n");
    }

    fn usage(&self, usage: &Usage, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.prefix);
        out.extend_from_slice(br#"],"usage":"#);
        write_json(out, usage);
        out.extend_from_slice(b"}\n\n");
    }

    fn delta(&mut self, key: &[u8], value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
        self.open_delta(out);
        out.extend_from_slice(key);
        write_json(out, value);
        out.extend_from_slice(Self::UNFINISHED);
    }

    fn open_delta(&mut self, out: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.role_sent, true) {
            self.delta(br#""role":"assistant","content":"#, "", out);
        }
        out.extend_from_slice(&self.prefix);
        out.extend_from_slice(Self::DELTA);
    }
}

fn completion_id(request_id: &str) -> String {
    ["chatcmpl-", request_id].concat()
}
