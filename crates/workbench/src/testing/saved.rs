//! Holds a saved case to what it was saved with, or brings it up to date.

use serde_json::Value;
use yao_types::{Error, Result};

use super::assertion::Assertion;
use super::case::{Case, assertions, rewrite_case};
use crate::Finished;
use crate::replay::{Recorded, expectations, for_saving};

pub struct SavedRun<'a> {
    case: &'a Case,
    /// Of all that the run did. It is empty for a case of an earlier release, which has only its assertions.
    pub diff: String,
    /// What may have caused a difference, besides an edit.
    pub notes: Vec<String>,
    new_throw: Result<()>,
    /// The case's `assert` as `--update` would leave it.
    assert: Value,
    /// The same for its `recording`.
    recording: Option<Value>,
}

impl<'a> SavedRun<'a> {
    pub fn new(case: &'a Case, recorded: &Recorded, Finished { result, recording: replayed }: &Finished) -> Self {
        let diff = recorded.diff(&replayed.into(), result.as_ref().err());
        let recording = (!diff.is_empty()).then(|| for_saving(replayed));
        let notes = Vec::from_iter(replayed.run.tape.notes().cloned());
        Self {
            case,
            diff,
            notes,
            new_throw: recorded.check_no_new_throw(replayed),
            assert: updated(&case.written["assert"], &expectations(replayed)),
            recording,
        }
    }

    pub fn updated_assertions(&self) -> Result<Vec<Assertion>> {
        let mut written = self.case.written.clone();
        written["assert"].clone_from(&self.assert);
        assertions(&written).map_err(Error::config)
    }

    /// Gives whether there was anything to change.
    pub fn update(self) -> Result<bool> {
        if self.recording.is_none() && self.assert == self.case.written["assert"] {
            return Ok(false);
        }
        self.new_throw.map_err(|error| error.within("the case was not updated"))?;
        let rewritten = rewrite_case(self.case, |written| {
            written["assert"] = self.assert;
            self.recording.into_iter().for_each(|recording| written["recording"] = recording);
        });
        rewritten.map(|()| true).map_err(|cause| Error::config(cause).within("the case was not updated"))
    }
}

/// Those that saving writes get today's values. Any others are their author's, and stay.
fn updated(assert: &Value, expected: &[Value]) -> Value {
    let Value::Array(list) = assert else { return assert.clone() };
    let today = |old: &Value| {
        let is_from_saving = old["type"] == "equals" && old.as_object().is_some_and(|fields| fields.len() == 3);
        match old["on"].as_str().filter(|_| is_from_saving) {
            Some("text" | "next" | "error") => expected.iter().find(|new| new["on"] == old["on"]).cloned(),
            _ => Some(old.clone()),
        }
    };
    list.iter().filter_map(today).collect()
}
