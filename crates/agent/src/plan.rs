//! What the model will be asked with, once Create, the request and package.yao have each had their say.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yao_types::{McpSelection, Message, Sampling, Thought, Uses};

/// It names its connector, and so never holds a key.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// What Create was given, and Next is.
    pub given: Arc<[Message]>,
    /// What the model is given: Create's `messages`, or else the same.
    pub conversation: Arc<[Message]>,
    /// The end of `given` that is no history, and so is never cut to fit the model.
    pub new_input: Arc<[Message]>,
    /// Whether the chat's last input was refused. If this one is too, the cause may lie in the history.
    pub follows_refusal: bool,
    /// The reasoning behind the history's answers.
    pub thoughts: Vec<Thought>,
    /// Create's or the request's choice, which beats the assistant's own.
    pub connector: Option<String>,
    /// Create's.
    pub sampling: Sampling,
    pub global_prompts: Vec<Message>,
    pub own_prompts: Vec<Message>,
    pub servers: Vec<McpSelection>,
    pub uses: Uses,
    pub force_uses: bool,
    /// The results of the automatic search, as a system message.
    pub references: Option<Message>,
}
