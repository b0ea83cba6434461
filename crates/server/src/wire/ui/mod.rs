//! The AI SDK's UI messages: a run as the stream that `useChat` reads, and a stored chat as what that stream leaves.

mod chunks;
mod parts;
pub mod stored;
mod stream;

pub use stream::UiStream;

/// Every stream has it.
pub const HEADER: [(&str, &str); 1] = [("x-vercel-ai-ui-message-stream", "v1")];
