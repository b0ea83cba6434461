//! OpenAI's Chat Completions protocol, which Azure, Ollama and most other servers speak too.

mod chunk;
pub mod embeddings;
mod likeness;
mod reader;
mod request;
mod template;

pub use reader::Reader;
pub use request::request_body;

/// The type of a reasoning block that says only this: the server calls the field `reasoning`, and wants it back so.
pub const REASONING_FIELD: &str = "reasoning";
/// How the types of OpenRouter's signed `reasoning_details` begin.
const REASONING_DETAIL: &str = "reasoning.";
