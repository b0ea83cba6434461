//! Makes the tape of one request. A replay is recorded too, so that the two can be compared.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use serde_json::Value;
use yao_redact::{Keys, Redactor};
use yao_types::{Action, ActionKind, Activity, Body, Error, ErrorKind, now_ms};

use super::actions::ActionReader;
use super::format::{FIRST_COMPLETE_VERSION, Setting, Tape, Times, VERSION};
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
    pub(super) cancellation: Arc<Cancellation>,
    pub(super) reader: Attached<TapeReader>,
    pub(super) actions: Attached<ActionReader>,
    pub(super) playback: Option<Playback>,
    /// A run that replays an earlier version's tape, or goes on from one, makes a tape like it.
    pub(super) version: u32,
    pub(super) began_ms: i64,
    pub(super) seed: u32,
    pub(super) timeline: Mutex<Timeline>,
    pub(super) setting: Mutex<Setting>,
    pub(super) variables: Variables,
    /// For tools, of every assistant that has taken part.
    pub(super) rules: Mutex<Redactor>,
    redacted_answers: AtomicU64,
    /// One for each path.
    generators: Mutex<HashMap<String, fastrand::Rng>>,
    /// By the number of the effect's first event.
    pub(super) unfinished: Mutex<HashMap<u64, AnswerSoFar>>,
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
        let other_variables = playback.as_ref().map(|playback| playback.tape.setting.other_variables(&variable));
        let (mut reader, mut actions) = (TapeReader::default(), ActionReader::default());
        let (mut times, mut setting) = (Times::default(), Setting::default());
        setting.notes = other_variables.unwrap_or_default();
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
            rules: Mutex::default(),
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
    pub fn placeholders(&self) -> &BTreeSet<String> {
        &self.variables.placeholders
    }

    pub fn note_process(&self, name: &str) {
        self.setting.lock().processes.insert(name.to_owned());
    }

    pub fn note_variable(&self, name: &str, value: &str) {
        self.variables.note_read(name, value);
    }

    pub fn hide_keys(&self, value: &mut Value) {
        if self.is_complete() {
            self.variables.hide_keys(value)
        } else {
            self.variables.keys.hide_as_first_release(value)
        }
    }

    pub fn add_rules(&self, for_tools: &Redactor) {
        let mut rules = self.rules.lock();
        *rules = rules.and(for_tools);
    }

    /// For the details of a call, which are what a tool's arguments or result may be.
    pub fn hide_keys_and_matches(&self, value: &mut Value) {
        self.hide_keys(value);
        let rules = self.rules.lock().clone();
        rules.escaped_value(value);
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

    pub(super) fn end_replay(&self, message: String) -> Error {
        self.cancellation.fail(Error::new(ErrorKind::NotRecorded, message))
    }

    pub(super) fn act(&self, mut action: Action) {
        // Before long text becomes a digest, which must not depend on a key.
        match action.kind {
            ActionKind::Call => self.hide_keys_and_matches(&mut action.details),
            _ => self.hide_keys(&mut action.details),
        }
        self.journal.note(Body::Acted(Box::new(action)));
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

    pub(super) fn schedule(&self) -> Option<&Schedule> {
        self.playback.as_ref()?.schedule.as_ref()
    }
}
