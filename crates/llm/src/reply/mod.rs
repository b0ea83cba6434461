//! A reply as it is built, whichever protocol it arrives in.

mod calls;

use serde_json::Value;
use yao_types::{Completion, Delta, FinishReason, Listener, ToolSpec, Usage, now_ms};

use crate::failure::Failure;
pub use calls::CallFragment;
use calls::Calls;

pub struct Reply<'a> {
    pub completion: Completion,
    pub finish_reason: Option<FinishReason>,
    /// The provider has said that nothing more follows.
    pub ended: bool,
    pub listener: &'a mut dyn Listener,
    calls: Calls<'a>,
    requested_model: &'a str,
}

impl<'a> Reply<'a> {
    pub fn new(requested_model: &'a str, tools: &'a [ToolSpec], listener: &'a mut dyn Listener) -> Self {
        let (completion, calls) = (Completion::default(), Calls::new(tools));
        Self { completion, finish_reason: None, ended: false, listener, calls, requested_model }
    }

    /// Keeps the first id and model that are not empty.
    pub fn identify(&mut self, id: &str, model: &str) {
        for (field, value) in [(&mut self.completion.id, id), (&mut self.completion.model, model)] {
            if field.is_empty() {
                field.push_str(value);
            }
        }
    }

    pub fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.completion.content.push_str(text);
            self.listener.delta(Delta::Text(text));
        }
    }

    pub fn thinking(&mut self, text: &str) {
        if !text.is_empty() {
            self.completion.reasoning_content.get_or_insert_default().push_str(text);
            self.listener.delta(Delta::Thinking(text));
        }
    }

    /// A refusal is text too, or the user would get an empty answer.
    pub fn refusal(&mut self, text: &str) {
        if !text.is_empty() {
            self.completion.refusal.get_or_insert_default().push_str(text);
            self.text(text);
        }
    }

    pub fn usage(&mut self, usage: Usage) {
        self.listener.delta(Delta::Usage(&usage));
        self.completion.usage = Some(usage);
    }

    pub fn call(&mut self, fragment: CallFragment<'_>) {
        self.calls.add(fragment, self.listener);
    }

    /// A reply that the provider has stopped stays so, whatever reason follows.
    pub fn stop_for(&mut self, reason: Option<FinishReason>) {
        if !self.was_stopped() {
            self.finish_reason = reason.or(self.finish_reason);
        }
    }

    fn was_stopped(&self) -> bool {
        matches!(self.finish_reason, Some(FinishReason::Length | FinishReason::ContentFilter))
    }

    pub fn has_output(&self) -> bool {
        !self.completion.content.is_empty() || self.completion.reasoning_content.is_some() || !self.calls.is_empty()
    }

    pub fn fail(&self, failure: Failure) -> Failure {
        if self.has_output() { failure.after_output() } else { failure }
    }

    pub fn complete(self, reasoning_blocks: Vec<Value>) -> Completion {
        let was_stopped = self.was_stopped();
        let Self { mut completion, listener, calls, .. } = self;
        // The calls of a reply that was stopped may look whole, and still not be what the model meant.
        if !was_stopped {
            completion.tool_calls = calls.finish(listener);
        }
        // Servers say "stop" after calls, and "tool_calls" after none.
        completion.finish_reason = match (was_stopped, completion.tool_calls.is_empty()) {
            (true, _) => self.finish_reason.unwrap_or_default(),
            (false, true) => FinishReason::Stop,
            (false, false) => FinishReason::ToolCalls,
        };
        completion.reasoning_blocks = reasoning_blocks;
        if completion.model.is_empty() {
            completion.model = self.requested_model.into();
        }
        if completion.created == 0 {
            completion.created = now_ms() / 1000;
        }
        completion
    }
}
