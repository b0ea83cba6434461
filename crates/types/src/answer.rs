//! The fold from frames to the plain answer that an OpenAI client or a terminal shows.
//!
//! A frame becomes an [`Edit`] (`edit`), waits until it is its branch's turn (`turns`), and is then
//! written into the text (`transcript`).

mod edit;
#[cfg(test)]
mod tests;
mod transcript;
mod turns;

use crate::{Branch, Frame};
use edit::{Channel, Edit};
use transcript::Transcript;
pub use transcript::push_paragraph;
use turns::Turns;

/// Text to add to what a stream has shown so far. It is never empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Content(&'a str),
    Reasoning(&'a str),
}

/// Unless a message is replaced, the pieces add up to exactly [`Answer::text`] and [`Answer::reasoning`].
#[derive(Debug, Clone, Default)]
pub struct Answer {
    turns: Turns,
    transcript: Transcript,
}

impl Answer {
    /// Takes the next frame, and calls `emit` with whatever a stream may show now.
    pub fn push(&mut self, branch: Branch, frame: Frame<'_>, emit: &mut dyn FnMut(Piece<'_>)) {
        let write = &mut |edit: Edit<'_>| self.transcript.apply(&edit, emit);
        match frame {
            Frame::Token(token) => self.turns.offer(branch, Edit::of_token(token), write),
            Frame::Chunk(chunk) => {
                if let Some(edit) = Edit::of_chunk(chunk) {
                    self.turns.offer(branch, edit, write);
                }
            }
            Frame::BranchStart { parent } => self.turns.start(branch, parent),
            Frame::BranchEnd => self.turns.end(branch, write),
            Frame::StreamEnd(_) => self.turns.end(Branch::MAIN, write),
            Frame::StreamStart(_)
            | Frame::BlockStart { .. }
            | Frame::BlockEnd { .. }
            | Frame::MessageStart { .. }
            | Frame::MessageEnd { .. }
            | Frame::Aside(_) => {}
        }
    }

    /// The answer as it stands: a replaced message shows its last text only.
    pub fn text(&self) -> String {
        self.render(Channel::Content)
    }

    pub fn reasoning(&self) -> String {
        self.render(Channel::Reasoning)
    }

    fn render(&self, channel: Channel) -> String {
        if !self.turns.has_open_branches() {
            return self.transcript.render(channel);
        }
        let Self { mut turns, mut transcript } = self.clone();
        turns.end(Branch::MAIN, &mut |edit| transcript.apply(&edit, &mut |_| {}));
        transcript.render(channel)
    }
}
