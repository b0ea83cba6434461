//! A tape while it is replayed. Each answer is given once.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use yao_types::RecordedAnswer;

use super::format::{ClockReadings, Effect, Tape};
use super::key::MODEL;
use super::schedule::Schedule;

/// How long the replay of a tape with no times waits to be cancelled, at a call that the original run abandoned.
const ABANDONED_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplayMode {
    /// What the tape lacks ends the run.
    Offline,
    /// It is really done.
    Live,
    /// Offline, and scripts get the placeholder for every key. The hooks must be those of the recording, since a call
    /// whose arguments come from a key is known only by its place.
    WithoutKeys,
}

pub struct Playback {
    pub(super) mode: ReplayMode,
    /// Without its effects and its clock.
    pub(super) tape: Tape,
    /// `None` for a tape with no times.
    pub(super) schedule: Option<Schedule>,
    since: Instant,
    unplayed: Mutex<Unplayed>,
}

/// A kind, a digest and a path. `None` stands for any.
type Question = (String, Option<String>, Option<String>);

struct Unplayed {
    /// Each with its time.
    answers: Vec<Option<(RecordedAnswer, u64)>>,
    /// The places in `answers` that fit each question, in order.
    places: HashMap<Question, VecDeque<usize>>,
    clock: ClockReadings,
    /// The latest time that each path has read.
    latest: HashMap<String, i64>,
}

impl Playback {
    pub fn new(mut tape: Tape, mode: ReplayMode) -> Self {
        let clock = std::mem::take(&mut tape.clock);
        let mut unplayed = Unplayed { answers: Vec::new(), places: HashMap::new(), clock, latest: HashMap::new() };
        let matches_by_place = mode == ReplayMode::WithoutKeys || tape.is_redacted();
        for (at, Effect { path, kind, digest, answer, at_us }) in
            std::mem::take(&mut tape.effects).into_iter().enumerate()
        {
            let questions = [
                Some((Some(digest.clone()), Some(path.clone()))),
                Some((Some(digest), None)),
                (matches_by_place || kind == MODEL).then_some((None, Some(path))),
            ];
            for (digest, path) in questions.into_iter().flatten() {
                unplayed.places.entry((kind.clone(), digest, path)).or_default().push_back(at);
            }
            unplayed.answers.push(Some((answer, at_us)));
        }
        let schedule = tape.is_complete().then(Schedule::default);
        Self { mode, tape, schedule, since: Instant::now(), unplayed: Mutex::new(unplayed) }
    }

    /// The answer from the same path, so that equal calls that run side by side each get their own. Failing that,
    /// one from any path, as an edit may have moved the call. Arguments that `are_redacted` cannot have the recorded digest.
    pub(super) fn answer(
        &self,
        path: &str,
        kind: &str,
        digest: &str,
        are_redacted: bool,
    ) -> Option<(RecordedAnswer, u64)> {
        let by_place =
            (are_redacted || kind == MODEL || self.mode == ReplayMode::WithoutKeys).then_some((None, Some(path)));
        let Unplayed { answers, places, .. } = &mut *self.unplayed.lock();
        [(Some(digest), Some(path)), (Some(digest), None)].into_iter().chain(by_place).find_map(|(digest, path)| {
            let places = places.get_mut(&(kind.to_owned(), digest.map(String::from), path.map(String::from)))?;
            std::iter::from_fn(|| places.pop_front()).find_map(|at| answers[at].take())
        })
    }

    pub(super) async fn until(&self, at_us: u64) {
        if let Some(schedule) = &self.schedule {
            schedule.until(at_us).await;
        }
    }

    /// For what the original run did not wait for. It ends only if this run has nothing else left to wait for.
    pub(super) async fn until_nothing_else_is_left(&self) {
        match &self.schedule {
            Some(schedule) => schedule.until_idle_at(self.tape.times.last_us + 2, None).await,
            None => tokio::time::sleep(ABANDONED_WAIT).await,
        }
    }

    /// Whether the original run may have been dropped just before it came to what the tape lacks at `path`.
    pub(super) fn may_be_past_the_end(&self, path: &str) -> bool {
        self.tape.was_dropped_while_busy("") || self.tape.is_inside_busy_work(path)
    }

    /// Past the recorded readings, the clock runs on from the recording's time, and never goes back.
    pub(super) fn clock(&self, path: &str) -> i64 {
        let Unplayed { clock, latest, .. } = &mut *self.unplayed.lock();
        let latest = latest.entry(path.to_owned()).or_default();
        let skipped = Duration::from_micros(self.schedule.as_ref().map_or(0, Schedule::now_us));
        let running_on = self.tape.began_ms + (skipped + self.since.elapsed()).as_millis() as i64;
        *latest = clock.get_mut(path).and_then(next_reading).unwrap_or(running_on.max(*latest));
        *latest
    }
}

fn next_reading(readings: &mut VecDeque<(i64, u64)>) -> Option<i64> {
    let (time, count) = readings.pop_front()?;
    if count > 1 {
        readings.push_front((time, count - 1));
    }
    Some(time)
}
