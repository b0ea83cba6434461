//! A worker's inbox, as the sessions on its thread share it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use crossbeam_channel::Receiver;
use yao_types::Busy;

use crate::reporter::Reporter;
use crate::worker::{Event, Worker};

pub struct Inbox {
    pub pool: Box<dyn Reporter>,
    pub worker: Arc<Worker>,
    events: Receiver<Event>,
    /// Events that arrived while a script was blocked on another.
    deferred: RefCell<VecDeque<Event>>,
    /// That of the latest event, until the thread waits for another.
    busy: Cell<Option<Busy>>,
}

impl Inbox {
    pub fn new(pool: Box<dyn Reporter>, worker: Arc<Worker>, events: Receiver<Event>) -> Self {
        Self { pool, worker, events, deferred: RefCell::default(), busy: Cell::default() }
    }

    pub fn next_event(&self) -> Option<Event> {
        let deferred = self.deferred.borrow_mut().pop_front();
        deferred.or_else(|| self.receive())
    }

    /// Blocks until there is an event that `wanted` accepts.
    pub fn wait_for(&self, wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        let mut deferred = self.deferred.borrow_mut();
        if let Some(at) = deferred.iter().position(&wanted) {
            return deferred.remove(at);
        }
        self.pool.blocked(&self.worker);
        loop {
            let event = self.receive()?;
            if wanted(&event) {
                return Some(event);
            }
            deferred.push_back(event);
        }
    }

    fn receive(&self) -> Option<Event> {
        self.busy.take();
        let mut event = self.events.recv().ok()?;
        self.busy.set(match &mut event {
            Event::Start(session) => session.take_queued(),
            Event::Update { busy, .. } => busy.take(),
            Event::Cancel(_) | Event::Close | Event::Stalled { .. } => None,
        });
        Some(event)
    }
}
