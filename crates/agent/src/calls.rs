//! The phase in which a reply's calls run, side by side.

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use parking_lot::Mutex;
use yao_journal::CallSite;
use yao_types::Result;

use crate::services::Services;
use crate::state::{CallState, LoopState, Phase};
use crate::tools::{Called, Ruling, ToolDispatcher};

const OUTCOME_UNKNOWN: &str = "the outcome is unknown: the run was interrupted after this call had started";
const NOT_OFFERED: &str = "the call did not run: this tool is not offered now";

/// The phase stays as it is while a call waits.
pub async fn run_tools(state: &mut LoopState, with: &Services<'_>) -> Result<Phase> {
    with.host.note_acting();
    let is_due = |call: &CallState| !matches!(call, CallState::ForClient | CallState::Waiting(_) | CallState::Done(_));
    let due =
        state.turn.reply.tool_calls.iter().zip(&state.turn.calls).enumerate().filter(|(_, (_, call))| is_due(call));
    let due: Vec<_> = due.map(|(at, (call, _))| (at, with.site.forked(&call.function.name))).collect();

    let shared = Mutex::new(&mut *state);
    let mut running: FuturesUnordered<_> =
        due.into_iter().map(|(at, site)| run_call(&shared, at, site, with)).collect();
    while running.next().await.transpose()?.is_some() {}
    drop(running);
    Ok(if state.waiting_calls().next().is_some() { Phase::Tools } else { Phase::EndTurn })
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
