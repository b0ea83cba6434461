//! A tape while it is replayed. Each answer is given once.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use parking_lot::Mutex;
use yao_types::RecordedAnswer;

use super::format::{ClockReadings, Effect, Tape};
use super::key::{EffectKey, MODEL};
use crate::history::History;

pub struct Playback {
    /// Whether what the tape lacks is really done.
    pub(super) live: bool,
    pub(super) version: u32,
    pub(super) began_ms: i64,
    pub(super) seed: u32,
    pub(super) history: History,
    since: Instant,
    unplayed: Mutex<Unplayed>,
}

/// A kind, a digest, and a path or else any path.
type Question = (String, String, Option<String>);

struct Unplayed {
    answers: Vec<Option<RecordedAnswer>>,
    /// The places in `answers` that fit each question, in order.
    places: HashMap<Question, VecDeque<usize>>,
    clock: ClockReadings,
    /// The latest time that each path has read.
    latest: HashMap<String, i64>,
}

impl Playback {
    pub fn new(tape: Tape, live: bool) -> Self {
        let Tape { version, began_ms, seed, history, effects, clock, .. } = tape;
        let mut unplayed = Unplayed { answers: Vec::new(), places: HashMap::new(), clock, latest: HashMap::new() };
        for (at, Effect { path, kind, digest, answer }) in effects.into_iter().enumerate() {
            if kind != MODEL {
                unplayed.places.entry((kind.clone(), digest.clone(), None)).or_default().push_back(at);
            }
            unplayed.places.entry((kind, digest, Some(path))).or_default().push_back(at);
            unplayed.answers.push(Some(answer));
        }
        Self { live, version, began_ms, seed, history, since: Instant::now(), unplayed: Mutex::new(unplayed) }
    }

    /// The answer from the same path, so that equal calls that run side by side each get their own. Failing that,
    /// one from any path, as an edit may have moved the call.
    pub(super) fn answer(&self, path: &str, key: &EffectKey) -> Option<RecordedAnswer> {
        let Unplayed { answers, places, .. } = &mut *self.unplayed.lock();
        [Some(path.to_owned()), None].into_iter().find_map(|path| {
            let places = places.get_mut(&(key.kind.clone(), key.digest.clone(), path))?;
            std::iter::from_fn(|| places.pop_front()).find_map(|at| answers[at].take())
        })
    }

    /// Past the recorded readings, the clock runs on from the recording's time, and never goes back.
    pub(super) fn clock(&self, path: &str) -> i64 {
        let Unplayed { clock, latest, .. } = &mut *self.unplayed.lock();
        let latest = latest.entry(path.to_owned()).or_default();
        let running_on = self.began_ms + self.since.elapsed().as_millis() as i64;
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
