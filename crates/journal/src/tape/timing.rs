//! Keeps a replay to the order of the recorded run: its timers, its races, and the work that it dropped.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::task::coop::unconstrained;
use yao_types::{Error, ErrorKind, Limit, Result, now_ms};

use super::format::{Dropped, Rest};
use super::path::CallPath;
use super::recorder::Recorder;
use super::schedule::Schedule;

const TIMEOUT: &str = "limits.timeout_ms";

impl CallPath {
    /// Unix time in milliseconds, for what expires within a request. In a replay it includes the waits that were left out.
    pub fn now_ms(&self) -> i64 {
        let skipped_us = self.recorder().and_then(|recorder| recorder.schedule()).map_or(0, Schedule::now_us);
        now_ms() + (skipped_us / 1000) as i64
    }

    /// The tape's time.
    pub fn stamp(&self) -> u64 {
        self.0.as_ref().map_or(0, |at| at.recorder.stamp())
    }

    /// In a replay, waits for the turn of what happened at that time.
    pub async fn until(&self, at_us: u64) {
        if let Some(at) = self.0.as_ref()
            && let Some(playback) = &at.recorder.playback
        {
            playback.until(at_us).await;
            at.recorder.stamp();
        }
    }

    /// In a replay, for what the original run waited for in vain. It ends only if this run is not dropped as that was.
    pub async fn until_nothing_else_is_left(&self) {
        if let Some(at) = self.0.as_ref()
            && let Some(playback) = &at.recorder.playback
        {
            // The replay's own tape has to show that something was waited for.
            at.recorder.timeline.lock().times.unfired.insert(at.name("(wait)"), 0);
            playback.until_nothing_else_is_left().await;
        }
    }

    /// In a replay, ends an answer that came in parts as it ended then.
    pub async fn replay_rest(&self, rest: Rest, of_what: &str) -> Result<()> {
        match (rest, &self.0) {
            (Rest::Failed(error), _) => Err(error),
            (Rest::Left {}, Some(at)) => {
                self.until_nothing_else_is_left().await;
                let message =
                    format!("the rest of {of_what} was not recorded, since the original run did not wait for it");
                Err(at.recorder.end_replay(message))
            }
            _ => Ok(()),
        }
    }

    /// A point that work which goes on side by side passes in the recorded order. `label` is as for [`CallPath::child`].
    pub async fn in_turn(&self, label: &str) {
        if let Some(at) = self.0.as_ref().filter(|at| at.recorder.is_complete()) {
            Box::pin(at.recorder.moment(at.name(label))).await;
        }
    }

    pub fn sleep(&self, length: Duration) -> impl Future<Output = ()> + use<> {
        self.timer(length, async move { tokio::time::sleep(length).await })
    }

    /// Waits for `real`, which takes about `length`. A replay only waits for the timer's turn.
    pub fn timer<F: Future<Output = ()>>(&self, length: Duration, real: F) -> impl Future<Output = ()> + use<F> {
        // It is set now, since futures start in any order.
        let set = self
            .0
            .as_ref()
            .map(|at| Timer::set(&at.recorder, at.name(&format!("({} ms)", length.as_millis())), length));
        async move {
            match set {
                Some(timer) => Box::pin(timer.fire(real)).await,
                None => real.await,
            }
        }
    }

    /// Unless [`CallPath::end_work`] follows, the tape says that the work here was dropped.
    pub fn begin_work(&self) {
        if let Some(recorder) = self.recorder() {
            recorder.timeline.lock().open.insert(self.as_str().to_owned());
        }
    }

    pub fn end_work(&self) {
        if let Some(recorder) = self.recorder() {
            recorder.timeline.lock().open.remove(self.as_str());
        }
    }

    /// For work that a limit has ended, at a place that is not the same from one run to the next.
    pub fn drop_work(&self) {
        if let Some(recorder) = self.recorder() {
            recorder.timeline.lock().times.dropped.insert(self.as_str().to_owned(), Dropped::Busy);
        }
    }

    /// For the end of work that the original run may have dropped as it computed. A replay cannot stop at the same
    /// place, and so stops here.
    pub async fn stay_if_dropped(&self) {
        let playback = self.recorder().and_then(|recorder| recorder.playback.as_ref());
        if let Some(playback) = playback.filter(|playback| playback.tape.was_dropped_while_busy(self.as_str())) {
            Box::pin(playback.until_nothing_else_is_left()).await;
        }
    }
}

impl Recorder {
    pub fn note_timeout(&self, timeout_ms: u64) {
        self.keep(TIMEOUT.into(), timeout_ms.into());
    }

    /// Does all the `work` of a request. In a replay its answers come in the recorded order, and then any recorded stop.
    /// `timed_out` gives the error for `timeout_ms`, which counts on the recording's time.
    pub async fn drive<T>(&self, timeout_ms: u64, timed_out: impl Fn() -> Error, work: impl Future<Output = T>) -> T {
        let Some((playback, schedule)) = self.playback.as_ref().zip(self.schedule()) else { return work.await };
        let times = &playback.tape.times;
        let recorded_ms = self.played(TIMEOUT).and_then(Value::as_u64).unwrap_or(timeout_ms);
        let still_holds = |stop: &&Error| stop.kind != ErrorKind::Limit(Limit::TimeoutMs) || timeout_ms <= recorded_ms;
        // The recording's time includes waits for a person, which the limit does not count.
        let due_us = timeout_ms.saturating_mul(1000).max(if timeout_ms < recorded_ms { 0 } else { times.last_us + 4 });
        let stop = async {
            if self.is_offline() {
                self.cancellation.fail(match playback.tape.stop().filter(still_holds) {
                    Some(stop) if times.last_us < due_us => {
                        // A script that was stopped as it computed may never come to an end.
                        schedule.until_idle_at(times.last_us + 1, times.busy_until_us.map(Duration::from_micros)).await;
                        stop.clone()
                    }
                    _ => {
                        schedule.until_passed(due_us).await;
                        timed_out()
                    }
                });
            }
            std::future::pending().await
        };
        // A task that tokio makes yield is woken only later, and would look idle until then.
        let work = unconstrained(schedule.activity.track(async {
            tokio::select! { biased; done = work => done, never = stop => never }
        }));
        tokio::select! { biased; done = work => done, never = schedule.release_in_order() => match never {} }
    }

    async fn moment(&self, name: String) {
        if let Some(playback) = &self.playback {
            match playback.tape.times.moments.get(&name) {
                Some(at_us) => playback.until(*at_us).await,
                None if playback.may_be_past_the_end(&name) => playback.until_nothing_else_is_left().await,
                None => {}
            }
        }
        let at_us = self.stamp();
        self.timeline.lock().times.moments.insert(name, at_us);
    }
}

struct Timer {
    recorder: Arc<Recorder>,
    name: String,
    due_us: u64,
}

impl Timer {
    fn set(recorder: &Arc<Recorder>, name: String, length: Duration) -> Self {
        let due_us = recorder.stamp().saturating_add(length.as_micros().try_into().unwrap_or(u64::MAX));
        recorder.timeline.lock().times.unfired.insert(name.clone(), due_us);
        Self { recorder: recorder.clone(), name, due_us }
    }

    async fn fire(self, real: impl Future<Output = ()>) {
        let Self { recorder, name, due_us } = &self;
        let played = recorder.playback.as_ref().filter(|_| recorder.is_complete());
        match played.map(|playback| (playback, &playback.tape.times)) {
            Some((playback, times)) if times.moments.contains_key(name) => playback.until(times.moments[name]).await,
            Some((playback, times)) if recorder.is_offline() => match times.unfired.get(name) {
                Some(recorded_us) => playback.until(*recorded_us).await,
                None if playback.may_be_past_the_end(name) => playback.until_nothing_else_is_left().await,
                None => playback.until(*due_us).await,
            },
            _ => real.await,
        }
        let at_us = recorder.stamp();
        let times = &mut recorder.timeline.lock().times;
        times.unfired.remove(name);
        times.moments.insert(name.clone(), at_us);
    }
}

impl Drop for Timer {
    /// One that has not fired was not yet due, even if it was held back for longer than its length.
    fn drop(&mut self) {
        let times = &mut self.recorder.timeline.lock().times;
        if let Some(due_us) = times.unfired.get_mut(&self.name) {
            // After a stop, and after what was waited for in vain.
            *due_us = (*due_us).max(times.last_us + 3);
        }
    }
}
