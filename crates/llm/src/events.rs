//! Server-sent events, from bytes that are cut anywhere.

use std::borrow::Cow;
use std::num::NonZeroUsize;

use sse_core::{SseDecoder, SseEvent};

use crate::failure::Failure;

pub struct Event<'a> {
    pub is_error: bool,
    pub data: Cow<'a, str>,
}

pub struct Events {
    decoder: SseDecoder,
    /// Whether the decoder holds no part of an event.
    is_between_events: bool,
}

impl Events {
    /// `limit` is the most that one event may hold.
    pub fn new(limit: usize) -> Self {
        Self { decoder: SseDecoder::with_limit(NonZeroUsize::MIN.saturating_add(limit)), is_between_events: false }
    }

    /// Takes the next event from the front of `bytes`, or else all of them.
    pub fn next<'a>(&mut self, bytes: &mut &'a [u8]) -> Result<Option<Event<'a>>, Failure> {
        if let Some((data, rest)) = self.is_between_events.then(|| one_line_event(bytes)).flatten() {
            *bytes = rest;
            return Ok(Some(Event { is_error: false, data: data.into() }));
        }
        self.is_between_events &= bytes.is_empty();
        while let Some(event) = self.decoder.next(bytes) {
            if let SseEvent::Message(event) = event.map_err(|_| Failure::too_large())? {
                self.is_between_events = true;
                return Ok(Some(Event { is_error: event.event == "error", data: event.data.into() }));
            }
        }
        Ok(None)
    }
}

/// Nearly every token arrives whole and in this form, so its data can be borrowed where the decoder would copy it.
fn one_line_event(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let line = bytes.strip_prefix(b"data: ")?;
    let (data, rest) = line.split_at(memchr::memchr2(b'\n', b'\r', line)?);
    Some((str::from_utf8(data).ok()?, rest.strip_prefix(b"\n\n")?))
}
