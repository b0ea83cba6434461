//! Gives a replay its answers and timers in the recorded order, with none of the recorded waiting.
//!
//! Everything that the run waits for is held here. Whenever the run has nothing left to compute, the one that came first in
//! the recording is let go. So a race has its recorded winner, however fast each side now is.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};
use tokio::time::Instant;
use yao_types::Activity;

/// A run is never idle while a script of its own loops, or queues for an isolate that another holds. So an answer is
/// also let go when it is this much later than it was in the recording.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Schedule {
    pub activity: Arc<Activity>,
    state: Mutex<State>,
    has_news: Notify,
}

#[derive(Default)]
struct State {
    now_us: u64,
    numbers_given: u64,
    /// By their times, and then in the order of their arrival.
    held: BTreeMap<(u64, u64), Held>,
    deadline: Option<(u64, oneshot::Sender<()>)>,
}

struct Held {
    release: oneshot::Sender<()>,
    overdue: Option<Instant>,
}

impl Schedule {
    /// On the recording's time.
    pub fn now_us(&self) -> u64 {
        self.state.lock().now_us
    }

    pub async fn until(&self, at_us: u64) {
        let wait = Duration::from_micros(at_us.saturating_sub(self.now_us()));
        self.hold(at_us, Instant::now().checked_add(wait + PATIENCE)).await;
    }

    /// For what is to happen only if the run is idle, or else has had `longest` to become so.
    pub async fn until_idle_at(&self, at_us: u64, longest: Option<Duration>) {
        self.hold(at_us, longest.and_then(|longest| Instant::now().checked_add(longest + PATIENCE))).await;
    }

    /// Ends only if the run would otherwise go on to something later.
    pub async fn until_passed(&self, at_us: u64) {
        let (release, released) = oneshot::channel();
        self.state.lock().deadline = Some((at_us, release));
        released.await.ok();
    }

    pub async fn release_in_order(&self) -> Infallible {
        loop {
            let Some(overdue) = self.first_overdue() else {
                self.has_news.notified().await;
                continue;
            };
            tokio::select! {
                biased;
                () = self.activity.idle() => self.release_first(),
                () = self.has_news.notified() => {}
                () = tokio::time::sleep_until(overdue.unwrap_or_else(Instant::now)), if overdue.is_some() => self.release_first(),
            }
        }
    }

    async fn hold(&self, at_us: u64, overdue: Option<Instant>) {
        let (release, released) = oneshot::channel();
        {
            let mut state = self.state.lock();
            state.numbers_given += 1;
            let number = state.numbers_given;
            state.held.insert((at_us, number), Held { release, overdue });
        }
        self.has_news.notify_one();
        released.await.ok();
    }

    /// `None` if nothing is held.
    fn first_overdue(&self) -> Option<Option<Instant>> {
        let mut state = self.state.lock();
        while let Some(first) = state.held.first_entry() {
            if !first.get().release.is_closed() {
                return Some(first.get().overdue);
            }
            first.remove();
        }
        None
    }

    fn release_first(&self) {
        let mut state = self.state.lock();
        let Some((&(at_us, _), first)) = state.held.first_key_value() else { return };
        let is_wanted = !first.release.is_closed();
        let release = match state.deadline.take_if(|(deadline_us, _)| is_wanted && *deadline_us < at_us) {
            Some((_, release)) => Some(release),
            None => {
                state.now_us = state.now_us.max(if is_wanted { at_us } else { 0 });
                state.held.pop_first().map(|(_, held)| held.release)
            }
        };
        drop(state);
        release.map(|release| release.send(()));
    }
}
