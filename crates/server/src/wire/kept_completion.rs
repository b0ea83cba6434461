//! A run that is read from the store, as a completion or as Yao's stream.
//!
//! A stream always encodes the run from its first event, and leaves out what its client has had. So a chunk has the
//! same `sequence_number` on every server, and on every reading.

use std::io::Write;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use yao_engine::Following;
use yao_types::{Accept, Audience, Body, Error, Result, RunEvent, RunStatus, StreamEnd};

use super::cui::Cui;
use super::encoder::Encoder;
use super::kept::{self, Extent, KeptWriter};
use super::openai::{Chunks, Whole};
use crate::error::{ApiError, ApiResult};

/// The completion so far, with its `status`.
pub async fn snapshot(mut run: Following, with_stacks: bool) -> Result<Response> {
    let (mut whole, mut last_end) = (Whole::created_at(run.head.model.clone(), run.head.created), None);
    while let Some(events) = run.next_stored().await? {
        for event in events {
            whole.read(&event);
            last_end = if let Body::StreamEnd(end) = event.body { Some(*end) } else { last_end };
        }
    }
    let status = run.status();
    let end = match last_end.filter(|_| status.has_ended()) {
        Some(end) => end,
        None => {
            let approvals = if status == RunStatus::Waiting { run.open_approvals().await? } else { Vec::new() };
            StreamEnd { request_id: run.head.id.clone(), usage: run.usage()?, approvals, ..StreamEnd::default() }
        }
    };
    let (mut json, error) = (Vec::new(), end.error.as_ref().map(|error| ApiError::of_run(error, true, with_stacks)));
    whole.write(&end, Some((status, error)), &mut json);
    Ok(([(header::CONTENT_TYPE, Whole::MEDIA_TYPE)], json).into_response())
}

/// One `chat.completion`, once the `extent` is over. `None` if this server stops first.
pub async fn whole(mut run: Following, extent: Extent, with_stacks: bool) -> ApiResult<Option<Response>> {
    let mut whole = Whole::created_at(run.head.model.clone(), run.head.created);
    let read = |event: &RunEvent<'_>| {
        if extent.has(event) {
            whole.read(event);
        }
    };
    let Some(end) = kept::read_to_end(&mut run, &extent, read).await? else { return Ok(None) };
    if let Some(error) = &end.error {
        return Err(ApiError::of_run(error, true, with_stacks));
    }
    let mut json = Vec::new();
    whole.write(&end, None, &mut json);
    Ok(Some(([(header::CONTENT_TYPE, Whole::MEDIA_TYPE)], json).into_response()))
}

/// Of the `extent`, the chunks from the `sequence_number` `first_chunk` on.
pub fn stream(run: Following, accept: Accept, extent: Extent, first_chunk: u64, with_stacks: bool) -> Response {
    let run_id = run.head.id.clone();
    if accept == Accept::Standard {
        let chunks = Chunks::of_kept_run(&run.head, with_stacks);
        kept::stream(run, extent, Numbered::new(run_id, chunks, first_chunk))
    } else {
        kept::stream(run, extent, Numbered::new(run_id, Cui { silent: false, with_stacks }, first_chunk))
    }
}

struct Numbered<E> {
    run_id: String,
    encoder: E,
    first_chunk: u64,
    next_chunk: u64,
    /// The first chunk that a `Rewound` would undo.
    after_checkpoint: u64,
    has_failed: bool,
}

impl<E> Numbered<E> {
    fn new(run_id: String, encoder: E, first_chunk: u64) -> Self {
        Self { run_id, encoder, first_chunk, next_chunk: 0, after_checkpoint: 0, has_failed: false }
    }
}

impl<E: Encoder> KeptWriter for Numbered<E> {
    fn write(&mut self, event: &RunEvent<'_>, extent: &Extent, out: &mut Vec<u8>) {
        let mut frames = Vec::new();
        if matches!(event.body, Body::Rewound) && self.next_chunk > self.after_checkpoint {
            self.encoder.interrupted(self.after_checkpoint, &mut frames);
        }
        self.encoder.encode(event, &mut frames);
        // Each frame is one line, which holds a JSON object.
        for fields in frames.split(|byte| *byte == b'\n').filter_map(|line| line.strip_prefix(b"data: {")) {
            if extent.has(event) && self.next_chunk >= self.first_chunk {
                let _ = write!(out, "data: {{\"sequence_number\":{},", self.next_chunk);
                out.extend_from_slice(fields);
                out.extend_from_slice(b"\n\n");
            }
            self.next_chunk += 1;
        }
        if event.body.stops_rewind() {
            self.after_checkpoint = self.next_chunk;
        }
        self.has_failed |= matches!(&event.body, Body::StreamEnd(end) if end.error.is_some());
    }

    fn close(&mut self, out: &mut Vec<u8>) {
        if !self.has_failed {
            out.extend_from_slice(E::DONE);
        }
    }

    /// This is no event of the run's, so it gets no number.
    fn break_off(&mut self, error: Error, out: &mut Vec<u8>) {
        let end = StreamEnd { request_id: self.run_id.clone(), error: Some(error), ..StreamEnd::default() };
        self.encoder.encode(&RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end))), out);
    }
}
