//! Stands between a recorded run and the world. A replay is recorded too, so that the two can be compared.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use yao_types::{Body, Error, ErrorKind, RecordedAnswer, Result, now_ms};

use super::format::{Ids, Tape, VERSION};
use super::key::EffectKey;
use super::playback::Playback;
use super::reader::TapeReader;
use crate::cancellation::Cancellation;
use crate::history::History;
use crate::journal::{Attached, Journal};

/// How long a replay waits to be cancelled at a call that the original run abandoned, as the loser of a race.
const ABANDONED_WAIT: Duration = Duration::from_secs(2);

/// Gives as much of an answer as has come, if any has.
pub(super) type AnswerSoFar = Box<dyn FnOnce() -> Option<Value> + Send>;

pub struct Recorder {
    journal: Arc<Journal>,
    cancellation: Arc<Cancellation>,
    reader: Attached<TapeReader>,
    playback: Option<Playback>,
    began_ms: i64,
    seed: u32,
    /// One for each path.
    generators: Mutex<HashMap<String, fastrand::Rng>>,
    /// By the number of the effect's first event.
    unfinished: Mutex<HashMap<u64, AnswerSoFar>>,
}

impl Recorder {
    pub fn new(journal: Arc<Journal>, cancellation: Arc<Cancellation>, playback: Option<Playback>) -> Self {
        let (began_ms, seed) =
            playback.as_ref().map_or_else(|| (now_ms(), fastrand::u32(..)), |played| (played.began_ms, played.seed));
        let reader = journal.attach(TapeReader::default());
        let (generators, unfinished) = Default::default();
        Self { journal, cancellation, reader, playback, began_ms, seed, generators, unfinished }
    }

    /// For a run that goes on from a checkpoint. `earlier` is its tape so far.
    #[must_use]
    pub fn after(self, earlier: Option<&Tape>) -> Self {
        let Some(Tape { effects, clock, began_ms, seed, .. }) = earlier.cloned() else { return self };
        let mut reader = self.reader.lock();
        (reader.effects, reader.clock) = (effects, clock);
        drop(reader);
        Self { began_ms, seed, ..self }
    }

    /// Whether it is a replay that may not touch the world.
    pub fn is_offline(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| !playback.live)
    }

    /// In a replay, when the original run began.
    pub fn began(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.began_ms).unwrap_or_default()
    }

    /// In a replay, the history that the original run had.
    pub fn played_history(&self) -> Option<&History> {
        self.playback.as_ref().map(|playback| &playback.history)
    }

    /// Empties the tape.
    pub fn forget_all(&self) {
        *self.reader.lock() = TapeReader::default();
    }

    /// The tape of a run that had these ids and this history.
    pub fn finish(&self, ids: Ids, history: History) -> Tape {
        let mut reader = std::mem::take(&mut *self.reader.lock());
        for (start, so_far) in std::mem::take(&mut *self.unfinished.lock()) {
            reader.answer(start, so_far().map_or(RecordedAnswer::Abandoned, RecordedAnswer::Ok));
        }
        let TapeReader { effects, clock, .. } = reader;
        Tape { version: VERSION, ids, began_ms: self.began_ms, seed: self.seed, history, effects, clock }
    }

    pub(super) async fn effect<T: Serialize + DeserializeOwned>(
        &self,
        path: &str,
        key: EffectKey,
        live: impl Future<Output = Result<T>>,
        so_far: Option<AnswerSoFar>,
    ) -> Result<T> {
        let start = self.start(path, &key);
        self.unfinished.lock().extend(so_far.map(|so_far| (start, so_far)));
        let missing =
            || Error::new(ErrorKind::NotRecorded, format!("{} was not recorded; --live lets it through", key.shown));
        let playback = self.playback.as_ref().filter(|playback| playback.version >= key.since);
        let is_offline = playback.is_some_and(|playback| !playback.live);
        let result = match playback.and_then(|playback| playback.answer(path, &key)) {
            Some(RecordedAnswer::Ok(value)) => serde_json::from_value(value).map_err(|_| missing()),
            Some(RecordedAnswer::Error(error)) => Err(error),
            Some(RecordedAnswer::Abandoned) => {
                tokio::time::sleep(ABANDONED_WAIT).await;
                if is_offline { Err(missing()) } else { live.await }
            }
            None if is_offline => Err(missing()),
            None => live.await,
        };
        let answer = match &result {
            Ok(value) => RecordedAnswer::Ok(json!(value)),
            Err(error) => RecordedAnswer::Error(error.clone()),
        };
        self.journal.note(Body::EffectEnd { start, answer });
        self.unfinished.lock().remove(&start);
        result.map_err(|error| if error.kind == ErrorKind::NotRecorded { self.cancellation.fail(error) } else { error })
    }

    pub(super) fn fact<T: Serialize + DeserializeOwned>(
        &self,
        path: &str,
        key: &EffectKey,
        fresh: impl FnOnce() -> T,
    ) -> T {
        let played = match self.playback.as_ref().and_then(|playback| playback.answer(path, key)) {
            Some(RecordedAnswer::Ok(value)) => serde_json::from_value(value).ok(),
            _ => None,
        };
        let value = played.unwrap_or_else(fresh);
        let start = self.start(path, key);
        self.journal.note(Body::EffectEnd { start, answer: RecordedAnswer::Ok(json!(value)) });
        value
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

    fn start(&self, path: &str, key: &EffectKey) -> u64 {
        self.journal.note(Body::EffectStart { path: path.into(), kind: key.kind.clone(), digest: key.digest.clone() })
    }
}
