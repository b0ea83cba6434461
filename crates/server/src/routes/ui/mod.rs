//! `/v1/ui/{assistant}`: the AI SDK's `useChat`. Its errors are plain text, which a page shows as it is.

mod chat;
mod send;

pub use chat::{get, resume, stop};
pub use send::send;

type UiResult<T> = Result<T, crate::error::PlainError>;
