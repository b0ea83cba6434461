//! What each wire format is, and the writing that they share.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, header};
use serde::Serialize;
use yao_types::{Branch, Error, RunEvent};

pub const EVENT_STREAM: &str = "text/event-stream;charset=utf-8";
/// Proxies commonly give up after 30 or 60 s, and some clients sooner.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// A comment, which readers of server-sent events skip.
pub const KEEP_ALIVE: &[u8] = b": keep-alive\n\n";

/// It is given no event that is for nobody, and skips the kinds that its format does not have.
pub trait Encoder: Send + 'static {
    const MEDIA_TYPE: &'static str;
    /// What follows the last frame of a stream that has not failed.
    const DONE: &'static [u8] = b"";

    /// Appends the event's bytes, if it has any. The first bytes commit the response to status 200:
    /// a failure that comes before them is sent as an HTTP error, and never reaches the encoder.
    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>);

    /// Whether a failure before the first bytes is for the encoder all the same.
    fn takes_early(_failure: &Error) -> bool {
        false
    }

    /// Says that the frames from the number `discard_from` on, up to and with this one, count for nothing.
    fn interrupted(&mut self, _discard_from: u64, _out: &mut Vec<u8>) {}
}

pub fn describe_body(headers: &mut HeaderMap, media_type: &'static str) {
    headers.reserve(6);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    if media_type == EVENT_STREAM {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
    }
}

/// A call's id within its request. Some models number their calls, and so give parallel branches the same ids.
pub fn call_key(event: &RunEvent<'_>, call_id: &str) -> String {
    if event.branch == Branch::MAIN { call_id.into() } else { format!("{call_id}-{}", event.branch.0) }
}

pub fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    // Writing to memory fails only for a map whose keys are not strings, and no event holds one.
    let _ = serde_json::to_writer(out, value);
}

pub fn write_event(out: &mut Vec<u8>, value: &impl Serialize) {
    out.extend_from_slice(b"data: ");
    write_json(out, value);
    out.extend_from_slice(b"\n\n");
}
