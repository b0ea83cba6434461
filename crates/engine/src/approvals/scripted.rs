//! In a test or a replay nobody is asked: the decision comes from the case or from the tape.

use std::collections::VecDeque;

use parking_lot::Mutex;
use yao_agent_loop::{Ask, Guarded, ModelCalls, Ruling};
use yao_types::{Decision, Error, ErrorKind, Result};

use super::rulings;
use crate::run::Run;

/// A test that expects to be asked must fail when the rule that asked is gone.
pub fn check_all_used(run: &Run) -> Result<()> {
    match run.request.decisions.as_ref().map_or(0, |decisions| decisions.lock().len()) {
        0 => Ok(()),
        left => Err(Error::config(format!("no call asked for {left} of the decisions in the test case's `approvals`"))),
    }
}

/// `None` in the replay of a run that was still waiting.
pub async fn ruling(
    run: &Run,
    decisions: &Mutex<VecDeque<Decision>>,
    of: ModelCalls<'_>,
    ask: &Ask,
) -> Result<Option<Ruling>> {
    let fail = |kind, what: &str| {
        Err(run.request.cancellation.fail(Error::new(kind, format!("the call to {} {what}", ask.tool))))
    };
    if run.request.recorder.as_ref().is_some_and(|recorder| recorder.played_history().is_some()) {
        // A class keeps what its guard made of an edit. The verdict is on the tape.
        while let Some(edited) = rulings::taped_edit(run, ask, None) {
            run.dispatcher().guard_edit(of, ask, &edited).await.ok();
        }
        return match rulings::taped(run, ask, None) {
            Some(ruling) if !run.can_be_saved() => {
                rulings::in_turn(run, ask).await;
                Ok(Some(ruling))
            }
            None if !run.can_be_saved() => {
                // The original run may have been stopped as it waited.
                run.site.path.until_nothing_else_is_left().await;
                fail(ErrorKind::NotRecorded, "needs an approval, and none was recorded")
            }
            played => Ok(played),
        };
    }
    let Some(decision) = decisions.lock().pop_front() else {
        return fail(
            ErrorKind::Config,
            "needs an approval; give the test case its decision, as in \"approvals\": [true]",
        );
    };
    let guarded = match rulings::edit(&decision, &ask.arguments) {
        Some(edited) => Some(match run.dispatcher().guard_edit(of, ask, &edited).await? {
            // A test has every scope.
            Guarded::Passed { args, .. } => Guarded::Passed { args, need: None },
            refused => refused,
        }),
        None => None,
    };
    match rulings::judge(&run.request.identity, &decision, &ask.arguments, guarded) {
        Ok(decided) => Ok(rulings::taped(run, ask, Some(decided.into()))),
        Err(refusal) => fail(ErrorKind::Config, &format!("was not decided: {refusal}")),
    }
}
