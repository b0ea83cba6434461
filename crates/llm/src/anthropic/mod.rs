//! Anthropic's Messages protocol.

mod reader;
mod request;
mod turns;

pub use reader::Reader;
pub use request::request_body;
