//! Class agents at load: evaluating them once finds a missing prompt file or a tool with no schema.

use std::sync::Arc;

use futures::StreamExt;
use yao_app::{App, Assistant};
use yao_types::{Branch, Diagnostic, Frame, Place, Sink};

use super::{Task, perform};
use crate::engine::Engine;
use crate::exchange::Exchange;
use crate::host::ScriptHost;
use crate::request::Request;
use crate::run::Run;

/// Evaluated at once. Top-level code that never ends then costs one `cpu_ms`, and not one for each assistant.
const AT_ONCE: usize = 4;

pub async fn inspect_classes(engine: &Arc<Engine>, app: App) -> App {
    let is_class = |assistant: &&Arc<Assistant>| assistant.hooks.as_ref().is_some_and(|hooks| hooks.class);
    let classes: Vec<_> = app.assistants.values().filter(is_class).cloned().collect();
    let mut app = Arc::new(app);
    let inspections: Vec<_> =
        classes.into_iter().map(|assistant| inspect(engine.clone(), app.clone(), assistant)).collect();
    let problems: Vec<_> = futures::stream::iter(inspections).buffered(AT_ONCE).collect().await;
    for (id, problem) in problems.into_iter().flatten() {
        Arc::make_mut(&mut app).reject(&id, problem);
    }
    Arc::unwrap_or_clone(app)
}

async fn inspect(engine: Arc<Engine>, app: Arc<App>, assistant: Arc<Assistant>) -> Option<(String, Diagnostic)> {
    struct Nowhere;

    impl Sink for Nowhere {
        fn send(&self, _: Branch, _: Frame<'_>) {}
    }

    let script = &assistant.hooks.as_ref()?.script;
    let mut request = Request::new(&assistant.id, Vec::new());
    let exchange = Arc::new(Exchange::new(engine, app, assistant.clone(), &mut request));
    let run = Run::root(exchange, &mut request, Arc::new(Nowhere));
    let host = ScriptHost::without_blocking(&run);
    let error = perform(host, script, &Task::InspectClass, Arc::default()).await.err()?;
    let place = error.stack.as_deref().and_then(first_place).unwrap_or_else(|| Place::new(&script.module().name, 1, 1));
    Some((assistant.id.clone(), Diagnostic::error(place, error.message.trim_start_matches("TypeError: "))))
}

/// Frames read `at name (path:line:column)` or `at path:line:column`.
fn first_place(stack: &str) -> Option<Place> {
    let frame = stack.lines().find_map(|line| line.strip_prefix("    at "))?;
    let place = frame.strip_suffix(')').and_then(|frame| frame.split_once(" (")).map_or(frame, |(_, place)| place);
    let mut parts = place.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place::new(parts.next()?, line, column))
}
