//! Class agents at load: evaluating them once finds a missing prompt file or a tool with no schema.

use std::sync::Arc;

use futures::StreamExt;
use yao_app::{App, Assistant};
use yao_models::Providers;
use yao_types::{Diagnostic, Place};

use crate::hooks::session::{Scripts, Session};
use crate::hooks::task::Task;
use crate::request::Request;
use crate::setup::{Options, Setup};

/// Evaluated at once. Top-level code that never ends then costs one `cpu_ms`, and not one for each assistant.
const AT_ONCE: usize = 4;

/// Gives the app with each class that failed marked as broken.
pub async fn inspect_classes(scripts: &Scripts, providers: &Arc<Providers>, app: App) -> App {
    let classes: Vec<_> = app.assistants.values().filter(|assistant| assistant.class().is_some()).cloned().collect();
    let mut app = Arc::new(app);
    let inspections: Vec<_> =
        classes.into_iter().map(|assistant| inspect(scripts, providers, app.clone(), assistant)).collect();
    let problems: Vec<_> = futures::stream::iter(inspections).buffered(AT_ONCE).collect().await;
    for (id, problem) in problems.into_iter().flatten() {
        Arc::make_mut(&mut app).reject(&id, problem);
    }
    Arc::unwrap_or_clone(app)
}

async fn inspect(
    scripts: &Scripts,
    providers: &Arc<Providers>,
    app: Arc<App>,
    assistant: Arc<Assistant>,
) -> Option<(String, Diagnostic)> {
    let script = assistant.class()?;
    let setup = Setup {
        options: &Options::default(),
        providers,
        app,
        assistant: assistant.clone(),
        keeper: None,
        earlier: None,
    };
    let (run, _) = setup.open(&mut Request::new(&assistant.id, Vec::new()), Box::new(()));
    let session = Arc::new(Session { blocks: false, ..Session::new(&run, &run.site, "load") });
    let error = scripts.perform(&session, script, &Task::InspectClass, Arc::default()).await.err()?;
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
