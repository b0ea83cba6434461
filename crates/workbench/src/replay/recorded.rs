//! The part of a recording that a replay needs, which is also what a saved test holds.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yao_engine::{AnswerSource, Engine, Recording, Request, Taped};
use yao_journal::ReplayMode;
use yao_types::{Action, ActionKind, Error, ErrorKind, Result};

use super::{compared, diff};
use crate::Finished;

const ON_FINISH: [&str; 2] = ["onFinish: ", "the app's onFinish: "];

#[derive(Clone, Serialize, Deserialize)]
pub struct Recorded {
    pub request: Request,
    #[serde(flatten)]
    pub run: Taped,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_finish: Option<[Option<Taped>; 2]>,
    /// In how many spans a script threw. The run may have gone on, as it does after a tool.
    #[serde(default)]
    throws: usize,
}

impl From<&Recording> for Recorded {
    fn from(Recording { request, run, on_finish, spans, .. }: &Recording) -> Self {
        let throws = spans.iter().filter(|span| span.stack.is_some()).count();
        Self { request: request.clone(), run: run.clone(), on_finish: on_finish.clone(), throws }
    }
}

impl Recorded {
    pub fn answers(&self, mode: ReplayMode) -> AnswerSource {
        let tapes = self.on_finish.as_ref().map(|parts| parts.each_ref().map(|part| Some(part.as_ref()?.tape.clone())));
        AnswerSource::Replay { tape: Box::new(self.run.tape.clone()), on_finish: tapes.map(Box::new), mode }
    }

    pub(crate) async fn play(&self, engine: &Arc<Engine>, mode: ReplayMode) -> Result<Finished> {
        crate::record(engine, Request { answers: Some(self.answers(mode)), ..self.request.clone() }).await
    }

    pub fn parts(&self) -> impl Iterator<Item = &Taped> {
        std::iter::once(&self.run).chain(self.on_finish.iter().flatten().flatten())
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Taped> {
        std::iter::once(&mut self.run).chain(self.on_finish.iter_mut().flatten().flatten())
    }

    /// Fails if a script throws in the replay that did not before, which nobody means to make a test of.
    pub fn check_no_new_throw(&self, replayed: &Recording) -> Result<()> {
        let mut stacks = replayed.spans.iter().filter_map(|span| span.stack.as_deref());
        match stacks.nth(self.throws).filter(|_| self.run.tape.is_complete()) {
            Some(stack) => Err(Error::hook(format!("a script now throws: {stack}"))),
            None => Ok(()),
        }
    }

    /// A unified diff of all that the two did differently. It is empty for a recording that has no actions.
    pub fn diff(&self, replayed: &Self, error: Option<&Error>) -> String {
        let mut both = compared::as_far_as_both_got(&self.run, &replayed.run.actions);
        if error.is_some_and(|error| error.kind == ErrorKind::NotRecorded) {
            compared::leave_out_unreached(&mut both);
            return diff::between("", &both);
        }
        let mut all = diff::between("", &both);
        for (at, old) in self.on_finish.iter().flatten().enumerate() {
            let new = replayed.on_finish.as_ref().and_then(|parts| parts[at].as_ref());
            let new = new.map(|part| part.actions.clone()).unwrap_or_default();
            let mut both =
                old.as_ref().map_or_else(|| [Vec::new(), new.clone()], |old| compared::as_far_as_both_got(old, &new));
            // A hook that has come or gone is no change unless it does something.
            both.iter_mut().for_each(|actions| actions.retain(|action| !is_plain_end(action)));
            all += &diff::between(ON_FINISH[at], &both);
        }
        // Keys all look alike in the actions. A package may read one in its first run only, so this takes one for another.
        let [old, new] =
            [self, replayed].map(|run| BTreeSet::from_iter(run.parts().flat_map(|part| part.tape.keys_read())));
        if !old.is_subset(&new) && !new.is_subset(&old) {
            let [old, new] = [old, new].map(|names| String::from_iter(names.into_iter().flat_map(|name| [name, "\n"])));
            all += &diff::section("keys read", &old, &new);
        }
        all
    }
}

fn is_plain_end(action: &Action) -> bool {
    action.kind == ActionKind::End && action.details["error"].is_null()
}
