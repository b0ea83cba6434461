//! Numbers and writes the events of a streamed response.

use serde_json::{Value, json};
use yao_types::Error;

use crate::wire::encoder::write_json;

pub struct Events {
    next: u64,
    /// The first number that the client wants.
    first: u64,
}

/// All of a delta's event but its number and its text, so that a token costs three copies and its escaping.
#[derive(Default)]
pub struct DeltaFrame {
    opening: Vec<u8>,
    fields: Vec<u8>,
}

impl DeltaFrame {
    pub fn new(kind: &str, fields: &Value) -> Self {
        let mut frame = Self::default();
        open(kind, &mut frame.opening);
        add_fields(fields, &mut frame.fields);
        frame.fields.extend_from_slice(br#","delta":"#);
        frame
    }
}

impl Events {
    pub fn from_number(first: u64) -> Self {
        Self { next: 0, first }
    }

    /// For a response that is sent whole.
    pub fn none() -> Self {
        Self::from_number(u64::MAX)
    }

    /// `kind` is what follows `response.`.
    pub fn send(&mut self, kind: &str, fields: impl FnOnce() -> Value, out: &mut Vec<u8>) {
        if let Some(number) = self.take_number() {
            open(kind, out);
            write_json(out, &number);
            add_fields(&fields(), out);
            out.extend_from_slice(b"}\n\n");
        }
    }

    pub fn delta(&mut self, frame: &DeltaFrame, text: &str, out: &mut Vec<u8>) {
        if let Some(number) = self.take_number() {
            out.extend_from_slice(&frame.opening);
            write_json(out, &number);
            out.extend_from_slice(&frame.fields);
            write_json(out, text);
            out.extend_from_slice(b"}\n\n");
        }
    }

    /// A failure of the stream, and not of its response. So it uses up no number.
    pub fn error(&self, error: &Error, out: &mut Vec<u8>) {
        let (code, message) = (error.kind.code(), &error.message);
        out.extend_from_slice(b"event: error\ndata: ");
        write_json(
            out,
            &json!({ "type": "error", "sequence_number": self.next, "code": code, "message": message, "param": null }),
        );
        out.extend_from_slice(b"\n\n");
    }

    fn take_number(&mut self) -> Option<u64> {
        self.next += 1;
        (self.next > self.first).then_some(self.next - 1)
    }
}

fn open(kind: &str, out: &mut Vec<u8>) {
    for piece in ["event: response.", kind, "\ndata: {\"type\":\"response.", kind, "\",\"sequence_number\":"] {
        out.extend_from_slice(piece.as_bytes());
    }
}

fn add_fields(fields: &Value, out: &mut Vec<u8>) {
    for (name, value) in fields.as_object().into_iter().flatten() {
        out.push(b',');
        write_json(out, name);
        out.push(b':');
        write_json(out, value);
    }
}
