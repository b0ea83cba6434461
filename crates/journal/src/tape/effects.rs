//! The questions that a run asks of the world: done and written down, or answered from the tape.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use yao_types::{Action, ActionPlace, Body, RecordedAnswer, Result};

use super::key::EffectKey;
use super::path::CallPath;
use super::playback::Playback;
use super::recorder::{AnswerSoFar, Recorder};

const ADVICE: &str = "`replay --live` makes the call, and with `--save` keeps its answer in a test";

impl CallPath {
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
}

impl Recorder {
    /// `adapt` is given the recorded answer, if there is one, and gives the one that a replay is to use.
    async fn effect<T: Serialize + DeserializeOwned>(
        &self,
        place: ActionPlace,
        mut key: EffectKey,
        live: impl Future<Output = Result<T>>,
        so_far: Option<AnswerSoFar>,
        adapt: impl FnOnce(Option<T>) -> Option<T>,
    ) -> Result<T> {
        let (path, action, digest) = (place.path.clone(), key.take_action(), self.digest(&mut key));
        let playback = self.playback.as_ref().filter(|playback| playback.tape.version >= key.since);
        let played = playback.and_then(|playback| self.played_answer(playback, &path, &key, &digest));
        if let Some(playback) = playback.filter(|playback| played.is_none() && playback.may_be_past_the_end(&path)) {
            playback.until_nothing_else_is_left().await;
        }
        if let Some((kind, title, details)) = action {
            self.act(Action { place, kind, title, details });
        }
        let (start, comes_in_parts) = (self.start(&path, &key, digest), so_far.is_some());
        self.unfinished.lock().extend(so_far.map(|so_far| (start, so_far)));
        let _unfinished = Unfinished { recorder: self, start };

        let mut lacks = "was not recorded";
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
                lacks = "had no answer yet when the recorded run left it";
                None
            }
            None if playback.is_some() && self.is_offline() => adapt(None).map(Ok),
            None => None,
        };
        let result = match result {
            Some(result) => result,
            None if playback.is_some() && self.is_offline() => {
                Err(self.end_replay(format!("{} {lacks}; {ADVICE}", key.shown())))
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

    fn fact<T: Serialize + DeserializeOwned>(&self, path: &str, mut key: EffectKey, fresh: impl FnOnce() -> T) -> T {
        let digest = self.digest(&mut key);
        let played = match self.playback.as_ref().and_then(|playback| self.played_answer(playback, path, &key, &digest))
        {
            Some((RecordedAnswer::Ok(value), _)) => serde_json::from_value(value).ok(),
            _ => None,
        };
        let value = played.unwrap_or_else(fresh);
        let start = self.start(path, &key, digest);
        self.journal.note(Body::EffectEnd { start, answer: RecordedAnswer::Ok(json!(value)), at_us: 0 });
        value
    }

    fn played_answer(
        &self,
        playback: &Playback,
        path: &str,
        key: &EffectKey,
        digest: &str,
    ) -> Option<(RecordedAnswer, u64)> {
        let arguments = key.arguments.as_ref().filter(|_| playback.tape.is_redacted());
        let are_redacted =
            arguments.is_some_and(|arguments| self.rules.lock().has_replacement_in(&arguments.to_string()));
        playback.answer(path, &key.kind, digest, are_redacted)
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
}

/// Takes what has come of an answer when the run drops its question. What would give it may hold the recorder.
struct Unfinished<'a> {
    recorder: &'a Recorder,
    start: u64,
}

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        let Some(so_far) = self.recorder.unfinished.lock().remove(&self.start) else { return };
        let answer = so_far();
        self.recorder.unfinished.lock().insert(self.start, Box::new(|| answer));
    }
}
