//! Collects a tape's effects and clock readings.

use std::collections::HashMap;

use yao_types::{Body, Reader, RecordedAnswer, RunEvent};

use super::format::{ClockReadings, Effect};

/// Distinct clock readings that are kept for one hook call: one in each millisecond of 100 s.
const READINGS_KEPT: usize = 100_000;

#[derive(Default)]
pub struct TapeReader {
    pub effects: Vec<Effect>,
    pub clock: ClockReadings,
    /// The place in `effects` of each that has no answer yet, by the number of its first event.
    unanswered: HashMap<u64, usize>,
}

impl Reader for TapeReader {
    fn read(&mut self, event: &RunEvent<'_>) {
        match &event.body {
            Body::EffectStart { path, kind, digest } => {
                self.unanswered.insert(event.seq, self.effects.len());
                let (path, kind, digest) = (path.clone(), kind.clone(), digest.clone());
                self.effects.push(Effect { path, kind, digest, answer: RecordedAnswer::Abandoned, at_us: 0 });
            }
            Body::EffectEnd { start, answer, at_us } => self.answer(*start, answer.clone(), *at_us),
            Body::ClockRead { path, time_ms } => self.add_reading(path, *time_ms),
            _ => {}
        }
    }
}

impl TapeReader {
    /// The paths of the effects that have no answer yet.
    pub fn waiting(&self) -> Vec<String> {
        self.unanswered.values().filter_map(|at| Some(self.effects.get(*at)?.path.clone())).collect()
    }

    pub fn answer(&mut self, start: u64, answer: RecordedAnswer, at_us: u64) {
        if let Some(effect) = self.unanswered.remove(&start).and_then(|at| self.effects.get_mut(at)) {
            (effect.answer, effect.at_us) = (answer, at_us);
        }
    }

    fn add_reading(&mut self, path: &str, time_ms: i64) {
        let readings = self.clock.entry(path.to_owned()).or_default();
        let has_room = readings.len() < READINGS_KEPT;
        match readings.back_mut() {
            Some((last, count)) if *last == time_ms => *count += 1,
            _ if has_room => readings.push_back((time_ms, 1)),
            _ => {}
        }
    }
}
