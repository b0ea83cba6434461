//! Messages that the client adds while its request is running.

use std::borrow::Cow;
use std::sync::Arc;

use parking_lot::Mutex;
use yao_journal::{CallPath, EffectKey, Journal};
use yao_types::{Body, Message, RunEvent};

/// It is closed once no model call is left to read a message, so that the client is not promised an answer.
///
/// A tape holds what each look at the queue found, in order. Adding or removing a look breaks saved tests.
pub struct AppendQueue {
    journal: Arc<Journal>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    messages: Vec<Message>,
    closed: bool,
}

impl AppendQueue {
    pub fn new(journal: Arc<Journal>) -> Self {
        Self { journal, state: Mutex::default() }
    }

    /// Gives whether the messages were taken. With `force` they always are, for the chat alone.
    pub fn add(&self, messages: Vec<Message>, force: bool) -> bool {
        let mut state = self.state.lock();
        let takes = force || !state.closed;
        if takes {
            state.messages.extend(messages);
        }
        takes
    }

    pub fn close(&self) {
        self.state.lock().closed = true;
    }

    /// The messages that no model has read yet.
    pub fn waiting(&self) -> Vec<Message> {
        self.state.lock().messages.clone()
    }

    pub fn reopen(&self) {
        self.state.lock().closed = false;
    }

    /// Gives whether messages are waiting, and closes the queue if none are. No message can come between the two.
    pub fn has_more_or_close(&self, path: &CallPath) -> bool {
        path.fact(
            || EffectKey::fact("has appended"),
            || {
                let mut state = self.state.lock();
                state.closed |= state.messages.is_empty();
                !state.messages.is_empty()
            },
        )
    }

    /// Takes the waiting messages, and puts them in the history at this point.
    pub fn take(&self, path: &CallPath) -> Vec<Message> {
        if !path.fact(|| EffectKey::fact("has appended"), || !self.state.lock().messages.is_empty()) {
            return Vec::new();
        }
        let messages = path.fact(|| EffectKey::fact("appended"), || std::mem::take(&mut self.state.lock().messages));
        self.journal.append(RunEvent::for_history(Body::Appended(Cow::Borrowed(&messages))));
        messages
    }
}
