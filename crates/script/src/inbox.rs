//! A worker's inbox, as the sessions on its thread share it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use crossbeam_channel::Receiver;

use crate::reporter::Reporter;
use crate::worker::{Event, Worker};

pub struct Inbox {
    pub pool: Box<dyn Reporter>,
    pub worker: Arc<Worker>,
    events: Receiver<Event>,
    /// Events that arrived while a script was blocked on another.
    deferred: RefCell<VecDeque<Event>>,
}

impl Inbox {
    pub fn new(pool: Box<dyn Reporter>, worker: Arc<Worker>, events: Receiver<Event>) -> Self {
        Self { pool, worker, events, deferred: RefCell::default() }
    }

    pub fn next_event(&self) -> Option<Event> {
        let deferred = self.deferred.borrow_mut().pop_front();
        deferred.or_else(|| self.events.recv().ok())
    }

    /// Blocks until there is an event that `wanted` accepts.
    pub fn wait_for(&self, wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        let mut deferred = self.deferred.borrow_mut();
        if let Some(at) = deferred.iter().position(&wanted) {
            return deferred.remove(at);
        }
        self.pool.blocked(&self.worker);
        loop {
            let event = self.events.recv().ok()?;
            if wanted(&event) {
                return Some(event);
            }
            deferred.push_back(event);
        }
    }
}
