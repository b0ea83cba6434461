//! How a caller hears a reply while it streams.

use futures::future::BoxFuture;

/// A piece of a reply, as it arrives. None is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delta<'a> {
    Text(&'a str),
    Thinking(&'a str),
    /// `index` counts the reply's calls from 0, whatever numbers the provider gave them.
    ToolCallStart {
        index: usize,
        id: &'a str,
        name: &'a str,
        /// As much of them as the provider sent together with the name.
        arguments: &'a str,
    },
    ToolArguments {
        index: usize,
        text: &'a str,
    },
}

/// Hears a reply while it streams. A call is never retried once its listener has heard anything.
pub trait Listener: Send {
    fn delta(&mut self, delta: Delta<'_>);

    /// Back-pressure: a future to await before the next read. The wait does not count as the provider's silence.
    fn pause(&mut self) -> Option<BoxFuture<'static, ()>> {
        None
    }
}

/// For a caller that wants only the whole reply.
impl Listener for () {
    fn delta(&mut self, _: Delta<'_>) {}
}
