//! Reasoning that a provider has signed, and from which a rule has removed something.
//!
//! The provider wants it back unchanged within a tool loop. So it stays here, in memory, and the reply has only a
//! reference to it for hooks, traces and checkpoints to see. A run that has paused goes on without it.

use std::borrow::Cow;
use std::collections::HashMap;

use parking_lot::Mutex;
use serde_json::{Value, json};
use yao_types::{Completion, Message, new_uuid};

const REFERENCE: &str = "kept_in_memory";

#[derive(Default)]
pub struct SignedReasoning(Mutex<HashMap<String, Vec<Value>>>);

impl SignedReasoning {
    pub fn take_from(&self, completion: &mut Completion) {
        let blocks = &mut completion.reasoning_blocks;
        if blocks.first().is_some_and(|block| block["type"] != REFERENCE) {
            let id = new_uuid();
            let reference = json!({ "type": REFERENCE, "id": id });
            self.0.lock().insert(id, std::mem::replace(blocks, vec![reference]));
        }
    }

    pub fn put_back<'a>(&self, messages: &'a [Message]) -> Cow<'a, [Message]> {
        let mut restored = Cow::Borrowed(messages);
        for (at, message) in messages.iter().enumerate() {
            if let Some(reference) = message.reasoning_blocks.first().filter(|block| block["type"] == REFERENCE) {
                let blocks = reference["id"].as_str().and_then(|id| self.0.lock().get(id).cloned());
                restored.to_mut()[at].reasoning_blocks = blocks.unwrap_or_default();
            }
        }
        restored
    }
}
