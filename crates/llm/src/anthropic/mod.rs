//! Anthropic's Messages protocol.

mod format;
mod messages;
mod reader;
mod request;

pub use reader::Reader;
pub use request::request_body;
