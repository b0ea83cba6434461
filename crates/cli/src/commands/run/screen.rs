//! The terminal, as a fold over a run's events.

use std::io::{Write, stderr, stdout};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;
use yao_types::answer::{Answer, Channel, Piece};
use yao_types::{Body, Reader, RunEvent, StreamEnd};

use crate::style::in_colour;

#[derive(Clone)]
pub struct Screen {
    /// Whether pieces are shown as they come.
    live: bool,
    state: Arc<Mutex<State>>,
    paused: Arc<Notify>,
}

#[derive(Default)]
struct State {
    answer: Answer,
    end: Option<StreamEnd>,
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
        Self { live, state: Arc::default(), paused: Arc::default() }
    }

    pub async fn until_paused(&self) {
        self.paused.notified().await;
    }

    /// Ends the line, and gives the end of the reply that has been read, if it has had one.
    pub fn take_end(&self) -> Option<StreamEnd> {
        let mut state = self.state.lock();
        state.cursor.move_to(Cursor::AtLineStart);
        state.end.take()
    }

    pub fn take_answer(&self) -> Answer {
        std::mem::take(&mut self.state.lock().answer)
    }
}

impl Reader for Screen {
    fn read(&mut self, event: &RunEvent<'_>) {
        let State { answer, end, cursor } = &mut *self.state.lock();
        answer.push(event, &mut |piece| {
            if self.live {
                cursor.show(piece);
            }
        });
        if let Body::StreamEnd(read) = &event.body {
            *end = Some(StreamEnd::clone(read));
            if read.is_pause() {
                self.paused.notify_one();
            }
        }
    }
}

impl Cursor {
    /// The answer goes to stdout, and reasoning to stderr, dimmed.
    fn show(&mut self, Piece { channel, text, .. }: Piece<'_>) {
        // A model's text must not drive the terminal.
        let text = text.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "");
        let _ = if channel == Channel::Content {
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
