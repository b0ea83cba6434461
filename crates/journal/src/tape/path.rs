//! A position in a run, such as `Create#1/expert#2/model#1`, and what the run asks of the world from there.
//!
//! Each label is counted apart, and work that goes on side by side gets its paths before it starts. So paths
//! depend neither on timing nor on calls of another kind that an edit has added.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_types::{Action, ActionKind, ActionPlace, Body, Id, Result, now_ms};

use super::format::Rest;
use super::key::EffectKey;
use super::recorder::Recorder;

/// The default is for work that is not recorded, and costs nothing.
#[derive(Clone, Default)]
pub struct CallPath(Option<Arc<Position>>);

struct Position {
    recorder: Arc<Recorder>,
    place: ActionPlace,
    counts: Mutex<Counts>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Counts {
    /// By their labels.
    children: HashMap<String, u32>,
    /// Its children and its actions.
    #[serde(default)]
    steps: u32,
}

/// A position as a checkpoint holds it.
#[derive(Serialize, Deserialize)]
pub struct SavedPath {
    #[serde(flatten)]
    place: ActionPlace,
    #[serde(flatten)]
    counts: Counts,
    /// How far the tape had come.
    #[serde(default)]
    last_us: u64,
}

impl Position {
    fn name(&self, label: &str) -> String {
        let mut counts = self.counts.lock();
        let count = counts.children.entry(label.to_owned()).or_default();
        *count += 1;
        let separator = if self.place.path.is_empty() { "" } else { "/" };
        format!("{}{separator}{label}#{count}", self.place.path)
    }

    fn next_step(&self) -> ActionPlace {
        let mut counts = self.counts.lock();
        counts.steps += 1;
        ActionPlace { path: self.place.path.clone(), order: [&self.place.order[..], &[counts.steps]].concat() }
    }
}

impl CallPath {
    pub fn root(recorder: Arc<Recorder>) -> Self {
        Self::new(recorder, ActionPlace::default(), Counts::default())
    }

    /// Saved tapes hold these labels, so none may change. A new one goes in brackets, as in `(fetch)`, or it could
    /// share its count with a tool or an assistant of the same name.
    #[must_use]
    pub fn child(&self, label: &str) -> Self {
        let Some(parent) = &self.0 else { return Self::default() };
        let place = ActionPlace { path: parent.name(label), ..parent.next_step() };
        Self::new(parent.recorder.clone(), place, Counts::default())
    }

    pub fn save(&self) -> Option<SavedPath> {
        let at = self.0.as_ref()?;
        let last_us = at.recorder.timeline.lock().times.last_us;
        Some(SavedPath { place: at.place.clone(), counts: at.counts.lock().clone(), last_us })
    }

    /// The saved position, on the tape of this one.
    #[must_use]
    pub fn moved_to(&self, SavedPath { place, counts, last_us }: SavedPath) -> Self {
        let Some(at) = &self.0 else { return Self::default() };
        let times = &mut at.recorder.timeline.lock().times;
        times.has_gap |= at.recorder.is_complete() && times.last_us != last_us;
        Self::new(at.recorder.clone(), place, counts)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_ref().map_or("", |position| &position.place.path)
    }

    /// `None` unless the work is recorded on a [complete](super::Tape::is_complete) tape.
    pub fn recorder(&self) -> Option<&Arc<Recorder>> {
        self.0.as_ref().map(|at| &at.recorder).filter(|recorder| recorder.is_complete())
    }

    pub fn is_recorded(&self) -> bool {
        self.0.is_some()
    }

    /// Does `live`, which touches the world. A recorded run keeps the answer; a replay uses the kept one instead.
    pub async fn effect<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> EffectKey,
        live: impl Future<Output = Result<T>> + Send,
    ) -> Result<T> {
        self.adapted_effect(key, live, |recorded| recorded).await
    }

    /// Like [`CallPath::effect`], but a replay uses what `adapt` makes of the recorded answer, or of there being none.
    pub async fn adapted_effect<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> EffectKey,
        live: impl Future<Output = Result<T>> + Send,
        adapt: impl FnOnce(Option<T>) -> Option<T>,
    ) -> Result<T> {
        match &self.0 {
            Some(at) => Box::pin(at.recorder.effect(at.next_step(), key(), live, None, adapt)).await,
            None => live.await,
        }
    }

    /// Like [`CallPath::effect`], for an answer that the run uses while it is still coming. If the run does not wait for
    /// its end, the tape gets what `so_far` gives.
    ///
    /// A replay gets the answer at once. It is to hold the [`CallPath::stamp`] of each part, for [`CallPath::until`].
    pub async fn effect_in_parts<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> EffectKey,
        live: impl Future<Output = Result<T>> + Send,
        so_far: impl FnOnce() -> Option<T> + Send + 'static,
    ) -> Result<T> {
        let Some(at) = &self.0 else { return live.await };
        let so_far = Box::new(|| so_far().map(|answer| json!(answer)));
        Box::pin(at.recorder.effect(at.next_step(), key(), live, Some(so_far), |recorded| recorded)).await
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

    /// Like [`CallPath::effect`], for an answer that is harmless to make afresh when the tape has none.
    pub fn fact<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> EffectKey,
        fresh: impl FnOnce() -> T,
    ) -> T {
        match &self.0 {
            Some(at) => at.recorder.fact(&at.place.path, key(), fresh),
            None => fresh(),
        }
    }

    /// Notes a call that is no effect, for a replay to compare. `call` gives its title and its details.
    pub fn note_call(&self, call: impl FnOnce() -> (String, Value)) {
        if let Some(at) = &self.0 {
            let (title, details) = call();
            at.recorder.act(Action { place: at.next_step(), kind: ActionKind::Call, title, details });
        }
    }

    /// Notes a request to a model that is no effect.
    pub fn note_request(&self, request: impl FnOnce() -> Value) {
        if let Some(at) = &self.0 {
            let (kind, title) = (ActionKind::ModelRequest, String::new());
            at.recorder.act(Action { place: at.next_step(), kind, title, details: request() });
        }
    }

    /// Notes that the message's next chunk is written here.
    pub fn place_message(&self, message_id: &Id) {
        if let Some(at) = &self.0 {
            at.recorder.journal.note(Body::MessagePlaced { message_id: message_id.clone(), place: at.next_step() });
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
        // Named now, since futures start in any order.
        let named = self.0.as_ref().map(|at| (at.recorder.clone(), at.name(&format!("({} ms)", length.as_millis()))));
        async move {
            match named {
                Some((recorder, name)) => Box::pin(recorder.timer(name, length, real)).await,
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

    /// For the end of work that the original run may have dropped as it computed. A replay cannot stop at the same
    /// place, and so stops here.
    pub async fn stay_if_dropped(&self) {
        let playback = self.recorder().and_then(|recorder| recorder.playback.as_ref());
        if let Some(playback) = playback.filter(|playback| playback.tape.was_dropped_while_busy(self.as_str())) {
            Box::pin(playback.until_nothing_else_is_left()).await;
        }
    }

    /// Eight hex digits, which are the same in a replay.
    pub fn new_id(&self) -> String {
        format!("{:08x}", (self.random() * f64::from(u32::MAX)) as u32)
    }

    /// Unix time in milliseconds.
    pub fn clock(&self) -> i64 {
        self.0.as_ref().map_or_else(now_ms, |at| at.recorder.clock(&at.place.path))
    }

    pub fn random(&self) -> f64 {
        self.0.as_ref().map_or_else(fastrand::f64, |at| at.recorder.random(&at.place.path))
    }

    fn new(recorder: Arc<Recorder>, place: ActionPlace, counts: Counts) -> Self {
        Self(Some(Arc::new(Position { recorder, place, counts: Mutex::new(counts) })))
    }
}
