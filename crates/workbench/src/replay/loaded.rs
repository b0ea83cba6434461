//! A replay is of the files as they are. A server goes on with the last good version of a broken one, and so must refuse.

use std::collections::HashSet;

use yao_engine::{AppPart, Engine, Recording};
use yao_types::{Diagnostic, Error, Result, Severity, SpanKind};

/// Fails if any code that the run may reach does not load. Assistants that took no part in it may be broken.
pub fn check(engine: &Engine, run: &Recording) -> Result<()> {
    let (app, load) = (engine.app(), engine.last_load());
    let in_trace = run.spans.iter().filter(|span| span.kind == SpanKind::Run).map(|span| &span.name);
    let took_part: HashSet<_> = in_trace.chain([&run.request.assistant]).collect();
    let is_outdated = |owner: Option<&String>| {
        load.last_good
            .iter()
            .any(|part| if let AppPart::Assistant(id) = part { Some(id) == owner } else { owner.is_none() })
    };
    let matters = |problem: &&Diagnostic| {
        // Other errors are advice on code that runs.
        let is_code = app.library.errors().any(|error| error == *problem);
        match app.owner_of(&app.root.join(&problem.place.path)) {
            Some(id) => took_part.contains(&id) && (is_code || app.broken.contains_key(&id) || is_outdated(Some(&id))),
            None => is_code || is_outdated(None),
        }
    };
    let errors = load.diagnostics.iter().filter(|problem| problem.severity == Severity::Error).filter(matters);
    let errors: Vec<_> = errors.map(Diagnostic::to_string).collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::config(format!("nothing was replayed: {}", errors.join("; ")))) }
}
