//! Runs inside runs: delegates, `ctx.agent` calls, and the host's own helpers.

use std::sync::Arc;

use parking_lot::Mutex;
use yao_types::{Delegate, Error, ErrorKind, Limit, Message, Result, RunOptions};

use crate::run::{ContextFields, Owner, Purpose, Run, RunState};

/// The run that takes over, and its conversation. `given` is how many messages the delegating hook got.
pub fn delegate(run: &Run, delegate: Delegate, given: usize) -> Result<(Run, Vec<Message>)> {
    let target = nest(run, &delegate.agent_id, delegate.options.unwrap_or_default(), run.purpose, || {
        run.context.lock().referer = "agent".into();
        run.context.clone()
    });
    let target = target.map_err(|error| error.within(format_args!("{} cannot delegate", run.assistant.id)))?;
    let messages = delegate.messages.unwrap_or_default();
    let lacks_history = messages.len() < given && delegate.history != Some(false) && !target.skip.history;
    let messages = match run.request.continuation.get() {
        Some(found) if lacks_history && run.purpose == Purpose::Answer => found.history.join(messages).conversation,
        _ => messages,
    };
    Ok((target, messages))
}

/// The run that had taken over by the time of a checkpoint.
pub fn delegate_again(run: &Run, assistant: &str, options: RunOptions) -> Result<Run> {
    nest(run, assistant, options, run.purpose, || run.context.clone())
}

/// A run that sees only the messages that it is given, and stores nothing.
pub fn callee(caller: &Run, assistant: &str, mut options: RunOptions, purpose: Purpose) -> Result<Run> {
    options.skip.get_or_insert_default().history = true;
    nest(caller, assistant, options, purpose, || {
        Arc::new(Mutex::new(ContextFields { referer: "agent_fork".into(), ..caller.context.lock().clone() }))
    })
}

/// The same run with an empty `memory.context`, for a member of a batch.
pub fn with_own_memory(run: &Run) -> Run {
    let state = RunState {
        request: run.request.clone(),
        assistant: run.assistant.clone(),
        parent: run.parent.clone(),
        options: run.options.clone(),
        redaction: run.redaction.clone(),
        context: run.context.clone(),
        memory: Arc::default(),
        ..*run.state
    };
    Run { state: Arc::new(state), ..run.clone() }
}

fn nest(
    parent: &Run,
    id: &str,
    options: RunOptions,
    purpose: Purpose,
    context: impl FnOnce() -> Arc<Mutex<ContextFields>>,
) -> Result<Run> {
    let request = parent.request.clone();
    // The client named an assistant that exists, so this is no 404.
    let assistant = request.app.assistant(id).map_err(|error| Error { kind: ErrorKind::Config, ..error })?.clone();
    check_depth(parent, id)?;
    let (skip, context, memory) = (options.skip.unwrap_or_default(), context(), parent.memory.clone());
    context.lock().adopt(&options);
    let redaction = parent.redaction.and(&assistant.redaction);
    request.recorder.iter().for_each(|recorder| recorder.add_rules(&redaction.tools));
    let site = parent.site.forked(id);
    let writer = parent
        .writer
        .for_nested(id)
        .at(&site.path)
        .skipping(skip)
        .redacting(redaction.output.clone())
        .hiding_tools(assistant.hides_tools);
    let state = RunState {
        request,
        assistant,
        parent: Some(parent.state.clone()),
        purpose,
        options,
        skip,
        redaction,
        context,
        memory,
    };
    Ok(Run { state: Arc::new(state), writer, site, owner: Owner::Assistant, under: parent.under.clone(), ..*parent })
}

fn check_depth(parent: &Run, next: &str) -> Result<()> {
    let most = parent.request.limits().depth;
    if parent.ancestry().count() as u64 <= most {
        return Ok(());
    }
    let mut chain: Vec<&str> = parent.ancestry().map(|state| state.assistant.id.as_str()).collect();
    chain.reverse();
    let what = format!("runs nest more than {most} deep: {} -> {next}", chain.join(" -> "));
    Err(parent.request.cancellation.fail(Error::limit(Limit::Depth, what)))
}
