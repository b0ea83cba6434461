//! OpenAI's Responses. `fold` makes a run's events into the `items` of an `output`, which `events` streams and `object`
//! holds.

mod events;
mod fold;
pub mod input_items;
mod items;
mod object;
mod output;

use yao_types::{Body, Error, RunEvent};

use super::encoder::{EVENT_STREAM, Encoder, write_json};
use super::kept::{Extent, KeptWriter};
use events::Events;
use fold::Fold;
pub use items::{APPROVAL_PREFIX, response_of_item};
pub use object::{Heading, ID_PREFIX};

pub struct Whole(Fold);

impl Whole {
    pub fn new(heading: Heading) -> Self {
        Self(Fold::new(heading, Events::none()))
    }

    /// For a kept run's events, from its first.
    pub fn read(&mut self, event: &RunEvent<'_>, extent: &Extent) {
        self.0.read_kept(event, extent, &mut Vec::new());
    }

    /// The response as it stands.
    pub fn json(&self) -> serde_json::Value {
        self.0.object()
    }
}

impl Encoder for Whole {
    const MEDIA_TYPE: &'static str = "application/json";

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.0.read(event, out);
        if matches!(event.body, Body::StreamEnd(_)) {
            write_json(out, &self.json());
        }
    }
}

pub struct Streamed(Fold);

impl Streamed {
    pub fn new(heading: Heading) -> Self {
        Self::from_number(heading, 0)
    }

    /// Leaves out the events before the `sequence_number` `first`.
    pub fn from_number(heading: Heading, first: u64) -> Self {
        Self(Fold::new(heading, Events::from_number(first)))
    }
}

impl Encoder for Streamed {
    const MEDIA_TYPE: &'static str = EVENT_STREAM;

    fn encode(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        self.0.read(event, out);
    }
}

impl KeptWriter for Streamed {
    fn write(&mut self, event: &RunEvent<'_>, extent: &Extent, out: &mut Vec<u8>) {
        self.0.read_kept(event, extent, out);
    }

    fn close(&mut self, _: &mut Vec<u8>) {}

    fn break_off(&mut self, error: Error, out: &mut Vec<u8>) {
        self.0.output.events.error(&error, out);
    }
}
