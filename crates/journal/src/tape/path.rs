//! A position in a run, such as `Create#1/expert#2/model#1`.
//!
//! Each label is counted apart, and work that goes on side by side gets its paths before it starts. So paths
//! depend neither on timing nor on calls of another kind that an edit has added.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_types::{Action, ActionKind, ActionPlace, Body, Id, now_ms};

use super::recorder::Recorder;

/// The default is for work that is not recorded, and costs nothing.
#[derive(Clone, Default)]
pub struct CallPath(pub(super) Option<Arc<Position>>);

pub(super) struct Position {
    pub recorder: Arc<Recorder>,
    pub place: ActionPlace,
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
    pub fn name(&self, label: &str) -> String {
        let mut counts = self.counts.lock();
        let count = counts.children.entry(label.to_owned()).or_default();
        *count += 1;
        let separator = if self.place.path.is_empty() { "" } else { "/" };
        format!("{}{separator}{label}#{count}", self.place.path)
    }

    pub fn next_step(&self) -> ActionPlace {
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

    /// For more work at a child that has ended, which [`CallPath::as_str`] gave this `path`.
    #[must_use]
    pub fn child_again(&self, path: &str) -> Self {
        let Some(parent) = &self.0 else { return Self::default() };
        Self::new(parent.recorder.clone(), ActionPlace { path: path.into(), ..parent.next_step() }, Counts::default())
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

    /// Notes a call that is no effect, for a replay to compare. `call` gives its title and its details.
    pub fn note_call(&self, call: impl FnOnce() -> (String, Value)) {
        self.note_action(ActionKind::Call, call);
    }

    pub fn note_action(&self, kind: ActionKind, action: impl FnOnce() -> (String, Value)) {
        if let Some(at) = &self.0 {
            let (title, details) = action();
            at.recorder.act(Action { place: at.next_step(), kind, title, details });
        }
    }

    /// Notes that the message's next chunk is written here.
    pub fn place_message(&self, message_id: &Id) {
        if let Some(at) = &self.0 {
            at.recorder.journal.note(Body::MessagePlaced { message_id: message_id.clone(), place: at.next_step() });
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
