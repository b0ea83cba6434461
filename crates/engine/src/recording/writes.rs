//! A recorded read is good only after the same writes. Otherwise an edit that moves or changes a write would get a stale
//! answer.

use std::fmt::Display;

use serde_json::{Value, json};
use yao_journal::{Recorder, digest};

use crate::run::Run;

/// Those that a recorded run has made to one thing, as a digest.
pub struct Writes<'a>(Option<(&'a Recorder, String)>);

impl<'a> Writes<'a> {
    pub fn to(run: &'a Run, thing: impl Display) -> Self {
        Self(run.site.path.recorder().map(|recorder| {
            let mut thing = Value::from(thing.to_string());
            recorder.hide_keys(&mut thing);
            (&**recorder, format!("the writes to {}", digest(&thing.to_string())))
        }))
    }

    /// Empty before the first.
    pub fn so_far(&self) -> String {
        let kept = self.0.as_ref().and_then(|(recorder, name)| recorder.kept(name));
        kept.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned()
    }

    pub fn add(&self, write: &Value) {
        if let Some((recorder, name)) = &self.0 {
            let mut all = json!([self.so_far(), write]);
            recorder.hide_keys(&mut all);
            recorder.keep(name.clone(), digest(&all.to_string()).into());
        }
    }

    /// The arguments by which a read is matched.
    pub fn added_to(&self, arguments: Value) -> Value {
        match self.so_far() {
            none if none.is_empty() => arguments,
            so_far => json!({ "read": arguments, "after": so_far }),
        }
    }
}
