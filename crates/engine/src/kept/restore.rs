//! Makes a run again from its checkpoint, on today's version of the app.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use yao_agent_loop::LoopState;
use yao_journal::{CallSite, Ids};
use yao_store::{Checkpoint, KeptRun};
use yao_types::{Error, ErrorKind, Result};

use super::checkpoint::{Progress, Stage, Start, VERSION};
use super::head::{Head, Tally, from_json};
use super::keeper::Keeper;
use crate::engine::Engine;
use crate::nested;
use crate::order::Entry;
use crate::recording::format::Recording;
use crate::request::Request;
use crate::run::Run;
use crate::setup::{Earlier, Readers, Setup};

/// With no `keeper`, nothing that the run does is kept. `recording` is that of the run so far.
pub fn restore(
    engine: &Engine,
    kept: &KeptRun,
    checkpoint: &Checkpoint,
    keeper: Option<Arc<Keeper>>,
    recording: Option<Recording>,
) -> Result<(Run, Readers, Entry)> {
    let (app, head, tally) = (engine.app(), Head::of(kept)?, Tally::of(kept)?);
    let (start, progress): (Start, Progress<LoopState>) =
        (from_json(&checkpoint.start)?, from_json(&checkpoint.progress)?);
    if start.version > VERSION {
        return Err(Error::new(ErrorKind::Interrupted, "a newer release of yao-agent began this run"));
    }

    // Only the last has work left, so an edit may have removed the others.
    let mut assistants = start.assistants;
    let (last, last_options) = assistants.pop().unwrap_or_default();
    app.assistant(&last).map_err(|error| Error { kind: ErrorKind::Config, ..error }.within("the run cannot go on"))?;
    assistants.retain(|(id, _)| app.assistant(id).is_ok());
    assistants.push((last, last_options));
    let (root, options) = assistants.remove(0);

    let ids = Ids { request: head.id, trace: head.trace_id, chat: head.chat_id };
    let earlier = Some(Box::new(Earlier { ids, chat: start.chat, recording, starts_tape: false }));
    let (assistant, providers) = (app.assistant(&root)?.clone(), &engine.services.providers);
    let setup = Setup {
        options: engine.options(),
        providers,
        usage: Some(&engine.services.usage),
        app,
        assistant,
        keeper,
        earlier,
    };
    let (mut run, readers) = setup.open(&mut Request { options, ..start.request }, Box::new(()));
    for (id, options) in assistants {
        run = nested::delegate_again(&run, &id, options)?;
    }

    let request = &run.request;
    request.journal.take_client();
    request.acted.store(true, Ordering::Relaxed);
    request.continuation.get_or_init(|| start.continuation.unwrap_or_default().into_owned());
    if let Some(new_input) = start.new_input {
        request.new_input.get_or_init(|| new_input);
    }
    if let Some(response) = head.response {
        request.response.get_or_init(|| response);
    }
    request.input.set(start.stored_input);
    request.models.count_from(tally.spent);
    request.trace_memory.restore(progress.trace_memory);
    request.memory_bytes.store(progress.memory_bytes, Ordering::Relaxed);
    request.citations.store(progress.citations, Ordering::Relaxed);
    request.appended.add(progress.appended, true);
    run.writer.count_from(tally.output);
    run.memory.restore(progress.memory);
    *run.context.lock() = progress.context;
    if let Some(path) = progress.path {
        run = run.at(CallSite { path: run.site.path.moved_to(path), span: run.site.span.clone() });
    }

    let entry = match (start.stage, progress.state) {
        (Stage::Loop(plan), Some(mut state)) => {
            state.plan = plan;
            Entry::Loop(Box::new(state))
        }
        (Stage::Loop(plan), None) => Entry::Loop(Box::new(LoopState::new(plan))),
        (Stage::Create(messages), _) => Entry::Create(messages),
    };
    Ok((run, readers, entry))
}
