//! A replay is of the files as they are. A server goes on with the last good version of a broken one, and so must refuse.

use std::collections::{BTreeSet, HashSet};

use yao_engine::{AppPart, Engine, Recording};
use yao_types::{Diagnostic, Error, Result, Severity, SpanKind};

use super::Recorded;

/// Fails if any code that the run has reached does not load. Other assistants and scripts may be broken.
pub fn check(engine: &Engine, run: &Recording) -> Result<()> {
    let (app, load, recorded) = (engine.app(), engine.last_load(), Recorded::from(run));
    let in_trace = run.spans.iter().filter(|span| span.kind == SpanKind::Run).map(|span| &span.name);
    let took_part: HashSet<_> = in_trace.chain([&run.request.assistant]).collect();
    let processes = recorded.parts().flat_map(|part| part.tape.processes());
    let mut errors: BTreeSet<_> = processes.filter_map(|name| app.library.load_error(name)).collect();
    errors.extend(took_part.iter().filter_map(|id| app.broken.get(*id)).flatten());

    let is_used = |part: &AppPart| if let AppPart::Assistant(id) = part { took_part.contains(id) } else { true };
    if load.last_good.iter().any(is_used) {
        let is_near = |error: &&Diagnostic| {
            app.owner_of(&app.root.join(&error.place.path)).is_none_or(|id| took_part.contains(&id))
        };
        errors.extend(load.diagnostics.iter().filter(|problem| problem.severity == Severity::Error).filter(is_near));
    }
    let errors: Vec<_> = errors.into_iter().map(Diagnostic::to_string).collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::config(format!("nothing was replayed: {}", errors.join("; ")))) }
}
