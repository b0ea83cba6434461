//! A worker's inbox, as the sessions on its thread share it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use yao_types::Busy;

use crate::reporter::Reporter;
use crate::worker::{Event, Worker};

/// A thread whose events come within this time of one another stays awake for the next. Waking it costs more than a hook.
const SHORT_WAIT: Duration = Duration::from_micros(500);

/// How many such waits in a row it takes. An event that has queued ends the row, since a busy server needs the core.
const SHORT_WAITS_TO_STAY_AWAKE: u32 = 16;

pub struct Inbox {
    pub pool: Box<dyn Reporter>,
    pub worker: Arc<Worker>,
    events: Receiver<Event>,
    /// Events that arrived while a script was blocked on another.
    deferred: RefCell<VecDeque<Event>>,
    /// That of the latest event, until the thread waits for another.
    busy: Cell<Option<Busy>>,
    short_waits: Cell<u32>,
}

impl Inbox {
    pub fn new(pool: Box<dyn Reporter>, worker: Arc<Worker>, events: Receiver<Event>) -> Self {
        Self { pool, worker, events, deferred: RefCell::default(), busy: Cell::default(), short_waits: Cell::new(0) }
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
        let mut event = self.wait()?;
        self.busy.set(match &mut event {
            Event::Start(session) => session.take_queued(),
            Event::Update { busy, .. } => busy.take(),
            Event::Cancel(_) | Event::Close | Event::Stalled { .. } => None,
        });
        Some(event)
    }

    fn wait(&self) -> Option<Event> {
        if let Ok(queued) = self.events.try_recv() {
            self.short_waits.set(0);
            return Some(queued);
        }
        let (began, short_waits) = (Instant::now(), self.short_waits.get());
        while short_waits >= SHORT_WAITS_TO_STAY_AWAKE && self.events.is_empty() && began.elapsed() < SHORT_WAIT {
            std::thread::yield_now();
        }
        let event = self.events.recv().ok();
        // One long wait among short ones is only a hiccup.
        let is_short = began.elapsed() < SHORT_WAIT;
        let counted =
            if is_short { short_waits + 1 } else { short_waits.saturating_sub(SHORT_WAITS_TO_STAY_AWAKE / 4) };
        self.short_waits.set(counted.min(2 * SHORT_WAITS_TO_STAY_AWAKE));
        event
    }
}
