//! A position in a run, such as `Create#1/expert#2/model#1`, and what the run asks of the world from there.
//!
//! Each label is counted apart, and work that goes on side by side gets its paths before it starts. So paths
//! depend neither on timing nor on calls of another kind that an edit has added.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use yao_types::{Result, now_ms};

use super::key::EffectKey;
use super::recorder::Recorder;

/// The default is for work that is not recorded, and costs nothing.
#[derive(Clone, Default)]
pub struct CallPath(Option<Arc<Position>>);

struct Position {
    recorder: Arc<Recorder>,
    path: String,
    children: Mutex<HashMap<String, u32>>,
}

/// A position as a checkpoint holds it.
#[derive(Serialize, Deserialize)]
pub struct SavedPath {
    path: String,
    children: HashMap<String, u32>,
}

impl CallPath {
    pub fn root(recorder: Arc<Recorder>) -> Self {
        Self::new(recorder, String::new())
    }

    /// Saved tapes hold these labels, so none may change. A new one goes in brackets, as in `(fetch)`, or it could
    /// share its count with a tool or an assistant of the same name.
    #[must_use]
    pub fn child(&self, label: &str) -> Self {
        let Some(parent) = &self.0 else { return Self::default() };
        let mut children = parent.children.lock();
        let count = children.entry(label.to_owned()).or_default();
        *count += 1;
        let separator = if parent.path.is_empty() { "" } else { "/" };
        Self::new(parent.recorder.clone(), format!("{}{separator}{label}#{count}", parent.path))
    }

    pub fn save(&self) -> Option<SavedPath> {
        self.0.as_ref().map(|at| SavedPath { path: at.path.clone(), children: at.children.lock().clone() })
    }

    /// The saved position, on the tape of this one.
    #[must_use]
    pub fn moved_to(&self, SavedPath { path, children }: SavedPath) -> Self {
        let moved = |at: &Arc<Position>| Position { recorder: at.recorder.clone(), path, children: children.into() };
        Self(self.0.as_ref().map(moved).map(Arc::new))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_ref().map_or("", |position| &position.path)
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
        match &self.0 {
            Some(at) => Box::pin(at.recorder.effect(&at.path, key(), live, None)).await,
            None => live.await,
        }
    }

    /// Like [`CallPath::effect`], for an answer that the run uses while it is still coming. If the run does not wait for
    /// its end, the tape gets what `so_far` gives.
    pub async fn effect_in_parts<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> EffectKey,
        live: impl Future<Output = Result<T>> + Send,
        so_far: impl FnOnce() -> Option<T> + Send + 'static,
    ) -> Result<T> {
        let Some(at) = &self.0 else { return live.await };
        let so_far = Box::new(|| so_far().map(|answer| json!(answer)));
        Box::pin(at.recorder.effect(&at.path, key(), live, Some(so_far))).await
    }

    /// Like [`CallPath::effect`], for an answer that is harmless to make afresh when the tape has none.
    pub fn fact<T: Serialize + DeserializeOwned>(
        &self,
        key: impl FnOnce() -> EffectKey,
        fresh: impl FnOnce() -> T,
    ) -> T {
        match &self.0 {
            Some(at) => at.recorder.fact(&at.path, &key(), fresh),
            None => fresh(),
        }
    }

    /// Unix time in milliseconds.
    pub fn clock(&self) -> i64 {
        self.0.as_ref().map_or_else(now_ms, |at| at.recorder.clock(&at.path))
    }

    pub fn random(&self) -> f64 {
        self.0.as_ref().map_or_else(fastrand::f64, |at| at.recorder.random(&at.path))
    }

    fn new(recorder: Arc<Recorder>, path: String) -> Self {
        Self(Some(Arc::new(Position { recorder, path, children: Mutex::default() })))
    }
}
