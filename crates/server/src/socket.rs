//! A client's socket, with bounds on what it can make the server hold.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

/// hyper doubles a connection's buffer whenever a read fills it, and keeps it for as long as the answer streams.
/// Reads that stop just short of 32 KB keep it at that.
const LARGEST_READ: u64 = (32 << 10) - 1;

pub struct ClientSocket<Stream> {
    stream: Stream,
    write_timeout: Duration,
    /// There only while a write waits, so a client that keeps up costs no timer.
    stalled: Option<Pin<Box<Sleep>>>,
}

impl<Stream> ClientSocket<Stream> {
    pub fn new(stream: Stream, write_timeout: Duration) -> Self {
        Self { stream, write_timeout, stalled: None }
    }

    /// Gives up on a client that has stopped reading, which would otherwise keep its connection for ever.
    fn watch(&mut self, context: &mut Context<'_>, write: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        if write.is_ready() {
            self.stalled = None;
            return write;
        }
        ready!(self.stalled.get_or_insert_with(|| Box::pin(sleep(self.write_timeout))).as_mut().poll(context));
        Poll::Ready(Err(io::Error::new(io::ErrorKind::TimedOut, "the client has stopped reading")))
    }
}

impl<Stream: AsyncWrite + Unpin> AsyncWrite for ClientSocket<Stream> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.watch(context, write)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.watch(context, write)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

impl<Stream: AsyncRead + Unpin> AsyncRead for ClientSocket<Stream> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut (&mut self.stream).take(LARGEST_READ)).poll_read(context, into)
    }
}
