//! OpenAI's Responses protocol, which its reasoning models need for tools.

mod input;
mod reader;
mod request;

pub use reader::Reader;
pub use request::{params_it_lacks, request_body};

/// The type of a reasoning block that holds one `item` of a reply, as it came.
const REPLY_ITEM: &str = "response_item";
