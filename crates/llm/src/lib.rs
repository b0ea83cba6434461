//! Model providers: one streamed chat call, or one batch of embeddings, over either protocol.
//!
//! [`Client`] sends and retries through `transport`, `decoder` cuts the response into events, and `openai` and
//! `anthropic` each know one protocol's request and events. Both fill the same `reply`.

mod anthropic;
mod client;
mod decoder;
mod endpoint;
mod failure;
mod openai;
mod params;
mod reply;
mod retry;
#[cfg(test)]
mod tests;
mod transport;
mod wire;

use futures::future::BoxFuture;
use yao_types::{Connector, Message, Protocol, Result, Sampling, ToolSpec};

pub use client::Client;
pub use openai::embeddings::Embeddings;

#[derive(Debug, Clone, Copy)]
pub struct ChatRequest<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    pub sampling: &'a Sampling,
}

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

/// The JSON that [`Client::chat`] sends. It never holds the key.
pub fn request_body(connector: &Connector, request: &ChatRequest<'_>) -> Result<Vec<u8>> {
    let tools = if connector.capabilities.tool_calls { request.tools } else { &[] };
    let request = ChatRequest { tools, ..*request };
    match connector.protocol {
        Protocol::Openai => openai::request_body(connector, &request),
        Protocol::Anthropic => anthropic::request_body(connector, &request),
    }
}
