//! From a response's bytes, cut anywhere, to a reply. No I/O.

use std::num::NonZeroUsize;

use futures::future::BoxFuture;
use sse_core::{MessageEvent, SseDecoder, SseEvent};
use yao_types::json::well_formed;
use yao_types::{Completion, Connector, Listener, ToolSpec};

use crate::failure::Failure;
use crate::reply::Reply;
use crate::route::Route;
use crate::surrogates::Surrogates;
use crate::wire::{MAX_DOCUMENT, is_json_object};
use crate::{anthropic, openai, responses};

pub struct Decoder<'a> {
    body: Body,
    surrogates: Surrogates,
    reader: Reader,
    reply: Reply<'a>,
}

/// Told by the first byte, since servers mislabel their content type.
enum Body {
    Unknown,
    Events(SseDecoder),
    /// Some servers ignore `stream` and send one JSON document.
    Document(Vec<u8>),
}

enum Reader {
    Openai(openai::Reader),
    Responses(responses::Reader),
    Anthropic(anthropic::Reader),
}

impl<'a> Decoder<'a> {
    pub fn new(route: Route, connector: &'a Connector, tools: &'a [ToolSpec], listener: &'a mut dyn Listener) -> Self {
        let reader = match route {
            Route::Chat => Reader::Openai(openai::Reader::default()),
            Route::Responses => Reader::Responses(responses::Reader::default()),
            Route::Messages => Reader::Anthropic(anthropic::Reader::default()),
        };
        Self {
            body: Body::Unknown,
            surrogates: Surrogates::default(),
            reader,
            reply: Reply::new(&connector.model, tools, listener),
        }
    }

    /// Whether the provider has said that nothing more follows.
    pub fn has_ended(&self) -> bool {
        self.reply.ended
    }

    pub fn has_finish_reason(&self) -> bool {
        self.reply.finish_reason.is_some()
    }

    pub fn pause(&mut self) -> Option<BoxFuture<'_, ()>> {
        self.reply.listener.pause()
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.decode(bytes).map_err(|failure| self.reply.fail(failure))
    }

    /// The response has ended.
    pub fn finish(mut self) -> Result<Completion, Failure> {
        // Responses has no `[DONE]` of its own, so one that a gateway adds proves nothing.
        let trusts_end = !matches!(self.reader, Reader::Responses(_));
        match self.flush().and_then(|()| self.release()) {
            Ok(()) if self.has_finish_reason() || (trusts_end && self.has_ended() && self.reply.has_output()) => {
                Ok(self.complete())
            }
            Ok(()) => Err(self.reply.fail(Failure::cut_short())),
            Err(failure) => Err(self.reply.fail(failure)),
        }
    }

    /// The connection failed. That is no loss once the reply is finished.
    pub fn interrupted(self, failure: Failure) -> Result<Completion, Failure> {
        if self.has_finish_reason() { Ok(self.complete()) } else { Err(self.reply.fail(failure)) }
    }

    fn decode(&mut self, mut bytes: &[u8]) -> Result<(), Failure> {
        if let Body::Unknown = self.body {
            bytes = bytes.trim_ascii_start();
            self.body = match bytes.first() {
                None => Body::Unknown,
                Some(b'{' | b'[' | b'<') => Body::Document(Vec::new()),
                Some(_) => Body::Events(SseDecoder::with_limit(NonZeroUsize::MIN.saturating_add(MAX_DOCUMENT))),
            };
        }
        match &mut self.body {
            Body::Unknown => {}
            Body::Document(document) if document.len() + bytes.len() > MAX_DOCUMENT => return Err(Failure::too_large()),
            Body::Document(document) => document.extend_from_slice(bytes),
            Body::Events(events) => {
                while !self.reply.ended
                    && let Some(event) = next_event(events, &mut bytes)?
                {
                    self.reader.event(&event, &mut self.surrogates, &mut self.reply)?;
                }
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Failure> {
        match &mut self.body {
            Body::Document(document) => {
                self.reader.document(&well_formed(&String::from_utf8_lossy(document)), &mut self.reply)
            }
            // The last event may lack its blank line. It counts if it is whole.
            Body::Events(events) if !self.reply.ended => match next_event(events, &mut b"\n\n".as_slice()) {
                Ok(Some(event)) if is_whole(payload(&event.data)) => {
                    self.reader.event(&event, &mut self.surrogates, &mut self.reply)
                }
                _ => Ok(()),
            },
            Body::Events(_) | Body::Unknown => Ok(()),
        }
    }

    fn release(&mut self) -> Result<(), Failure> {
        self.surrogates.release().map_or(Ok(()), |json| self.reader.json(&json, &mut self.reply))
    }

    fn complete(self) -> Completion {
        let reasoning_blocks = match self.reader {
            Reader::Openai(reader) => reader.into_reasoning_blocks(),
            Reader::Responses(reader) => reader.into_reasoning_blocks(),
            Reader::Anthropic(reader) => reader.into_reasoning_blocks(),
        };
        self.reply.complete(reasoning_blocks)
    }
}

impl Reader {
    fn event(
        &mut self,
        event: &MessageEvent,
        surrogates: &mut Surrogates,
        reply: &mut Reply<'_>,
    ) -> Result<(), Failure> {
        let data = payload(&event.data);
        if event.event == "error" {
            let error = serde_json::from_str(&well_formed(data)).unwrap_or_else(|_| serde_json::Value::from(data));
            return Err(Failure::reported(error.get("error").unwrap_or(&error)));
        }
        if !data.starts_with('{') || event.event == "ping" {
            // Anything else that is not JSON is a keep-alive.
            reply.ended = data == "[DONE]";
            return Ok(());
        }
        surrogates.pass(data).into_iter().flatten().try_for_each(|json| self.json(&json, reply))
    }

    fn json(&mut self, data: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        match self {
            Self::Openai(reader) => reader.chunk(data, reply),
            Self::Responses(reader) => reader.event(data, reply),
            Self::Anthropic(reader) => reader.event(data, reply),
        }
    }

    fn document(&mut self, text: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        if !text.starts_with('{') {
            return Err(Failure::not_a_reply(text));
        }
        if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof()) {
            return Err(Failure::cut_short());
        }
        match self {
            Self::Openai(reader) => reader.chunk(text, reply)?,
            Self::Responses(reader) => reader.response(text, reply)?,
            Self::Anthropic(reader) => reader.message(text, reply)?,
        }
        reply.ended = true;
        if reply.finish_reason.is_some() || reply.has_output() { Ok(()) } else { Err(Failure::not_a_reply(text)) }
    }
}

/// Takes the next event from the front of `bytes`, or else all of them.
fn next_event(events: &mut SseDecoder, bytes: &mut &[u8]) -> Result<Option<MessageEvent>, Failure> {
    while let Some(event) = events.next(bytes) {
        if let SseEvent::Message(event) = event.map_err(|_| Failure::too_large())? {
            return Ok(Some(event));
        }
    }
    Ok(None)
}

/// An event's data without the keep-alive comments that some servers send as data lines.
fn payload(data: &str) -> &str {
    let mut data = data.trim_ascii();
    while data.starts_with(':') {
        data = data.split_once('\n').map_or("", |(_, rest)| rest.trim_ascii_start());
    }
    data
}

fn is_whole(data: &str) -> bool {
    data == "[DONE]" || is_json_object(data)
}
