//! What each wire format is, and the writing that they share.

use serde::Serialize;
use yao_types::RunEvent;

pub const EVENT_STREAM: &str = "text/event-stream;charset=utf-8";

/// It is given no event that is for nobody, and skips the kinds that its format does not have.
pub trait Encoder: Send + 'static {
    const MEDIA_TYPE: &'static str;

    /// Appends the event's bytes, if it has any. The first bytes commit the response to status 200:
    /// a failure that comes before them is sent as an HTTP error, and never reaches the encoder.
    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>);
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
