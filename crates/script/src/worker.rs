//! An isolate's thread, as other threads see it.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use yao_types::{Busy, Error};

use crate::handle::{CallUpdate, SessionId, Ticket, WorkerHandle};
use crate::session::Session;
use crate::watch::Watch;

/// What arrives in a worker's inbox.
pub enum Event {
    Start(Arc<Session>),
    Update {
        session: SessionId,
        ticket: Ticket,
        update: CallUpdate,
        busy: Option<Busy>,
    },
    Cancel(SessionId),
    /// The pool has no more use for the isolate, which is idle.
    Close,
    /// The session looked stuck after that many slices, and has had time to prove otherwise.
    Stalled {
        session: SessionId,
        slices: u64,
    },
}

pub struct Worker {
    pub id: usize,
    pub watch: Watch,
    inbox: Sender<Event>,
}

impl Worker {
    pub fn new(id: usize) -> (Arc<Self>, Receiver<Event>) {
        let (inbox, events) = crossbeam_channel::unbounded();
        (Arc::new(Self { id, watch: Watch::default(), inbox }), events)
    }

    pub fn send(&self, event: Event) {
        // If the thread has ended, the scheduler has failed its sessions.
        self.inbox.send(event).ok();
    }
}

impl WorkerHandle for Worker {
    fn update(&self, session: SessionId, ticket: Ticket, update: CallUpdate, busy: Option<Busy>) {
        self.send(Event::Update { session, ticket, update, busy });
    }

    fn cancel(&self, session: SessionId) {
        self.watch.stop(session, Error::cancelled());
        self.send(Event::Cancel(session));
    }
}
