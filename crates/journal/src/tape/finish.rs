//! Puts a tape and its actions together at the end of a request.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use yao_types::{Action, ActionKind, ActionPlace, Error, ErrorKind, Limit, RecordedAnswer};

use super::format::{Ids, Tape, Times};
use super::reader::TapeReader;
use super::recorder::Recorder;
use crate::history::History;

impl Recorder {
    /// The tape and the actions of a run that had these ids and this history, with no keys in them. `request` gives
    /// what its client sent, and `end` is what it came to.
    pub fn finish(
        &self,
        ids: Ids,
        history: History,
        request: impl FnOnce() -> Value,
        end: Value,
        failure: Option<&Error>,
    ) -> (Tape, Vec<Action>) {
        let mut reader = std::mem::take(&mut *self.reader.lock());
        let waiting = reader.waiting();
        for (start, so_far) in std::mem::take(&mut *self.unfinished.lock()) {
            reader.answer(start, so_far().map_or(RecordedAnswer::Abandoned, RecordedAnswer::Ok), 0);
        }
        let TapeReader { mut effects, clock, .. } = reader;

        let is_on_tape =
            |kind| effects.iter().any(|it| matches!(&it.answer, RecordedAnswer::Error(error) if error.kind == kind));
        let stop = failure.filter(|error| comes_from_outside(error.kind) && !is_on_tape(error.kind)).cloned();
        let mut timeline = self.timeline.lock();
        timeline.open.extend(stop.as_ref().map(|_| String::new()));
        let times = Times { stop, ..timeline.finish(&waiting) };
        drop(timeline);

        let mut setting = std::mem::take(&mut *self.setting.lock());
        setting.variables = self.variables.for_tape(|| json!([request(), history, effects]).to_string());
        setting.kept.values_mut().for_each(|value| self.hide_keys(value));
        effects
            .iter_mut()
            .for_each(|effect| effect.answer = self.without_keys(&effect.answer, RecordedAnswer::Abandoned));
        let history = self.without_keys(&history, History::default());

        let actions = self.finished_actions(end, setting.is_redacted);
        let Self { version, began_ms, seed, .. } = *self;
        (Tape { version, ids, began_ms, seed, history, effects, clock, times, setting }, actions)
    }

    fn finished_actions(&self, end: Value, is_redacted: bool) -> Vec<Action> {
        let mut actions = self.actions.lock().take();
        actions.push(Action {
            place: ActionPlace::default(),
            kind: ActionKind::End,
            title: String::new(),
            details: end,
        });
        actions.retain(|_| self.is_complete());
        for Action { kind, title, details, .. } in &mut actions {
            let mut both = json!([std::mem::take(title), details.take()]);
            // Where the tape has an answer only redacted, a replay can do the same as the run only up to that.
            if *kind == ActionKind::Call || is_redacted {
                self.hide_keys_and_matches(&mut both)
            } else {
                self.hide_keys(&mut both)
            }
            if *kind == ActionKind::Call {
                self.variables.name_values(&mut both);
            }
            (*title, *details) = serde_json::from_value(both).unwrap_or_default();
        }
        actions
    }

    /// `otherwise` is for a key that is also one of the format's own words.
    fn without_keys<T: Serialize + DeserializeOwned>(&self, item: &T, otherwise: T) -> T {
        let mut value = json!(item);
        self.hide_keys(&mut value);
        serde_json::from_value(value).unwrap_or(otherwise)
    }
}

/// Whether such a failure follows from nothing that the run did or was told.
fn comes_from_outside(kind: ErrorKind) -> bool {
    use ErrorKind::*;
    matches!(kind, Cancelled | ApprovalExpired | Interrupted | Overloaded | Store)
        || matches!(kind, Limit(self::Limit::TimeoutMs | self::Limit::TotalMemoryMb))
}
