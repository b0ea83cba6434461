//! OpenAI's Chat Completions, streamed and whole.

use serde::Serialize;
use serde_json::Value;
use yao_engine::Head;
use yao_types::answer::{Answer, Channel};
use yao_types::{Approval, Body, FinishReason, PricedUsage, RunEvent, RunStatus, StreamEnd, ToolCall, now_ms};

use super::encoder::{EVENT_STREAM, Encoder, write_event, write_json};
use super::waiting_line;
use crate::error::ApiError;

const ID_PREFIX: &str = "chatcmpl-";

pub struct Whole {
    model: String,
    /// Unix seconds. Without it, the time at which the answer ends.
    created: Option<i64>,
    answer: Answer,
}

#[derive(Serialize)]
struct ChatCompletion<'a> {
    id: String,
    object: &'static str,
    created: i64,
    model: &'a str,
    choices: [Choice<'a>; 1],
    usage: &'a PricedUsage,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<&'a Value>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    approvals: &'a [Approval],
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<RunStatus>,
    #[serde(flatten)]
    error: Option<ApiError>,
}

#[derive(Serialize)]
struct Choice<'a> {
    index: u8,
    message: Reply<'a>,
    logprobs: (),
    finish_reason: Option<FinishReason>,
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
        Self { model, created: None, answer: Answer::default() }
    }

    pub fn created_at(model: String, created: i64) -> Self {
        Self { created: Some(created), ..Self::new(model) }
    }

    pub fn read(&mut self, event: &RunEvent<'_>) {
        self.answer.push(event, &mut |_| {});
    }

    /// `state` is for a client that asks how a run stands: its status, and why it has failed.
    pub fn write(&self, end: &StreamEnd, state: Option<(RunStatus, Option<ApiError>)>, out: &mut Vec<u8>) {
        let (mut text, (status, error)) = (self.answer.text(), state.unzip());
        if end.is_pause() {
            text += &waiting_line::after(&text, &end.approvals);
        }
        let message = Reply {
            role: "assistant",
            content: Some(text).filter(|text| !text.is_empty() || end.client_calls.is_empty()),
            refusal: (),
            reasoning_content: self.answer.reasoning(),
            tool_calls: &end.client_calls,
        };
        let finish_reason = status.is_none_or(|status| status == RunStatus::Completed).then_some(end.finish_reason);
        let completion = ChatCompletion {
            id: completion_id(&end.request_id),
            object: "chat.completion",
            created: self.created.unwrap_or_else(|| now_ms() / 1000),
            model: &self.model,
            choices: [Choice { index: 0, message, logprobs: (), finish_reason }],
            usage: &end.usage.clone().unwrap_or_default(),
            next: end.next.as_ref(),
            approvals: &end.approvals,
            status,
            error: error.flatten(),
        };
        write_json(out, &completion);
    }
}

impl Encoder for Whole {
    const MEDIA_TYPE: &'static str = "application/json";

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.read(event);
        if let Body::StreamEnd(end) = &event.body {
            self.write(end, None, out);
        }
    }
}

pub struct Chunks {
    answer: Answer,
    writer: ChunkWriter,
    usage: UsagePlace,
    with_stacks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum UsagePlace {
    Nowhere,
    OwnChunk,
    /// So that the chunks of a kept run are the same whoever reads them.
    WithFinish,
}

impl Chunks {
    pub fn new(model: String, with_usage: bool, with_stacks: bool) -> Self {
        let writer = ChunkWriter { model, prefix: Vec::new(), role_sent: false };
        let usage = if with_usage { UsagePlace::OwnChunk } else { UsagePlace::Nowhere };
        Self { answer: Answer::default(), writer, usage, with_stacks }
    }

    pub fn of_kept_run(head: &Head, with_stacks: bool) -> Self {
        let mut chunks = Self { usage: UsagePlace::WithFinish, ..Self::new(head.model.clone(), false, with_stacks) };
        chunks.writer.identify(&head.id, head.created);
        chunks
    }

    fn end(&mut self, end: &StreamEnd, out: &mut Vec<u8>) {
        let usage = || end.usage.clone().unwrap_or_default();
        if end.is_pause() {
            self.writer.piece(Channel::Content, &waiting_line::after(&self.answer.text(), &end.approvals), out);
        }
        self.writer.tool_calls(&end.client_calls, out);
        self.writer.finish(end, (self.usage == UsagePlace::WithFinish).then(usage), out);
        if self.usage == UsagePlace::OwnChunk {
            self.writer.usage(&usage(), out);
        }
        out.extend_from_slice(Self::DONE);
        // What comes after a pause is a reply of its own.
        (self.answer, self.writer.role_sent) = (Answer::default(), false);
    }
}

impl Encoder for Chunks {
    const MEDIA_TYPE: &'static str = EVENT_STREAM;
    const DONE: &'static [u8] = b"data: [DONE]\n\n";

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.answer.push(event, &mut |piece| self.writer.piece(piece.channel, piece.text, out));
        match &event.body {
            Body::StreamStart(start) if self.writer.prefix.is_empty() => {
                self.writer.identify(&start.request_id, now_ms() / 1000)
            }
            Body::StreamEnd(end) if let Some(error) = &end.error => {
                write_event(out, &ApiError::of_run(error, end.acted, self.with_stacks));
            }
            Body::StreamEnd(end) => self.end(end, out),
            _ => {}
        }
    }

    fn interrupted(&mut self, discard_from: u64, out: &mut Vec<u8>) {
        // A client that only joins the text gets the new attempt as a paragraph of its own.
        self.writer.open_delta(out);
        out.extend_from_slice(br#""content":"\n\n"},"finish_reason":null}]"#);
        write_field("interrupted", Some(&serde_json::json!({ "discard_from": discard_from })), out);
        out.extend_from_slice(b"}\n\n");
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

    fn identify(&mut self, request_id: &str, created: i64) {
        let prefix = &mut self.prefix;
        prefix.reserve(160);
        prefix.extend_from_slice(br#"data: {"id":"#);
        write_json(prefix, &completion_id(request_id));
        prefix.extend_from_slice(br#","object":"chat.completion.chunk","created":"#);
        write_json(prefix, &created);
        prefix.extend_from_slice(br#","model":"#);
        write_json(prefix, &self.model);
        prefix.extend_from_slice(br#","choices":["#);
    }

    fn piece(&mut self, channel: Channel, text: &str, out: &mut Vec<u8>) {
        match channel {
            Channel::Content => self.delta(br#""content":"#, text, out),
            Channel::Reasoning => self.delta(br#""reasoning_content":"#, text, out),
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

    fn finish(&mut self, end: &StreamEnd, usage: Option<PricedUsage>, out: &mut Vec<u8>) {
        self.open_delta(out);
        out.extend_from_slice(br#"},"finish_reason":"#);
        write_json(out, &end.finish_reason);
        out.extend_from_slice(b"}]");
        write_field("next", end.next.as_ref(), out);
        write_field("approvals", end.is_pause().then_some(&end.approvals), out);
        write_field("usage", usage.as_ref(), out);
        out.extend_from_slice(b"}\n\n");
    }

    fn usage(&self, usage: &PricedUsage, out: &mut Vec<u8>) {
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

/// One more field of an object that has some.
fn write_field(name: &str, value: Option<&impl Serialize>, out: &mut Vec<u8>) {
    if let Some(value) = value {
        out.extend_from_slice(format!(",\"{name}\":").as_bytes());
        write_json(out, value);
    }
}

pub fn completion_id(request_id: &str) -> String {
    [ID_PREFIX, request_id].concat()
}

/// From a completion's id, or from the run's own.
pub fn run_id(id: &str) -> &str {
    id.strip_prefix(ID_PREFIX).unwrap_or(id)
}
