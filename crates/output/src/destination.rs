//! Where a writer's events go: to the journal, and perhaps first past an `onChunk`.

use std::sync::Arc;

use tokio::sync::mpsc;
use yao_journal::Journal;
use yao_types::{Audience, Body, Branch, RunEvent};

/// Whether `onChunk` is shown an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Yes,
    No,
}

#[derive(Clone)]
pub struct Destination {
    pub route: Route,
    pub branch: Branch,
    pub audience: Audience,
    pub stored: bool,
}

impl Destination {
    pub fn emit(&self, body: Body<'_>, shown: Shown) {
        self.emit_stored(self.stored, body, shown);
    }

    /// For an event whose place in the history does not follow from who writes it.
    pub fn emit_stored(&self, stored: bool, body: Body<'_>, shown: Shown) {
        self.route.send(RunEvent { seq: 0, branch: self.branch, audience: self.audience, stored, body }, shown);
    }

    pub fn set_aside(&mut self) {
        if self.audience == Audience::Answer {
            self.audience = Audience::Aside;
        }
    }

    /// Neither the client nor a caller's `onChunk` hears any more.
    pub fn mute(&mut self) {
        self.audience = Audience::Nobody;
        self.route = Route::Journal(self.route.journal().clone());
    }
}

#[derive(Clone)]
pub enum Route {
    Journal(Arc<Journal>),
    /// The queue needs no bound of its own: `output_mb` has counted all that enters it.
    Intercepted {
        queue: mpsc::UnboundedSender<(RunEvent<'static>, Shown)>,
        onward: Arc<Route>,
    },
}

impl Route {
    pub fn journal(&self) -> &Arc<Journal> {
        match self {
            Self::Journal(journal) => journal,
            Self::Intercepted { onward, .. } => onward.journal(),
        }
    }

    pub fn send(&self, event: RunEvent<'_>, shown: Shown) {
        match self {
            Self::Journal(journal) => drop(journal.append(event)),
            Self::Intercepted { queue, onward } => {
                // After a cancel nobody relays, but what the client saw begin must still end.
                if let Err(mpsc::error::SendError((event, _))) = queue.send((event.into_owned(), shown))
                    && matches!(event.body, Body::MessageEnd(_) | Body::BranchEnd)
                {
                    onward.send(without_content(event), shown);
                }
            }
        }
    }
}

/// The end of a message repeats its content, which `onChunk` may not have let through.
pub fn without_content(mut event: RunEvent<'_>) -> RunEvent<'_> {
    if let Body::MessageEnd(end) = &mut event.body {
        end.content = None;
    }
    event
}
