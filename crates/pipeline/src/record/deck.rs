//! Records the world's answers on a tape, and plays them back.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use yao_types::answer::Answer;
use yao_types::{Error, ErrorKind, Result, now_ms};

use crate::history::History;
use crate::request::Request;
use crate::run::Run;

/// Distinct clock readings that are kept for one hook call.
const READINGS_KEPT: usize = 1_000;

/// How long a replay waits to be cancelled at a call that the original run abandoned, as the loser of a race.
const ABANDONED_WAIT: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tape {
    pub(crate) ids: Ids,
    began_ms: i64,
    /// Of `Math.random`.
    seed: u32,
    history: History,
    /// The answers to each question, in order.
    answers: BTreeMap<String, VecDeque<Take>>,
    /// For each position, the times that it read and how often it read each.
    clock: BTreeMap<String, VecDeque<(i64, u64)>>,
}

/// As scripts see them. A replay shows them the original run's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Ids {
    pub request: String,
    pub trace: String,
    pub chat: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Take {
    Ok(Value),
    Error(Error),
    Abandoned,
}

/// What makes two calls the same.
pub struct Key {
    id: String,
    /// For the message when the tape has no answer.
    shown: String,
}

impl Key {
    /// A model call matches by its position, so that a changed prompt still replays.
    pub fn position(path: &str) -> Self {
        Self { id: path.to_owned(), shown: format!("a model call at {path}") }
    }

    /// Anything else matches by its arguments. Only their digest is kept, as they may hold keys.
    pub fn arguments(name: &str, mut arguments: Value) -> Self {
        arguments.sort_all_objects();
        let text = arguments.to_string();
        let digest: String = Sha256::digest(&text).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        Self {
            id: format!("{name} {digest}"),
            shown: format!("{name} with {}", &text[..text.floor_char_boundary(300)]),
        }
    }

    /// For arguments that should not be shown either.
    #[must_use]
    pub fn shown_as(self, shown: String) -> Self {
        Self { shown, ..self }
    }
}

pub struct Deck {
    pub(super) answer: Arc<Mutex<Answer>>,
    request: Request,
    written: Mutex<Tape>,
    playback: Option<Playback>,
    random: Mutex<HashMap<String, fastrand::Rng>>,
}

struct Playback {
    /// What has not been played yet.
    rest: Mutex<Tape>,
    live: bool,
    since: Instant,
}

impl Deck {
    pub fn new(ids: &Ids, request: &Request, replay: Option<(Tape, bool)>) -> Self {
        let (began_ms, seed) =
            replay.as_ref().map_or_else(|| (now_ms(), fastrand::u32(..)), |(tape, _)| (tape.began_ms, tape.seed));
        Self {
            answer: Arc::default(),
            request: request.clone(),
            written: Mutex::new(Tape { ids: ids.clone(), began_ms, seed, ..Tape::default() }),
            playback: replay.map(|(tape, live)| Playback { rest: Mutex::new(tape), live, since: Instant::now() }),
            random: Mutex::default(),
        }
    }

    pub fn is_offline(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| !playback.live)
    }

    pub fn began(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.written.lock().began_ms).unwrap_or_default()
    }

    /// The history to run with: the recorded one in a replay.
    pub fn history(&self, loaded: History) -> History {
        let history = self.playback.as_ref().map_or(loaded, |playback| playback.rest.lock().history.clone());
        self.written.lock().history = history.clone();
        history
    }

    /// Past the recorded readings, a replay's clock runs on from the recording's time.
    pub fn clock(&self, position: &str) -> i64 {
        let mut written = self.written.lock();
        let began_ms = written.began_ms;
        let readings = written.clock.entry(position.to_owned()).or_default();
        let now = self.playback.as_ref().map_or_else(now_ms, |playback| {
            let running_on = began_ms + playback.since.elapsed().as_millis() as i64;
            playback.reading(position).unwrap_or_else(|| running_on.max(readings.back().map_or(0, |last| last.0)))
        });
        let has_room = readings.len() < READINGS_KEPT;
        match readings.back_mut() {
            Some((last, count)) if *last == now => *count += 1,
            _ if has_room => readings.push_back((now, 1)),
            _ => {}
        }
        now
    }

    pub fn random(&self, position: &str) -> f64 {
        let seed = u64::from(self.written.lock().seed);
        let mut generators = self.random.lock();
        let seeded = || {
            fastrand::Rng::with_seed(position.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte)))
        };
        generators.entry(position.to_owned()).or_insert_with(seeded).f64()
    }

    /// For an answer that is harmless to make afresh when the tape has none.
    pub fn played_or<T: Serialize + DeserializeOwned>(&self, key: Key, fresh: impl FnOnce() -> T) -> T {
        let played = match self.play(&key) {
            Some(Take::Ok(value)) => serde_json::from_value(value).ok(),
            _ => None,
        };
        let value = played.unwrap_or_else(fresh);
        self.written.lock().answers.entry(key.id).or_default().push_back(Take::Ok(json!(value)));
        value
    }

    pub(super) fn eject(&self) -> (Request, Tape) {
        (self.request.clone(), self.written.lock().clone())
    }

    fn play(&self, key: &Key) -> Option<Take> {
        self.playback.as_ref()?.rest.lock().answers.get_mut(&key.id)?.pop_front()
    }

    async fn take<T: Serialize + DeserializeOwned>(
        &self,
        key: Key,
        live: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let slot = {
            let mut written = self.written.lock();
            let takes = written.answers.entry(key.id.clone()).or_default();
            takes.push_back(Take::Abandoned);
            takes.len() - 1
        };
        let missing =
            || Error::new(ErrorKind::NotRecorded, format!("{} was not recorded; --live lets it through", key.shown));
        let result = match self.play(&key) {
            Some(Take::Ok(value)) => serde_json::from_value(value).map_err(|_| missing()),
            Some(Take::Error(error)) => Err(error),
            Some(Take::Abandoned) => {
                tokio::time::sleep(ABANDONED_WAIT).await;
                if self.is_offline() { Err(missing()) } else { live.await }
            }
            None if self.is_offline() => Err(missing()),
            None => live.await,
        };
        if let Some(take) = self.written.lock().answers.get_mut(&key.id).and_then(|takes| takes.get_mut(slot)) {
            *take = result.as_ref().map_or_else(|error| Take::Error(error.clone()), |value| Take::Ok(json!(value)));
        }
        result
    }
}

impl Playback {
    fn reading(&self, position: &str) -> Option<i64> {
        let mut rest = self.rest.lock();
        let readings = rest.clock.get_mut(position)?;
        let (time, count) = readings.pop_front()?;
        if count > 1 {
            readings.push_front((time, count - 1));
        }
        Some(time)
    }
}

impl Run {
    /// Does `live`, which touches the world. A recorded run keeps the answer; a replay uses the kept one instead.
    pub async fn effect<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> Key,
        live: impl Future<Output = Result<T>> + Send,
    ) -> Result<T> {
        let Some(deck) = &self.exchange.deck else { return live.await };
        Box::pin(deck.take(key(), live)).await.map_err(|error| match error.kind {
            ErrorKind::NotRecorded => self.exchange.halt.fail(error),
            _ => error,
        })
    }
}
