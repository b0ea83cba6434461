//! The responses for a run that is read from the store.
//!
//! A stream always encodes the run from its first event, and leaves out what its client has had. So a chunk has the same
//! `sequence_number` on every server, and on every reading.

use std::convert::Infallible;
use std::io::Write;

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;
use yao_engine::Following;
use yao_types::{Accept, Audience, Body, Error, Result, RunEvent, RunStatus, StreamEnd};

use super::cui::Cui;
use super::encoder::{EVENT_STREAM, Encoder, KEEP_ALIVE, LONGEST_SILENCE, describe_body};
use super::openai::{Chunks, Whole};
use crate::error::{ApiError, ApiResult};

/// The part of a run that a response holds.
pub enum Extent {
    /// The chunks from this `sequence_number` on, until the run waits or ends.
    FromChunk(u64),
    /// The events from this one on, until the run ends or waits for something other than this approval.
    AfterDecision { from_event: u64, approval_id: String },
}

impl Extent {
    fn has(&self, event: &RunEvent<'_>, chunk: u64) -> bool {
        match self {
            Self::FromChunk(first) => chunk >= *first,
            Self::AfterDecision { from_event, .. } => event.seq >= *from_event,
        }
    }

    fn ends_with<'a>(&self, event: &'a RunEvent<'_>) -> Option<&'a StreamEnd> {
        let (Self::AfterDecision { from_event, approval_id }, Body::StreamEnd(end)) = (self, &event.body) else {
            return None;
        };
        (event.seq >= *from_event && end.approvals.iter().all(|open| open.id != *approval_id)).then_some(end)
    }
}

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
    loop {
        let events = match run.next().await {
            Err(error) if error.kind == yao_types::ErrorKind::Overloaded => return Ok(None),
            events => events?.ok_or_else(|| Error::internal("the run ended without its last event"))?,
        };
        for event in events.iter().filter(|event| extent.has(event, 0)) {
            whole.read(event);
            let Some(end) = extent.ends_with(event) else { continue };
            if let Some(error) = &end.error {
                return Err(ApiError::of_run(error, true, with_stacks));
            }
            let mut json = Vec::new();
            whole.write(end, None, &mut json);
            return Ok(Some(([(header::CONTENT_TYPE, Whole::MEDIA_TYPE)], json).into_response()));
        }
    }
}

pub fn stream(run: Following, accept: Accept, extent: Extent, with_stacks: bool) -> Response {
    let body = if accept == Accept::Standard {
        let chunks = Chunks::of_kept_run(&run.head, with_stacks);
        Numbered::new(run, chunks, extent).into_body()
    } else {
        Numbered::new(run, Cui { silent: false, with_stacks }, extent).into_body()
    };
    let mut response = Response::new(body);
    describe_body(response.headers_mut(), EVENT_STREAM);
    response
}

struct Numbered<E> {
    run: Following,
    encoder: E,
    extent: Extent,
    next_chunk: u64,
    /// The first chunk that a `Rewound` would undo.
    after_checkpoint: u64,
    has_failed: bool,
    is_over: bool,
}

impl<E: Encoder> Numbered<E> {
    fn new(run: Following, encoder: E, extent: Extent) -> Self {
        Self { run, encoder, extent, next_chunk: 0, after_checkpoint: 0, has_failed: false, is_over: false }
    }

    fn into_body(self) -> axum::body::Body {
        axum::body::Body::from_stream(futures::stream::unfold(self, |mut stream| async move {
            let mut out = Vec::new();
            while out.is_empty() && !stream.is_over {
                stream.write_more(&mut out).await;
            }
            (!out.is_empty()).then(|| (Ok::<_, Infallible>(Bytes::from(out)), stream))
        }))
    }

    async fn write_more(&mut self, out: &mut Vec<u8>) {
        match timeout(LONGEST_SILENCE, self.run.next()).await {
            Err(_silence) => out.extend_from_slice(KEEP_ALIVE),
            Ok(Ok(Some(events))) => {
                for event in events.iter().filter(|event| event.audience != Audience::Nobody) {
                    self.write(event, out);
                    if self.extent.ends_with(event).is_some() {
                        return self.close(out);
                    }
                }
            }
            Ok(Ok(None)) => self.close(out),
            // This is no event of the run's, so it gets no number.
            Ok(Err(error)) => {
                let end =
                    StreamEnd { request_id: self.run.head.id.clone(), error: Some(error), ..StreamEnd::default() };
                self.encoder.encode(&RunEvent::new(Audience::Answer, Body::StreamEnd(Box::new(end))), out);
                self.is_over = true;
            }
        }
    }

    fn write(&mut self, event: &RunEvent<'_>, out: &mut Vec<u8>) {
        let mut frames = Vec::new();
        if matches!(event.body, Body::Rewound) && self.next_chunk > self.after_checkpoint {
            self.encoder.interrupted(self.after_checkpoint, &mut frames);
        }
        self.encoder.encode(event, &mut frames);
        // Each frame is one line, which holds a JSON object.
        for fields in frames.split(|byte| *byte == b'\n').filter_map(|line| line.strip_prefix(b"data: {")) {
            if self.extent.has(event, self.next_chunk) {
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
        self.is_over = true;
    }
}
