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

    pub fn has_output(&self) -> bool {
        !self.completion.content.is_empty() || self.completion.reasoning_content.is_some() || !self.calls.is_empty()
    }

    pub fn fail(&self, failure: Failure) -> Failure {
        if self.has_output() { failure.after_output() } else { failure }
    }

    pub fn complete(self, reasoning_blocks: Vec<Value>) -> Completion {
        let Self { mut completion, listener, calls, .. } = self;
        let reason = self.finish_reason.unwrap_or_default();
        let cut_off = matches!(reason, FinishReason::Length | FinishReason::ContentFilter);
        completion.tool_calls = calls.finish(cut_off, listener);
        // Servers say "stop" after calls, and "tool_calls" after none.
        completion.finish_reason = match (cut_off, completion.tool_calls.is_empty()) {
            (true, _) => reason,
            (false, true) => FinishReason::Stop,
            (false, false) => FinishReason::ToolCalls,
        };
        if !completion.tool_calls.is_empty() {
            completion.reasoning_blocks = reasoning_blocks;
        }
        if completion.model.is_empty() {
            completion.model = self.requested_model.into();
        }
        if completion.created == 0 {
            completion.created = now_ms() / 1000;
        }
        completion
    }
}
