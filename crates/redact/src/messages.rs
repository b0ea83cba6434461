//! Redacts what a message or a tool says, and leaves its ids, its role and its media.

use std::borrow::Cow;
use std::sync::Arc;

use yao_types::{Content, Error, Message, Part, Role, ToolCall, ToolOutput};

use crate::redactor::Redactor;

impl Redactor {
    pub fn message(&self, message: &mut Message) {
        match &mut message.content {
            Some(Content::Text(text)) => {
                let redacted = if message.role == Role::Tool { self.json(text) } else { self.text(text) };
                if let Cow::Owned(redacted) = redacted {
                    *text = redacted.into();
                }
            }
            Some(Content::Parts(parts)) if self.has_rules() => {
                Arc::make_mut(parts).iter_mut().for_each(|part| self.part(part));
            }
            _ => {}
        }
        for text in [&mut message.reasoning_content, &mut message.refusal, &mut message.name].into_iter().flatten() {
            self.string(text);
        }
        self.calls(&mut message.tool_calls);
    }

    /// Gives whether anything matched.
    pub fn calls(&self, calls: &mut [ToolCall]) -> bool {
        calls.iter_mut().map(|call| self.json_string(&mut call.function.arguments)).filter(|matched| *matched).count()
            > 0
    }

    pub fn tool_output(&self, mut output: ToolOutput) -> ToolOutput {
        self.json_string(&mut output.text);
        self.value(&mut output.value);
        output
    }

    pub fn error(&self, mut error: Error) -> Error {
        let told = error.exception.as_mut().map(|exception| &mut exception.message);
        for text in [Some(&mut error.message), told].into_iter().flatten() {
            self.string(text);
        }
        error.stack.iter_mut().for_each(|stack| self.stack(stack));
        error
    }

    /// Its message is also looked at alone, for a pattern that matches only a whole text.
    pub fn stack(&self, stack: &mut String) {
        let end = stack.find("\n    at ").unwrap_or(stack.len());
        let start = stack[..end].find(": ").map_or(0, |at| at + 2);
        if let Cow::Owned(message) = self.text(&stack[start..end]) {
            stack.replace_range(start..end, &message);
        }
        self.string(stack);
    }

    fn part(&self, part: &mut Part) {
        match part {
            Part::Text { text } | Part::Refusal { refusal: text } => self.string(text),
            Part::Data { data } => self.value(data),
            Part::File { file } => file.filename.as_mut().is_some_and(|name| self.string(name)),
            Part::ImageUrl { .. } | Part::InputAudio { .. } => false,
        };
    }

    /// For text that may be JSON. Gives whether anything matched.
    pub fn json_string(&self, text: &mut String) -> bool {
        let Cow::Owned(redacted) = self.json(text) else { return false };
        *text = redacted;
        true
    }
}
