//! What a chat call asks of a model, whichever protocol carries it.

use yao_types::{Message, Sampling, ToolSpec};

#[derive(Debug, Clone, Copy)]
pub struct ChatRequest<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    pub sampling: &'a Sampling,
}
