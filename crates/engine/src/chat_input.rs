//! What a chat keeps as a request's input: its new messages, or what Create gave as `store_input`.

use std::borrow::Cow;
use std::sync::Arc;

use parking_lot::Mutex;
use yao_journal::Journal;
use yao_types::{Body, Message, Refuser, RunEvent};

pub struct ChatInput {
    journal: Arc<Journal>,
    messages: Mutex<Vec<Message>>,
}

impl ChatInput {
    pub fn new(journal: Arc<Journal>) -> Self {
        Self { journal, messages: Mutex::default() }
    }

    /// This alone stores nothing.
    pub fn set(&self, messages: Vec<Message>) {
        *self.messages.lock() = messages;
    }

    pub fn get(&self) -> Vec<Message> {
        self.messages.lock().clone()
    }

    /// If the request ends now, the chat lists the input and never replays it.
    pub fn refuse(&self, refuser: Refuser) {
        self.journal.append(RunEvent::for_history(Body::Refused(refuser)));
    }

    /// If the request ends now, the chat keeps the input.
    pub fn keep(&self) {
        self.tell(&self.messages.lock());
    }

    /// If the request ends now, the chat keeps no input.
    pub fn withhold(&self) {
        self.tell(&[]);
    }

    fn tell(&self, messages: &[Message]) {
        self.journal.append(RunEvent::for_history(Body::Input(Cow::Borrowed(messages))));
    }
}
