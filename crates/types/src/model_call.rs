//! What a model is asked, and its reply while that streams.

use std::pin::Pin;

use serde::{Deserialize, Serialize};

use crate::{Completion, Message, Sampling, ToolCall, ToolSpec, Usage};

#[derive(Debug, Clone, Copy)]
pub struct ChatRequest<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    pub sampling: &'a Sampling,
    /// False in a tool loop's last round, whose `tools` are still those of the rounds before.
    pub may_call_tools: bool,
    /// Whether a later request will begin with these messages, as the next turn of a stored chat does.
    pub will_be_continued: bool,
}

impl<'a> ChatRequest<'a> {
    pub fn new(messages: &'a [Message], tools: &'a [ToolSpec], sampling: &'a Sampling) -> Self {
        Self { messages, tools, sampling, may_call_tools: true, will_be_continued: false }
    }
}

/// Which connector reasoned before an earlier reply. No other is sent that reasoning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    pub connector: String,
    pub reply: Message,
    /// `None` if the reply carries its reasoning itself, as it does within a tool loop.
    pub text: Option<String>,
}

/// A piece of a reply, as it arrives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delta<'a> {
    Text(&'a str),
    Thinking(&'a str),
    /// `index` counts the reply's calls from 0, whatever numbers the provider gave them.
    ToolCallStart {
        index: usize,
        id: &'a str,
        name: &'a str,
        /// As much of them as the provider sent together with the name.
        arguments: &'a str,
    },
    ToolArguments {
        index: usize,
        text: &'a str,
    },
    /// The provider's count so far, in place of any earlier one.
    Usage(&'a Usage),
    /// The text so far has turned out not to be the reply's, which begins again.
    Restart,
    /// The reply will come from this fallback, and not from the connector that was asked.
    Fallback(&'a str),
    /// A filter has kept back this many bytes, which count as output all the same.
    Withheld(usize),
}

pub type Pause<'a> = Pin<Box<dyn Future<Output = ()> + Send + 'a>>;

/// Hears a reply while it streams. A call is never retried once its listener has heard any output.
pub trait Listener: Send {
    fn delta(&mut self, delta: Delta<'_>);

    /// A future to await before the next read, for back-pressure or for work of the listener's own. The wait does not
    /// count as the provider's silence.
    fn pause(&mut self) -> Option<Pause<'_>> {
        None
    }

    /// Hears a reply that did not arrive as a stream.
    fn write_whole(&mut self, completion: &Completion) {
        self.delta(Delta::Thinking(completion.reasoning_content.as_deref().unwrap_or_default()));
        self.delta(Delta::Text(&completion.content));
        self.write_calls(&completion.tool_calls);
    }

    fn write_calls(&mut self, calls: &[ToolCall]) {
        for (index, ToolCall { id, function, .. }) in calls.iter().enumerate() {
            self.delta(Delta::ToolCallStart { index, id, name: &function.name, arguments: &function.arguments });
        }
    }
}

/// For a caller that wants only the whole reply.
impl Listener for () {
    fn delta(&mut self, _: Delta<'_>) {}
}
