//! The phase in which a reply's calls run, side by side.

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use parking_lot::Mutex;
use yao_journal::{CallPath, CallSite, EffectKey};
use yao_types::Result;

use crate::services::Services;
use crate::state::{CallState, LoopState, Phase};
use crate::tools::{Called, Ruling, ToolDispatcher};

const OUTCOME_UNKNOWN: &str = "the outcome is unknown: the run was interrupted after this call had started";
const NOT_OFFERED: &str = "the call did not run: this tool is not offered now";

/// The phase stays as it is while a call waits.
pub async fn run_tools(state: &mut LoopState, with: &Services<'_>) -> Result<Phase> {
    with.host.note_acting();
    loop {
        let due = due_calls(state, &with.site.path).into_iter();
        let site_of = |at: usize| match &state.turn.calls[at] {
            CallState::Ruled(ask, _) if !ask.path.is_empty() => {
                CallSite { path: with.site.path.child_again(&ask.path), ..with.site.clone() }
            }
            _ => with.site.forked(&state.turn.reply.tool_calls[at].function.name),
        };
        let due: Vec<_> = due.map(|at| (at, site_of(at))).collect();
        if due.is_empty() {
            return Ok(if state.waiting_calls().next().is_some() { Phase::Tools } else { Phase::EndTurn });
        }
        let shared = Mutex::new(&mut *state);
        let mut running: FuturesUnordered<_> =
            due.into_iter().map(|(at, site)| run_call(&shared, at, site, with)).collect();
        while running.next().await.transpose()?.is_some() {}
    }
}

/// A replay has every decision at once, and so asks the tape which of them had come by now.
fn due_calls(state: &LoopState, path: &CallPath) -> Vec<usize> {
    let calls = &state.turn.calls;
    let is_due = |at: &usize| !matches!(calls[*at], CallState::ForClient | CallState::Waiting(_) | CallState::Done(_));
    let due: Vec<usize> = (0..calls.len()).filter(is_due).collect();
    if !calls.iter().any(|call| matches!(call, CallState::Ruled(..))) {
        return due;
    }
    let mut played = path.fact(|| EffectKey::fact("the calls that were decided on"), || due.clone());
    played.retain(|at| due.contains(at));
    if played.is_empty() { due } else { played }
}

/// The call is saved as started before it starts. Its result is saved, and told to the journal, as soon as it comes.
async fn run_call(state: &Mutex<&mut LoopState>, at: usize, site: CallSite, with: &Services<'_>) -> Result<()> {
    let (call, progress) = {
        let turn = &state.lock().turn;
        (turn.reply.tool_calls[at].clone(), turn.calls[at].clone())
    };
    let starting = async {
        let saved = {
            let mut state = state.lock();
            state.turn.calls[at] = CallState::Started;
            with.host.save_before_tool(&state)
        };
        saved.await.map(|()| with.writer.call_started(ToolDispatcher::as_started(with.toolbox, &call)))
    };
    let (dispatcher, of) = (ToolDispatcher::new(&site, with.log, &with.rules.redaction.tools), with.model_calls());
    let finished = match progress {
        CallState::New => match dispatcher.call(of, &call, starting).await? {
            Called::Finished(finished) => *finished,
            Called::Asks(ask) => {
                state.lock().turn.calls[at] = CallState::Waiting(ask);
                return Ok(());
            }
        },
        CallState::Ruled(ask, ruling) => {
            if matches!(ruling, Ruling::Run(_)) {
                with.writer.call_approved(&call);
            }
            dispatcher.call_as_ruled(of, &ask, ruling, starting).await?
        }
        CallState::Withheld => ToolDispatcher::not_run(of, &call, NOT_OFFERED),
        _ => ToolDispatcher::not_run(of, &call, OUTCOME_UNKNOWN),
    };
    with.writer.tool_result(&finished);
    let mut state = state.lock();
    state.turn.calls[at] = CallState::Done(Box::new(finished));
    drop(with.host.save(&state));
    Ok(())
}
