//! Applies the `redact` rules to a reply while it streams, and to the whole of it before the tape has it.

use yao_redact::{Redaction, Stream};
use yao_types::{Completion, Delta, Listener, Pause};

use crate::signed::SignedReasoning;

pub struct Redacted<'a, Next> {
    rules: &'a Redaction,
    /// For the text and the reasoning, if there are rules for the output.
    streams: Option<Box<[Stream; 2]>>,
    is_thinking: bool,
    pub next: Next,
}

impl<'a, Next: Listener> Redacted<'a, Next> {
    pub fn new(rules: &'a Redaction, next: Next) -> Self {
        let streams = rules.output.has_rules().then(|| Box::new([rules.output.stream(), rules.output.stream()]));
        Self { rules, streams, is_thinking: false, next }
    }

    /// Passes on what was held. A reply that fails does not come here, and so loses what may be half a match.
    pub fn finish(&mut self, completion: &mut Completion, signed: &SignedReasoning) {
        let Redaction { output, tools, .. } = self.rules;
        self.end_texts();
        let mut has_matched = tools.calls(&mut completion.tool_calls);
        let Completion { content, reasoning_content, refusal, reasoning_blocks, .. } = completion;
        for text in [Some(content), reasoning_content.as_mut(), refusal.as_mut()].into_iter().flatten() {
            has_matched |= output.string(text);
        }
        if has_matched || reasoning_blocks.iter().any(|block| output.has_rules() && output.value(&mut block.clone())) {
            signed.take_from(completion);
        }
        if tools.has_rules() {
            self.next.write_calls(&completion.tool_calls);
        }
    }

    fn end_thinking(&mut self) {
        if let (Some([_, thinking]), true) = (self.streams.as_deref_mut(), std::mem::take(&mut self.is_thinking)) {
            self.next.delta(Delta::Thinking(&thinking.finish()));
        }
    }

    pub fn end_texts(&mut self) {
        self.end_thinking();
        if let Some([text, _]) = self.streams.as_deref_mut() {
            self.next.delta(Delta::Text(&text.finish()));
        }
    }
}

impl<Next: Listener> Listener for Redacted<'_, Next> {
    fn delta(&mut self, delta: Delta<'_>) {
        match delta {
            // Arguments are JSON, which can be redacted only when it is whole.
            Delta::ToolCallStart { arguments: text, .. } | Delta::ToolArguments { text, .. }
                if self.rules.tools.has_rules() =>
            {
                return self.next.delta(Delta::Withheld(text.len()));
            }
            Delta::Text(text) if !text.is_empty() => self.end_thinking(),
            Delta::Thinking(_) => self.is_thinking = true,
            Delta::ToolCallStart { .. } => self.end_texts(),
            _ => {}
        }
        self.next.delta(match (delta, self.streams.as_deref_mut()) {
            (Delta::Text(text), Some([stream, _])) => Delta::Text(stream.push(text)),
            (Delta::Thinking(text), Some([_, stream])) => Delta::Thinking(stream.push(text)),
            (Delta::Restart, Some([stream, _])) => {
                stream.finish();
                delta
            }
            _ => delta,
        });
    }

    fn pause(&mut self) -> Option<Pause<'_>> {
        self.next.pause()
    }
}
