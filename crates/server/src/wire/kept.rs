//! Reads a run from the store, for any format.

use std::convert::Infallible;

use axum::body::Bytes;
use axum::response::Response;
use tokio::time::timeout;
use yao_engine::Following;
use yao_types::{Audience, Body, Error, ErrorKind, Result, RunEvent, StreamEnd};

use super::encoder::{EVENT_STREAM, KEEP_ALIVE, LONGEST_SILENCE, describe_body};

/// With this much written, the rest of the events wait until it is sent.
const LARGEST_FRAME: usize = 64 << 10;

/// The part of a run that a response holds.
#[derive(Clone)]
pub enum Extent {
    /// From its start, until it waits or ends.
    All,
    /// The events from this one on, until the run ends or waits for none of these approvals.
    Reply { from_event: u64, approval_ids: Vec<String> },
}

impl Extent {
    pub fn has(&self, event: &RunEvent<'_>) -> bool {
        !matches!(self, Self::Reply { from_event, .. } if event.seq < *from_event)
    }

    pub fn ends_with<'a>(&self, event: &'a RunEvent<'_>) -> Option<&'a StreamEnd> {
        let (Self::Reply { approval_ids, .. }, Body::StreamEnd(end)) = (self, &event.body) else { return None };
        (self.has(event) && end.approvals.iter().all(|open| !approval_ids.contains(&open.id))).then_some(end)
    }
}

/// A format as it streams a kept run.
pub trait KeptWriter: Send + 'static {
    /// Gets every event from the run's first, those before the `extent` too.
    fn write(&mut self, event: &RunEvent<'_>, extent: &Extent, out: &mut Vec<u8>);

    fn close(&mut self, out: &mut Vec<u8>);

    /// In place of `close`, if the rest cannot be read here. The run itself may go on.
    fn break_off(&mut self, error: Error, out: &mut Vec<u8>);
}

/// Gives `read` every event up to the extent's end, and then that end. `None` if this server stops first.
pub async fn read_to_end(
    run: &mut Following,
    extent: &Extent,
    mut read: impl FnMut(&RunEvent<'_>),
) -> Result<Option<StreamEnd>> {
    loop {
        let events = match run.next().await {
            Err(error) if error.kind == ErrorKind::Overloaded => return Ok(None),
            events => events?.ok_or_else(|| Error::internal("the run ended without its last event"))?,
        };
        if let Some(end) = read_page(&events, extent, &mut read) {
            return Ok(Some(end.clone()));
        }
    }
}

/// Gives `read` the events that the store has so far, as far as the extent goes.
pub async fn read_stored(run: &mut Following, extent: &Extent, mut read: impl FnMut(&RunEvent<'_>)) -> Result<()> {
    while let Some(events) = run.next_stored().await? {
        if read_page(&events, extent, &mut read).is_some() {
            break;
        }
    }
    Ok(())
}

/// Gives the extent's end, if the page has that.
fn read_page<'a>(
    events: &'a [RunEvent<'_>],
    extent: &Extent,
    mut read: impl FnMut(&RunEvent<'_>),
) -> Option<&'a StreamEnd> {
    events
        .iter()
        .filter(|event| event.audience != Audience::Nobody)
        .inspect(|event| read(event))
        .find_map(|event| extent.ends_with(event))
}

pub fn stream(run: Following, extent: Extent, writer: impl KeptWriter) -> Response {
    let stream = Stream { run, extent, writer, page: Vec::new().into_iter(), is_over: false };
    let frames = futures::stream::unfold(stream, |mut stream| async move {
        let mut out = Vec::new();
        while out.is_empty() && !stream.is_over {
            stream.is_over = stream.write_more(&mut out).await;
        }
        (!out.is_empty()).then(|| (Ok::<_, Infallible>(Bytes::from(out)), stream))
    });
    let mut response = Response::new(axum::body::Body::from_stream(frames));
    describe_body(response.headers_mut(), EVENT_STREAM);
    response
}

struct Stream<W> {
    run: Following,
    extent: Extent,
    writer: W,
    page: std::vec::IntoIter<RunEvent<'static>>,
    is_over: bool,
}

impl<W: KeptWriter> Stream<W> {
    /// Gives whether that was all.
    async fn write_more(&mut self, out: &mut Vec<u8>) -> bool {
        if self.page.as_slice().is_empty() {
            match timeout(LONGEST_SILENCE, self.run.next()).await {
                Err(_silence) => out.extend_from_slice(KEEP_ALIVE),
                Ok(Ok(Some(events))) => self.page = events.into_iter(),
                Ok(Ok(None)) => {
                    self.writer.close(out);
                    return true;
                }
                Ok(Err(error)) => {
                    self.writer.break_off(error, out);
                    return true;
                }
            }
        }
        while out.len() < LARGEST_FRAME
            && let Some(event) = self.page.find(|event| event.audience != Audience::Nobody)
        {
            self.writer.write(&event, &self.extent, out);
            if self.extent.ends_with(&event).is_some() {
                self.writer.close(out);
                return true;
            }
        }
        false
    }
}
