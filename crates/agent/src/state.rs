//! All that the loop knows between two steps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yao_types::{Completion, Error, FinishedCall, ImageUrl, Message, NextResult, Part, Thought, ToolCall, ToolResult};

use crate::fit::Fit;
use crate::plan::Plan;
use crate::tools::{Ask, Ruling};

/// It stays valid if a step is dropped halfway. It holds the raw input, so no client may be shown it.
#[derive(Debug, Serialize, Deserialize)]
pub struct LoopState {
    /// It never changes, so it is written down once, and apart.
    #[serde(skip)]
    pub plan: Arc<Plan>,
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
    /// The assistant's prompts as `beforePrompt` left them, until the model has replied.
    pub prompts: Option<Vec<Message>>,
    pub reply: Completion,
    /// One for each of the reply's tool calls.
    pub calls: Vec<CallState>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CallState {
    /// A call to one of the request's own tools, which the client must run.
    ForClient,
    New,
    /// A call to a tool that `beforeModel` took out of the request.
    Withheld,
    Waiting(Box<Ask>),
    Ruled(Box<Ask>, Ruling),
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
    /// If there are any, the loop has only paused, and the other fields are empty.
    pub waiting: Vec<Ask>,
}

impl LoopState {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (added, results, thoughts) = (Vec::new(), Vec::new(), plan.thoughts.clone());
        Self {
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

    /// Whether the last step did what is costly to do again, or the next one will.
    pub fn is_worth_saving(&self) -> bool {
        !matches!(self.phase, Phase::BeginTurn | Phase::Next { .. } | Phase::Done(_))
    }

    /// Whether a call has yet to pass its guard.
    pub fn has_new_calls(&self) -> bool {
        self.turn.calls.contains(&CallState::New)
    }

    pub fn waiting_calls(&mut self) -> impl Iterator<Item = &mut Ask> {
        self.turn
            .calls
            .iter_mut()
            .filter_map(|call| if let CallState::Waiting(ask) = call { Some(&mut **ask) } else { None })
    }

    /// Settles the call that waits for this approval, if one does. The next step acts on it.
    pub fn rule(&mut self, approval_id: &str, ruling: Ruling) {
        for (call, state) in self.turn.reply.tool_calls.iter_mut().zip(&mut self.turn.calls) {
            if let CallState::Waiting(ask) = state
                && ask.id == approval_id
            {
                *call = ask.call_after(&ruling);
                *state = CallState::Ruled(ask.clone(), ruling);
                return;
            }
        }
    }

    pub fn into_result(mut self) -> LoopResult {
        let waiting: Vec<_> = self.waiting_calls().map(|ask| ask.clone()).collect();
        if !waiting.is_empty() {
            return LoopResult { waiting, ..LoopResult::default() };
        }
        let client_calls = self.turn.client_calls().cloned().collect();
        let verdict = if let Phase::Done(verdict) = self.phase { verdict } else { None };
        LoopResult { completion: Some(self.turn.reply), tools: self.results, client_calls, verdict, waiting }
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
