//! Charges for one model call, however it ends: with a reply, with a failure, or by being dropped.

use std::sync::Arc;

use parking_lot::Mutex;
use yao_types::{Completion, Delta, Listener, Message, Pause, Usage};

use crate::accounts::OpenCall;
use crate::taped::Heard;

/// For what a provider has not reported, so that no call is free by being cut off.
const BYTES_PER_TOKEN: u64 = 4;

/// It hears the reply before any filter does.
pub struct Meter<'a, Next> {
    /// Taken when it is charged. A call that is charged elsewhere has none.
    open_call: Option<OpenCall<'a>>,
    messages: &'a [Message],
    reported: Option<Box<Usage>>,
    output_bytes: u64,
    /// If the call is recorded.
    pub heard: Option<Arc<Mutex<Heard>>>,
    pub next: &'a mut Next,
}

impl<'a, Next> Meter<'a, Next> {
    pub fn new(open_call: Option<OpenCall<'a>>, messages: &'a [Message], next: &'a mut Next) -> Self {
        Self { open_call, messages, reported: None, output_bytes: 0, heard: None, next }
    }

    pub fn has_heard_output(&self) -> bool {
        self.output_bytes > 0
    }

    /// Ends a call that has failed before any output, and goes on with another.
    pub fn move_to(&mut self, open_call: Option<OpenCall<'a>>) {
        self.charge_for_part(true);
        self.open_call = open_call;
    }

    /// Charges for a whole reply, and gives its cost.
    pub fn finish(mut self, completion: &Completion) -> Option<f64> {
        let reported = completion.usage.as_ref();
        let tokens = reported.cloned().unwrap_or_else(|| self.estimate());
        let against_limit = tokens.total_tokens;
        self.open_call.take()?.charge(tokens, reported, against_limit)
    }

    pub fn fail(mut self) {
        self.charge_for_part(true);
    }

    /// A provider charges nothing for a call that it turned down, but does for the prompt of one that we left.
    fn charge_for_part(&mut self, has_failed: bool) {
        let Some(mut open_call) = self.open_call.take() else { return };
        let reported = self.reported.take();
        let has_begun = reported.is_some() || self.has_heard_output();
        let tokens = match reported.as_deref().cloned() {
            // A report from the start of the reply knows the prompt, and not the output that followed.
            Some(mut usage) => {
                let unreported = self.output_bytes.div_ceil(BYTES_PER_TOKEN).saturating_sub(usage.output_tokens());
                usage.add(&Usage::new(0, unreported));
                usage
            }
            None if has_failed && !has_begun => Usage::default(),
            None => self.estimate(),
        };
        let against_limit = if has_begun { tokens.total_tokens } else { 0 };
        open_call.charge(tokens, reported.as_deref(), against_limit);
    }

    fn estimate(&self) -> Usage {
        let prompt_bytes = self.messages.iter().map(|message| message.text().len()).sum();
        Usage::new(estimated_tokens(prompt_bytes), self.output_bytes.div_ceil(BYTES_PER_TOKEN))
    }
}

pub fn estimated_tokens(bytes: usize) -> u64 {
    (bytes as u64).div_ceil(BYTES_PER_TOKEN)
}

impl<Next> Drop for Meter<'_, Next> {
    fn drop(&mut self) {
        self.charge_for_part(false);
    }
}

impl<Next: Listener> Listener for Meter<'_, Next> {
    fn delta(&mut self, delta: Delta<'_>) {
        if let Some(heard) = &self.heard {
            heard.lock().add(delta);
        }
        self.output_bytes += match delta {
            Delta::Text(text) | Delta::Thinking(text) | Delta::ToolArguments { text, .. } => text.len(),
            Delta::ToolCallStart { name, arguments, .. } => name.len() + arguments.len(),
            Delta::Usage(usage) => return self.reported = Some(Box::new(usage.clone())),
            Delta::Restart | Delta::Fallback(_) | Delta::Withheld(_) => 0,
        } as u64;
        self.next.delta(delta);
    }

    fn pause(&mut self) -> Option<Pause<'_>> {
        self.next.pause()
    }
}
