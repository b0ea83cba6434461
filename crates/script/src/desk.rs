//! A worker's inbox, as the sessions on its thread share it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

use crate::handoff;
use crate::pool::Shared;
use crate::session::Event;
use crate::worker::Worker;

pub struct Desk {
    pub pool: Arc<Shared>,
    pub worker: Arc<Worker>,
    inbox: Receiver<Event>,
    /// Events that arrived while a script was blocked on another.
    deferred: RefCell<VecDeque<Event>>,
    /// Whether the latest session was alone in the server.
    pub serves_one_request: Cell<bool>,
    last_wait: Cell<Duration>,
}

impl Desk {
    pub fn new(pool: Arc<Shared>, worker: Arc<Worker>, inbox: Receiver<Event>) -> Self {
        Self {
            pool,
            worker,
            inbox,
            deferred: RefCell::default(),
            serves_one_request: Cell::new(false),
            last_wait: Cell::new(Duration::MAX),
        }
    }

    pub fn next_event(&self) -> Option<Event> {
        let deferred = self.deferred.borrow_mut().pop_front();
        deferred.or_else(|| self.receive())
    }

    fn receive(&self) -> Option<Event> {
        if !self.serves_one_request.get() {
            return self.inbox.recv().ok();
        }
        let since = Instant::now();
        if self.last_wait.get() < handoff::FOR_EVENT {
            handoff::look_out(handoff::FOR_EVENT, || !self.inbox.is_empty());
        }
        let event = self.inbox.recv().ok();
        self.last_wait.set(since.elapsed());
        event
    }

    /// Blocks until there is an event that `wanted` accepts.
    pub fn wait_for(&self, wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        let mut deferred = self.deferred.borrow_mut();
        if let Some(at) = deferred.iter().position(&wanted) {
            return deferred.remove(at);
        }
        self.pool.schedule(|scheduler| scheduler.set_blocked(&self.worker));
        loop {
            let event = self.receive()?;
            if wanted(&event) {
                return Some(event);
            }
            deferred.push_back(event);
        }
    }
}
