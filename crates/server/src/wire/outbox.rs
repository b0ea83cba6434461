//! The one buffer between a run and its connection.
//!
//! The run encodes each event straight into it. The connection takes whatever is there whenever it can
//! write, so frames that are ready together leave together and none waits for another.

use std::future::poll_fn;
use std::mem::take;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use axum::body::Bytes;
use axum::response::Response;
use parking_lot::Mutex;
use tokio::sync::Notify;
use yao_budget::Reservation;
use yao_engine::Running;
use yao_types::{Audience, Body, Error, Reader, Room, RunEvent};

use super::encoder::{EVENT_STREAM, Encoder, KEEP_ALIVE, LONGEST_SILENCE, describe_body};
use super::silence::Silence;
use crate::error::{ApiError, ApiResult, run_died};
use crate::reply_timer::ReplyTimer;
use crate::reserved::Reserved;
use crate::state::Shared;

/// With this much unsent, the run waits for its reader.
const HIGH_WATER: usize = 64 * 1024;
/// The steps by which the buffer grows: a token or two, which is all that a write of a live stream holds; a few more;
/// and a burst. Doubling would copy a burst five times.
const CAPACITIES: [usize; 3] = [512, 2 << 10, 16 << 10];
/// The size of a usual frame.
const FRAME: usize = 256;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    /// Whether there have been any bytes, which settles the status.
    begun: bool,
    ended: bool,
    /// A failure from before the first bytes.
    failure: Option<ApiError>,
    reader: Option<Waker>,
    reader_left: bool,
    /// There while a writer waits for room.
    drained: Option<Arc<Notify>>,
}

impl Buffer {
    fn make_room(&mut self) {
        let used = self.bytes.len();
        if let Some(capacity) = CAPACITIES.into_iter().find(|capacity| used + FRAME <= *capacity) {
            self.bytes.reserve_exact(capacity - used);
        }
    }

    fn take(&mut self) -> Bytes {
        if let Some(drained) = self.drained.take() {
            drained.notify_waiters();
        }
        let bytes = take(&mut self.bytes);
        if bytes.len() <= 2 * HIGH_WATER {
            return bytes.into();
        }
        // A whole answer outlives its run, for as long as its client takes to read it.
        let memory = Reservation::of(bytes.len() as u64);
        Reserved::new(bytes, memory).into()
    }

    /// Ready when there are bytes, or will be none. A `silence` that lasts too long makes some.
    fn poll_ready(&mut self, silence: Option<&mut Silence>, context: &mut Context<'_>) -> Poll<()> {
        if self.ended || !self.bytes.is_empty() {
            return Poll::Ready(());
        }
        if silence.is_some_and(|silence| silence.poll_too_long(context).is_ready()) {
            self.bytes.extend_from_slice(KEEP_ALIVE);
            self.begun = true;
            return Poll::Ready(());
        }
        self.reader = Some(context.waker().clone());
        Poll::Pending
    }
}

/// The end that a run writes to, and the end that becomes its response.
pub fn channel<E: Encoder>(state: &Shared, assistant: &str, encoder: E) -> (Box<dyn Reader>, Outbox) {
    let buffer = Arc::<Mutex<Buffer>>::default();
    let (timer, with_stacks) = (ReplyTimer::new(state, assistant), state.engine.options().dev);
    let writer = Writer { buffer: buffer.clone(), encoder, timer, with_stacks };
    (Box::new(writer), Outbox::new(buffer, E::MEDIA_TYPE, LONGEST_SILENCE))
}

struct Writer<E> {
    buffer: Arc<Mutex<Buffer>>,
    encoder: E,
    timer: ReplyTimer,
    with_stacks: bool,
}

impl<E: Encoder> Reader for Writer<E> {
    fn read(&mut self, event: &RunEvent<'_>) {
        if event.audience == Audience::Nobody {
            return;
        }
        self.timer.read(event);

        let mut buffer = self.buffer.lock();
        if buffer.reader_left {
            return;
        }
        if let Body::StreamEnd(end) = &event.body {
            buffer.ended = true;
            let early = end.error.as_ref().filter(|error| !buffer.begun && !E::takes_early(error));
            buffer.failure = early.map(|error| ApiError::of_run(error, end.acted, self.with_stacks));
        }
        if buffer.failure.is_none() {
            buffer.make_room();
            self.encoder.encode(event, &mut buffer.bytes);
            buffer.begun |= !buffer.bytes.is_empty();
        }
        if (buffer.ended || !buffer.bytes.is_empty())
            && let Some(reader) = buffer.reader.take()
        {
            drop(buffer);
            reader.wake();
        }
    }

    fn room(&self) -> Option<Room> {
        let mut buffer = self.buffer.lock();
        if buffer.bytes.len() < HIGH_WATER {
            return None;
        }
        Some(Box::pin(buffer.drained.get_or_insert_default().clone().notified_owned()))
    }
}

/// A run that dies without its last event must not leave its client waiting.
impl<E> Drop for Writer<E> {
    fn drop(&mut self) {
        let mut buffer = self.buffer.lock();
        if !std::mem::replace(&mut buffer.ended, true) {
            buffer.failure = Some(run_died().into());
        }
        if let Some(reader) = buffer.reader.take() {
            reader.wake();
        }
    }
}

/// The reading end. Dropping it, as a disconnect does, cancels a run that has not paused.
pub struct Outbox {
    buffer: Arc<Mutex<Buffer>>,
    media_type: &'static str,
    /// Only a stream can be kept alive.
    silence: Option<Silence>,
    running: Option<Running>,
}

impl Outbox {
    fn new(buffer: Arc<Mutex<Buffer>>, media_type: &'static str, longest_silence: Duration) -> Self {
        Self {
            buffer,
            media_type,
            silence: (media_type == EVENT_STREAM).then(|| Silence::new(longest_silence)),
            running: None,
        }
    }

    /// Waits for the first bytes, or for the end, so that an early failure gets its own status.
    pub async fn into_response(mut self, running: Running) -> ApiResult<Response> {
        self.running = Some(running);
        self.respond().await
    }

    async fn respond(mut self) -> ApiResult<Response> {
        poll_fn(|context| self.buffer.lock().poll_ready(self.silence.as_mut(), context)).await;

        let whole = {
            let mut buffer = self.buffer.lock();
            if let Some(failure) = buffer.failure.take() {
                return Err(failure);
            }
            buffer.ended.then(|| buffer.take())
        };
        let media_type = self.media_type;
        let mut response = Response::new(whole.map_or_else(|| axum::body::Body::new(self), Into::into));
        describe_body(response.headers_mut(), media_type);
        Ok(response)
    }
}

impl http_body::Body for Outbox {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<http_body::Frame<Bytes>, Error>>> {
        let Self { buffer, silence, .. } = self.get_mut();
        let mut buffer = buffer.lock();
        ready!(buffer.poll_ready(silence.as_mut(), context));
        if let Some(silence) = silence {
            silence.restart();
        }
        Poll::Ready(match (buffer.bytes.is_empty(), &buffer.failure) {
            (false, _) => Some(Ok(http_body::Frame::data(buffer.take()))),
            // Cutting the connection is the only way left to say that the answer is not whole.
            (true, Some(_)) => Some(Err(Error::internal("the run ended without its last event"))),
            (true, None) => None,
        })
    }

    fn is_end_stream(&self) -> bool {
        let buffer = self.buffer.lock();
        buffer.ended && buffer.bytes.is_empty() && buffer.failure.is_none()
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        let mut buffer = self.buffer.lock();
        buffer.reader_left = true;
        buffer.take();
    }
}

#[cfg(test)]
mod tests;
