//! All that the loop knows between two steps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yao_types::{Completion, Error, FinishedCall, ImageUrl, Message, NextResult, Part, Thought, ToolCall, ToolResult};

use crate::fit::Fit;
use crate::plan::Plan;

const VERSION: u32 = 1;

/// It stays valid if a step is dropped halfway. It holds the raw input, so no client may be shown it.
#[derive(Debug, Serialize, Deserialize)]
pub struct LoopState {
    /// Of this form, for a later release that reads it.
    version: u32,
    pub(crate) plan: Arc<Plan>,
    /// What the turns so far have added to the conversation. A class keeps that in `ctx.state` instead.
    pub(crate) added: Vec<Message>,
    /// Of every turn that has ended.
    pub(crate) results: Vec<ToolResult>,
    /// How many of those turns ran tools.
    pub(crate) rounds: u32,
    pub(crate) fit: Fit,
    /// Those of the history, and of this loop's replies if more than one connector could have written them.
    pub(crate) thoughts: Vec<Thought>,
    pub(crate) turn: Turn,
    pub(crate) phase: Phase,
}

/// What the next step does.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    BeginTurn,
    Model,
    Tools,
    /// The reply's text was held back, and is the answer.
    Answer,
    Failed(Error),
    EndTurn,
    Next {
        is_final: bool,
    },
    /// With what Next returned, unless that was nothing.
    Done(Option<NextResult>),
}

/// One model call and its tools.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    pub reply: Completion,
    /// One for each of the reply's tool calls.
    pub calls: Vec<CallState>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CallState {
    /// A call to one of the request's own tools, which the client must run.
    ForClient,
    New,
    /// A step that finds this was not the one that started the call, and must not start it again.
    Started,
    Done(Box<FinishedCall>),
}

/// How an assistant's own work ended.
#[derive(Default)]
pub struct LoopResult {
    pub completion: Option<Completion>,
    pub tools: Vec<ToolResult>,
    pub client_calls: Vec<ToolCall>,
    /// What Next returned, unless that was nothing.
    pub verdict: Option<NextResult>,
}

impl LoopState {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (added, results, thoughts) = (Vec::new(), Vec::new(), plan.thoughts.clone());
        Self {
            version: VERSION,
            plan,
            added,
            results,
            rounds: 0,
            fit: Fit::default(),
            thoughts,
            turn: Turn::default(),
            phase: Phase::BeginTurn,
        }
    }

    pub fn into_result(self) -> LoopResult {
        let client_calls = self.turn.client_calls().cloned().collect();
        let verdict = if let Phase::Done(verdict) = self.phase { verdict } else { None };
        LoopResult { completion: Some(self.turn.reply), tools: self.results, client_calls, verdict }
    }
}

impl Turn {
    /// In the order of the reply.
    pub fn finished_calls(&self) -> impl Iterator<Item = &FinishedCall> {
        self.calls.iter().filter_map(|call| if let CallState::Done(finished) = call { Some(&**finished) } else { None })
    }

    pub fn client_calls(&self) -> impl Iterator<Item = &ToolCall> {
        let calls = self.reply.tool_calls.iter().zip(&self.calls);
        calls.filter(|(_, state)| **state == CallState::ForClient).map(|(call, _)| call)
    }

    /// The reply, its results, and then one message with their images, if they have any.
    pub fn messages(&self) -> Vec<Message> {
        let results = self.finished_calls().map(|call| Message::tool(&call.result.toolcall_id, call.text.as_str()));
        let images: Vec<_> = self.finished_calls().flat_map(images_of).collect();
        let images = (!images.is_empty()).then(|| Message::tool_images(images));
        std::iter::once(self.reply.to_message()).chain(results).chain(images).collect()
    }
}

fn images_of(FinishedCall { result, images, .. }: &FinishedCall) -> impl Iterator<Item = Part> {
    let label = || format!("[From the result of the tool {} ({}), not from the user]", result.tool, result.toolcall_id);
    let images = images.iter().map(|url| Part::ImageUrl { image_url: ImageUrl { url: url.clone(), detail: None } });
    images.flat_map(move |image| [Part::Text { text: label() }, image])
}
