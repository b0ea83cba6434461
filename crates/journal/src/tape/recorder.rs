//! Stands between a recorded run and the world. A replay is recorded too, so that the two can be compared.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::coop::unconstrained;
use yao_redact::Keys;
use yao_types::{
    Action, ActionKind, ActionPlace, Activity, Body, Error, ErrorKind, Limit, RecordedAnswer, Result, now_ms,
};

use super::actions::ActionReader;
use super::format::{FIRST_COMPLETE_VERSION, Ids, Setting, Tape, Times, VERSION};
use super::key::EffectKey;
use super::playback::{Playback, ReplayMode};
use super::reader::TapeReader;
use super::schedule::Schedule;
use super::timeline::Timeline;
use super::variables::Variables;
use crate::cancellation::Cancellation;
use crate::history::History;
use crate::journal::{Attached, Journal};

/// Gives as much of an answer as has come, if any has.
pub(super) type AnswerSoFar = Box<dyn FnOnce() -> Option<Value> + Send>;

pub struct Recorder {
    pub(super) journal: Arc<Journal>,
    cancellation: Arc<Cancellation>,
    reader: Attached<TapeReader>,
    actions: Attached<ActionReader>,
    pub(super) playback: Option<Playback>,
    /// A run that replays an earlier version's tape, or goes on from one, makes a tape like it.
    version: u32,
    began_ms: i64,
    seed: u32,
    pub(super) timeline: Mutex<Timeline>,
    setting: Mutex<Setting>,
    variables: Variables,
    redacted_answers: AtomicU64,
    /// One for each path.
    generators: Mutex<HashMap<String, fastrand::Rng>>,
    /// By the number of the effect's first event.
    unfinished: Mutex<HashMap<u64, AnswerSoFar>>,
}

impl Recorder {
    /// `variable` gives today's value of one.
    pub fn new<'a>(
        journal: Arc<Journal>,
        cancellation: Arc<Cancellation>,
        keys: Arc<Keys>,
        variable: impl Fn(&str) -> Option<&'a str>,
        playback: Option<Playback>,
        earlier: Option<(&Tape, &[Action])>,
    ) -> Self {
        let source = playback.as_ref().map(|playback| &playback.tape).or(earlier.map(|(tape, _)| tape));
        let (version, began_ms, seed) = source.map_or_else(
            || (VERSION, now_ms(), fastrand::u32(..)),
            |tape| (tape.version.max(2), tape.began_ms, tape.seed),
        );
        let placeholders = playback.as_ref().filter(|playback| playback.mode != ReplayMode::Live).map(|playback| {
            playback.tape.setting.placeholders(|name| playback.mode == ReplayMode::Offline && variable(name).is_some())
        });
        let variables = Variables::new(keys, placeholders.unwrap_or_default());
        let (mut reader, mut actions) = (TapeReader::default(), ActionReader::default());
        let (mut times, mut setting) = (Times::default(), Setting::default());
        setting.is_redacted = source.is_some_and(Tape::is_redacted);
        if let Some((tape, done)) = earlier {
            Tape { effects: reader.effects, clock: reader.clock, times, setting, .. } = tape.clone();
            actions.actions = done.iter().filter(|action| action.kind != ActionKind::End).cloned().collect();
            // The run itself was dropped if it was handed over, but goes on here.
            times.dropped.remove("");
            for name in setting.variables.keys() {
                variable(name).inspect(|value| variables.note_read(name, value));
            }
        }
        Self {
            reader: journal.attach(reader),
            actions: journal.attach(actions),
            journal,
            cancellation,
            playback,
            version,
            began_ms,
            seed,
            timeline: Mutex::new(Timeline::after(times)),
            setting: Mutex::new(setting),
            variables,
            redacted_answers: AtomicU64::new(0),
            generators: Mutex::default(),
            unfinished: Mutex::default(),
        }
    }

    /// See [`Tape::is_complete`].
    pub fn is_complete(&self) -> bool {
        self.version >= FIRST_COMPLETE_VERSION
    }

    pub fn replay_mode(&self) -> Option<ReplayMode> {
        self.playback.as_ref().map(|playback| playback.mode)
    }

    /// Whether it is a replay that may not touch the world.
    pub fn is_offline(&self) -> bool {
        self.replay_mode().is_some_and(|mode| mode != ReplayMode::Live)
    }

    /// In a replay, when the original run began.
    pub fn began(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.began_ms).unwrap_or_default()
    }

    /// In a replay, the history that the original run had.
    pub fn played_history(&self) -> Option<&History> {
        self.playback.as_ref().map(|playback| &playback.tape.history)
    }

    /// What a replay's scripts have to be counted by.
    pub fn activity(&self) -> Option<&Arc<Activity>> {
        self.schedule().map(|schedule| &schedule.activity)
    }

    /// Does all the `work` of a request. In a replay its answers come in the recorded order, and then any recorded stop.
    pub async fn drive<T>(&self, work: impl Future<Output = T>) -> T {
        let Some((playback, schedule)) = self.playback.as_ref().zip(self.schedule()) else { return work.await };
        let stop = async {
            if let Some(error) = playback.tape.stop().filter(|_| self.is_offline()) {
                schedule.until_idle_at(playback.tape.times.last_us + 1).await;
                self.cancellation.fail(error.clone());
            }
            std::future::pending().await
        };
        // A task that tokio makes yield is woken only later, and would look idle until then.
        let work = unconstrained(schedule.activity.track(async {
            tokio::select! { biased; done = work => done, never = stop => never }
        }));
        tokio::select! { biased; done = work => done, never = schedule.release_in_order() => match never {} }
    }

    /// Puts a value on the tape, in place of any other of that name. It is there again after a pause.
    pub fn keep(&self, name: String, value: Value) {
        self.setting.lock().kept.insert(name, value);
    }

    pub fn kept(&self, name: &str) -> Option<Value> {
        self.setting.lock().kept.get(name).cloned()
    }

    /// In a replay, what the original run kept.
    pub fn played(&self, name: &str) -> Option<&Value> {
        self.playback.as_ref()?.tape.setting.kept.get(name)
    }

    /// Tells whoever asked for a replay what it could not do as the original run did.
    pub fn caution(&self, note: String) {
        if self.playback.is_some() {
            self.setting.lock().notes.insert(note);
        }
    }

    /// The variables for which a replay gives scripts [`yao_redact::HIDDEN_KEY`].
    pub fn placeholders(&self) -> &std::collections::BTreeSet<String> {
        &self.variables.placeholders
    }

    pub fn note_variable(&self, name: &str, value: &str) {
        self.variables.note_read(name, value);
    }

    pub fn hide_keys(&self, value: &mut Value) {
        self.variables.hide_keys(value);
    }

    /// The run has got more of an answer than the tape will have.
    pub fn note_redacted_answer(&self) {
        self.setting.lock().is_redacted = true;
        self.redacted_answers.fetch_add(1, Ordering::Relaxed);
    }

    pub fn redacted_answers(&self) -> u64 {
        self.redacted_answers.load(Ordering::Relaxed)
    }

    /// Empties the tape.
    pub fn forget_all(&self) {
        *self.reader.lock() = TapeReader::default();
        *self.actions.lock() = ActionReader::default();
        *self.setting.lock() = Setting::default();
        *self.timeline.lock() = Timeline::after(Times::default());
    }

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
            self.hide_keys(&mut both);
            if *kind == ActionKind::Call {
                self.variables.name_values(&mut both);
            }
            (*title, *details) = serde_json::from_value(both).unwrap_or_default();
        }
        let Self { version, began_ms, seed, .. } = *self;
        (Tape { version, ids, began_ms, seed, history, effects, clock, times, setting }, actions)
    }

    /// `adapt` is given the recorded answer, if there is one, and gives the one that a replay is to use.
    pub(super) async fn effect<T: Serialize + DeserializeOwned>(
        &self,
        place: ActionPlace,
        mut key: EffectKey,
        live: impl Future<Output = Result<T>>,
        so_far: Option<AnswerSoFar>,
        adapt: impl FnOnce(Option<T>) -> Option<T>,
    ) -> Result<T> {
        let (path, action, digest) = (place.path.clone(), key.take_action(), self.digest(&mut key));
        let playback = self.playback.as_ref().filter(|playback| playback.tape.version >= key.since);
        let played = playback.and_then(|playback| playback.answer(&path, &key.kind, &digest));
        if let Some(playback) = playback.filter(|playback| played.is_none() && playback.may_be_past_the_end(&path)) {
            playback.until_nothing_else_is_left().await;
        }
        if let Some((kind, title, details)) = action {
            self.act(Action { place, kind, title, details });
        }
        let (start, comes_in_parts) = (self.start(&path, &key, digest), so_far.is_some());
        self.unfinished.lock().extend(so_far.map(|so_far| (start, so_far)));

        let result = match playback.zip(played) {
            Some((playback, (RecordedAnswer::Ok(value), at_us))) => {
                if !comes_in_parts {
                    playback.until(at_us).await;
                }
                adapt(serde_json::from_value(value).ok()).map(Ok)
            }
            Some((playback, (RecordedAnswer::Error(error), at_us))) => {
                playback.until(at_us).await;
                Some(Err(error))
            }
            Some((playback, (RecordedAnswer::Abandoned, _))) => {
                playback.until_nothing_else_is_left().await;
                None
            }
            None if playback.is_some() && self.is_offline() => adapt(None).map(Ok),
            None => None,
        };
        let result = match result {
            Some(result) => result,
            None if playback.is_some() && self.is_offline() => {
                Err(self.end_replay(format!("{} was not recorded; --live lets it through", key.shown())))
            }
            None => live.await,
        };
        let answer = match &result {
            Ok(value) => RecordedAnswer::Ok(json!(value)),
            Err(error) => RecordedAnswer::Error(error.clone()),
        };
        self.journal.note(Body::EffectEnd { start, answer, at_us: self.stamp() });
        self.unfinished.lock().remove(&start);
        result
    }

    pub(super) fn end_replay(&self, message: String) -> Error {
        self.cancellation.fail(Error::new(ErrorKind::NotRecorded, message))
    }

    pub(super) fn fact<T: Serialize + DeserializeOwned>(
        &self,
        path: &str,
        mut key: EffectKey,
        fresh: impl FnOnce() -> T,
    ) -> T {
        let digest = self.digest(&mut key);
        let played = match self.playback.as_ref().and_then(|playback| playback.answer(path, &key.kind, &digest)) {
            Some((RecordedAnswer::Ok(value), _)) => serde_json::from_value(value).ok(),
            _ => None,
        };
        let value = played.unwrap_or_else(fresh);
        let start = self.start(path, &key, digest);
        self.journal.note(Body::EffectEnd { start, answer: RecordedAnswer::Ok(json!(value)), at_us: 0 });
        value
    }

    pub(super) fn act(&self, mut action: Action) {
        // Before long text becomes a digest, which must not depend on a key.
        self.hide_keys(&mut action.details);
        self.journal.note(Body::Acted(Box::new(action)));
    }

    pub(super) async fn moment(&self, name: String) {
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

    pub(super) async fn timer(&self, name: String, length: Duration, real: impl Future<Output = ()>) {
        let due_us = self.stamp().saturating_add(length.as_micros().try_into().unwrap_or(u64::MAX));
        self.timeline.lock().times.unfired.insert(name.clone(), due_us);
        let played = self.playback.as_ref().filter(|_| self.is_complete());
        match played.map(|playback| (playback, &playback.tape.times)) {
            Some((playback, times)) if times.moments.contains_key(&name) => playback.until(times.moments[&name]).await,
            Some((playback, times)) if self.is_offline() => match times.unfired.get(&name) {
                Some(recorded_us) => playback.until(*recorded_us).await,
                None if playback.may_be_past_the_end(&name) => playback.until_nothing_else_is_left().await,
                None => playback.until(due_us).await,
            },
            _ => real.await,
        }
        let at_us = self.stamp();
        let times = &mut self.timeline.lock().times;
        times.unfired.remove(&name);
        times.moments.insert(name, at_us);
    }

    pub(super) fn stamp(&self) -> u64 {
        let played = self.schedule().map(Schedule::now_us);
        self.timeline.lock().stamp(played)
    }

    pub(super) fn clock(&self, path: &str) -> i64 {
        let time_ms = self.playback.as_ref().map_or_else(now_ms, |playback| playback.clock(path));
        self.journal.note(Body::ClockRead { path: path.into(), time_ms });
        time_ms
    }

    pub(super) fn random(&self, path: &str) -> f64 {
        let seed = || path.bytes().fold(u64::from(self.seed), |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        self.generators.lock().entry(path.to_owned()).or_insert_with(|| fastrand::Rng::with_seed(seed())).f64()
    }

    fn schedule(&self) -> Option<&Schedule> {
        self.playback.as_ref()?.schedule.as_ref()
    }

    /// It is the same after a key has been replaced by another.
    fn digest(&self, key: &mut EffectKey) -> String {
        key.arguments.iter_mut().filter(|_| self.is_complete()).for_each(|arguments| self.hide_keys(arguments));
        key.digest()
    }

    fn start(&self, path: &str, key: &EffectKey, digest: String) -> u64 {
        self.stamp();
        self.journal.note(Body::EffectStart { path: path.into(), kind: key.kind.clone(), digest })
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
    matches!(kind, Cancelled | Limit(self::Limit::TimeoutMs) | ApprovalExpired | Interrupted | Overloaded | Store)
}
