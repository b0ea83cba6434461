//! The terminal, as a fold over a run's events.

use std::io::{Write, stderr, stdout};
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use yao_types::answer::{Answer, Piece};
use yao_types::{Body, Reader, RunEvent};

use crate::style::in_colour;

#[derive(Clone)]
pub struct Screen {
    /// Whether pieces are shown as they come.
    live: bool,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    answer: Answer,
    next: Option<Value>,
    cursor: Cursor,
}

#[derive(Default, PartialEq)]
enum Cursor {
    #[default]
    AtLineStart,
    InContent,
    InReasoning,
}

impl Screen {
    pub fn new(live: bool) -> Self {
        Self { live, state: Arc::default() }
    }

    /// Ends the line, and gives the answer with Next's data.
    pub fn finish(&self) -> (Answer, Option<Value>) {
        let State { answer, next, mut cursor } = std::mem::take(&mut *self.state.lock());
        cursor.move_to(Cursor::AtLineStart);
        (answer, next)
    }
}

impl Reader for Screen {
    fn read(&mut self, event: &RunEvent<'_>) {
        let State { answer, next, cursor } = &mut *self.state.lock();
        answer.push(event, &mut |piece| {
            if self.live {
                cursor.show(piece);
            }
        });
        if let Body::StreamEnd(end) = &event.body {
            next.clone_from(&end.next);
        }
    }
}

impl Cursor {
    /// The answer goes to stdout, and reasoning to stderr, dimmed.
    fn show(&mut self, piece: Piece<'_>) {
        let (Piece::Content(text) | Piece::Reasoning(text)) = piece;
        // A model's text must not drive the terminal.
        let text = text.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "");
        let _ = if let Piece::Content(_) = piece {
            self.move_to(Self::InContent);
            write!(stdout(), "{text}").and_then(|()| stdout().flush())
        } else {
            self.move_to(Self::InReasoning);
            let (dim, plain) = if in_colour(&stderr()) { ("\x1b[2m", "\x1b[0m") } else { ("", "") };
            write!(stderr(), "{dim}{text}{plain}")
        };
        if text.ends_with('\n') {
            *self = Self::AtLineStart;
        }
    }

    fn move_to(&mut self, place: Self) {
        let _ = match self {
            _ if *self == place => Ok(()),
            Self::AtLineStart => Ok(()),
            Self::InContent => writeln!(stdout()),
            Self::InReasoning => writeln!(stderr()),
        };
        *self = place;
    }
}
