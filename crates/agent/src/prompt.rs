//! The messages of one model call.

use yao_types::Message;

pub struct Prompt {
    pub messages: Vec<Message>,
    /// Where the conversation begins among them.
    pub conversation: usize,
}

impl Prompt {
    pub fn instructions(&self) -> &[Message] {
        &self.messages[..self.conversation]
    }

    pub fn conversation(&self) -> &[Message] {
        &self.messages[self.conversation..]
    }
}
