//! Model providers: one streamed chat call, or one batch of embeddings.
//!
//! [`Client`] sends a `body` through `transport`, and after a failure retries it or finds a `mend`. `decoder` cuts the
//! response into events. `openai`, `responses` and `anthropic` each know one route's request and events, and all fill
//! the same `reply`.

mod answer_format;
mod anthropic;
mod body;
mod call_ids;
mod client;
mod complaint;
mod decoder;
mod endpoint;
mod failure;
mod mend;
mod openai;
mod params;
mod reply;
mod responses;
mod retry;
mod route;
mod surrogates;
#[cfg(test)]
mod tests;
mod tool_schema;
mod transport;
mod wire;

pub use answer_format::AnswerFormat;
pub use body::request_body;
pub use client::Client;
pub use openai::embeddings::Embeddings;
