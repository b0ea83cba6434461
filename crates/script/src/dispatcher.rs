//! Tells the scheduler what has happened, and carries out its orders.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use yao_types::Error;

use crate::event_loop;
use crate::handle::SessionId;
use crate::reporter::Reporter;
use crate::scheduler::{Order, Scheduler};
use crate::worker::{Event, Worker};

pub struct Dispatcher {
    pub scheduler: Mutex<Scheduler>,
    tokio: Handle,
}

impl Dispatcher {
    pub fn new(isolates: usize) -> Self {
        Self { scheduler: Mutex::new(Scheduler::new(isolates)), tokio: Handle::current() }
    }

    /// Makes one change to the schedule, then does what follows from it. Threads are woken outside the lock.
    pub fn schedule<T>(self: &Arc<Self>, change: impl FnOnce(&mut Scheduler) -> T) -> T {
        let (result, orders) = {
            let mut scheduler = self.scheduler.lock();
            (change(&mut scheduler), scheduler.dispatch())
        };
        for order in orders {
            match order {
                Order::Spawn(worker, events) => event_loop::spawn(self.clone(), self.tokio.clone(), worker, events),
                Order::Start(worker, session) => worker.send(Event::Start(session)),
                Order::Fail(session, error) => session.end(Err(error)),
                Order::Close(worker) => worker.send(Event::Close),
            }
        }
        result
    }
}

impl Reporter for Arc<Dispatcher> {
    fn ready(&self, worker: &Worker) {
        self.schedule(|scheduler| scheduler.ready(worker));
    }

    fn blocked(&self, worker: &Worker) {
        self.schedule(|scheduler| scheduler.set_blocked(worker));
    }

    fn suspended(&self, worker: &Worker) {
        self.schedule(|scheduler| scheduler.set_slow(worker, false));
    }

    fn recovering(&self, worker: &Worker) -> bool {
        self.schedule(|scheduler| {
            scheduler.note_long_slice(worker);
            scheduler.is_in_pool(worker)
        })
    }

    fn released(&self, worker: &Worker, session: SessionId, cpu_used: Option<Duration>) {
        self.schedule(|scheduler| {
            if let Some(cpu) = cpu_used {
                scheduler.note_cost(cpu);
            }
            scheduler.set_slow(worker, false);
            scheduler.release(worker, session);
        });
    }

    fn retired(&self, worker: &Worker, error: &Error) {
        self.schedule(|scheduler| scheduler.retire(worker, error));
    }
}
