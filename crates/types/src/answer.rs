//! The fold from events to the plain answer that an OpenAI client or a terminal shows.
//!
//! An event becomes an [`Edit`] (`edit`), waits for the branches before its own (`branch_order`), and is then
//! written into the text (`transcript`).

mod branch_order;
mod edit;
#[cfg(test)]
mod tests;
mod transcript;

use crate::{Audience, Body, Branch, Reader, RunEvent};
use branch_order::BranchOrder;
pub use edit::Channel;
use edit::Edit;
use transcript::Transcript;
pub use transcript::push_paragraph;

/// Text to add to what a stream has shown so far. It is never empty.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    pub channel: Channel,
    pub text: &'a str,
    /// `None` for the blank line between two messages.
    pub source: Option<Source>,
}

/// The message that a piece is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub message: usize,
    /// Grows when its text is replaced.
    pub version: u32,
    /// False if a hook wrote it.
    pub is_models: bool,
}

/// Unless a message is replaced or the run is rewound, the pieces add up to exactly [`Answer::text`] and [`Answer::reasoning`].
#[derive(Debug, Clone, Default)]
pub struct Answer {
    order: BranchOrder,
    transcript: Transcript,
    /// What a `Rewound` goes back to.
    at_checkpoint: Option<Box<(BranchOrder, Transcript)>>,
}

impl Answer {
    /// Takes the next event, and calls `emit` with whatever a stream may show now.
    pub fn push(&mut self, event: &RunEvent<'_>, emit: &mut dyn FnMut(Piece<'_>)) {
        let (branch, write) = (event.branch, &mut |edit: Edit<'_>| self.transcript.apply(&edit, emit));
        match (&event.body, event.audience) {
            (_, Audience::Nobody) => {}
            (Body::Token(token), Audience::Answer) => self.order.offer(branch, Edit::of_token(token), write),
            (Body::Chunk(chunk), Audience::Answer) => {
                if let Some(edit) = Edit::of_chunk(chunk) {
                    self.order.offer(branch, edit, write);
                }
            }
            (Body::BranchStart { parent }, _) => self.order.start(branch, *parent),
            (Body::BranchEnd, _) => self.order.end(branch, write),
            (Body::StreamEnd(end), _) => {
                self.order.end(Branch::MAIN, write);
                if end.is_pause() {
                    self.note_checkpoint();
                }
            }
            (Body::Checkpoint, _) => self.note_checkpoint(),
            (Body::Rewound, _) => (self.order, self.transcript) = *self.at_checkpoint.clone().unwrap_or_default(),
            _ => {}
        }
    }

    /// The answer as it stands: a replaced message shows its last text only.
    pub fn text(&self) -> String {
        self.render(Channel::Content)
    }

    pub fn reasoning(&self) -> String {
        self.render(Channel::Reasoning)
    }

    fn note_checkpoint(&mut self) {
        self.at_checkpoint = Some(Box::new((self.order.clone(), self.transcript.clone())));
    }

    fn render(&self, channel: Channel) -> String {
        if !self.order.has_open_branches() {
            return self.transcript.render(channel);
        }
        let (mut order, mut transcript) = (self.order.clone(), self.transcript.clone());
        order.end(Branch::MAIN, &mut |edit| transcript.apply(&edit, &mut |_| {}));
        transcript.render(channel)
    }
}

impl Reader for Answer {
    fn read(&mut self, event: &RunEvent<'_>) {
        self.push(event, &mut |_| {});
    }
}
