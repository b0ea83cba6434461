//! Model providers: one streamed chat call, or one batch of embeddings, over either protocol.
//!
//! [`Client`] sends and retries through `transport`, `decoder` cuts the response into events, and `openai` and
//! `anthropic` each know one protocol's request and events. Both fill the same `reply`.

mod anthropic;
mod client;
mod complaint;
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

pub use client::{Client, request_body};
pub use openai::embeddings::Embeddings;
