//! Where frames go: to the client, nowhere, or first past a script's `onChunk`.

use std::sync::Arc;

use futures::future::BoxFuture;
use tokio::sync::mpsc;
use yao_types::{Branch, Frame, Sink};

use super::held::Held;

/// Whether `onChunk` is shown a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Yes,
    No,
}

#[derive(Clone)]
pub struct Line {
    pub route: Route,
    pub branch: Branch,
    /// Whether its chunks are no part of the answer.
    pub aside: bool,
}

impl Line {
    pub fn emit(&self, frame: Frame<'_>, shown: Shown) {
        match frame {
            Frame::Token(token) if self.aside => self.route.send(self.branch, Frame::Aside(&token.to_chunk()), shown),
            Frame::Chunk(chunk) if self.aside => self.route.send(self.branch, Frame::Aside(chunk), shown),
            _ => self.route.send(self.branch, frame, shown),
        }
    }
}

#[derive(Clone)]
pub enum Route {
    Client(Arc<dyn Sink>),
    Muted,
    /// The queue needs no bound of its own: `output_mb` has counted all that enters it.
    Tapped {
        queue: mpsc::UnboundedSender<(Branch, Held, Shown)>,
        onward: Arc<Route>,
    },
}

impl Route {
    pub fn room(&self) -> Option<BoxFuture<'static, ()>> {
        match self {
            Self::Client(sink) => sink.room(),
            Self::Muted => None,
            Self::Tapped { onward, .. } => onward.room(),
        }
    }

    pub fn send(&self, branch: Branch, frame: Frame<'_>, shown: Shown) {
        match self {
            Self::Client(sink) => sink.send(branch, frame),
            Self::Muted => {}
            Self::Tapped { queue, onward } => {
                let Some(held) = Held::of(frame) else { return };
                // After a cancel nobody relays, but what the client saw begin must still end.
                if let Err(mpsc::error::SendError((_, held, _))) = queue.send((branch, held, shown)) {
                    held.if_closing(|frame| onward.send(branch, frame, shown));
                }
            }
        }
    }
}
