//! Scripts at load. Evaluating them once finds a missing prompt file, a tool with no schema, or code that throws.

use std::sync::Arc;

use futures::StreamExt;
use yao_app::{App, Assistant};
use yao_compile::Script;
use yao_types::{Diagnostic, Place};

use crate::hooks::session::Session;
use crate::hooks::task::Task;
use crate::request::Request;
use crate::run::{Owner, Run};
use crate::services::Services;
use crate::setup::{Options, Setup};

/// Evaluated at once. Top-level code that never ends then costs one `cpu_ms`, and not one for each assistant.
const AT_ONCE: usize = 4;

/// Gives the app with each class that failed marked as broken, and its own hooks if they did.
pub async fn inspect_scripts(services: &Services, app: App) -> App {
    let mut app = Arc::new(app);
    let classes = app.assistants.values().filter(|assistant| assistant.class().is_some());
    let inspections: Vec<_> =
        classes.map(|assistant| inspect_class(services, idle_run(services, &app, assistant))).collect();
    let problems: Vec<_> = futures::stream::iter(inspections).buffered(AT_ONCE).collect().await;
    if let Some(problem) = inspect_app_hooks(services, &app).await {
        Arc::make_mut(&mut app).reject_hooks(problem);
    }
    for (id, problem) in problems.into_iter().flatten() {
        Arc::make_mut(&mut app).reject(&id, problem);
    }
    let mut app = Arc::unwrap_or_clone(app);
    for problem in missing_prices(services, &app) {
        app.report(problem);
    }
    app
}

/// For each assistant whose cost has a bound, and whose own connector would so be refused.
fn missing_prices(services: &Services, app: &App) -> Vec<Diagnostic> {
    let has_quota = app.settings.quotas.iter().any(|quota| quota.cost.is_some());
    let unpriced = |assistant: &Arc<Assistant>| {
        let is_bounded = has_quota || assistant.limits.cost.is_some();
        let asks_model = assistant.prompts.is_some() && !assistant.built_in;
        let own = (is_bounded && asks_model).then(|| app.connector(assistant.connector.as_deref()).ok())??;
        let connector = std::iter::once(&own).chain(&own.fallbacks).find(|one| !services.providers.has_price(one))?;
        let file = assistant.directory.strip_prefix(&app.root).ok()?.join("package.yao");
        let message = format!("the connector {:?} needs `options.price`, since this cost has a bound", connector.id);
        Some(Diagnostic::warning(Place::new(file, 1, 1), message))
    };
    app.assistants.values().filter_map(unpriced).collect()
}

async fn inspect_class(services: &Services, run: Run) -> Option<(String, Diagnostic)> {
    let session = Session { blocks: false, ..Session::new(&run, &run.site, "load") };
    let problem = inspect(services, session, run.assistant.class()?, Task::InspectClass).await?;
    Some((run.assistant.id.clone(), problem))
}

async fn inspect_app_hooks(services: &Services, app: &Arc<App>) -> Option<Diagnostic> {
    let hooks = app.hooks.as_ref()?;
    let run = Run { owner: Owner::App, ..idle_run(services, app, app.assistants.values().next()?) };
    let task = Task::InspectHooks { names: hooks.functions.iter().copied().collect() };
    inspect(services, Session::new(&run, &run.site, "load"), &hooks.script, task).await
}

async fn inspect(services: &Services, session: Session, script: &Script, task: Task<'_>) -> Option<Diagnostic> {
    let error = services.scripts.perform(&Arc::new(session), script, &task, Arc::default()).await.err()?;
    let place = error.stack.as_deref().and_then(first_place).unwrap_or_else(|| Place::new(&script.module().name, 1, 1));
    Some(Diagnostic::error(place, error.message.trim_start_matches("TypeError: ")))
}

/// A run that no client has asked for.
pub fn idle_run(services: &Services, app: &Arc<App>, assistant: &Arc<Assistant>) -> Run {
    let setup = Setup {
        options: &Options::default(),
        providers: &services.providers,
        usage: None,
        app: app.clone(),
        assistant: assistant.clone(),
        keeper: None,
        earlier: None,
    };
    setup.open(&mut Request::new(&assistant.id, Vec::new()), Box::new(())).0
}

/// Frames read `at name (path:line:column)` or `at path:line:column`.
fn first_place(stack: &str) -> Option<Place> {
    let frame = stack.lines().find_map(|line| line.strip_prefix("    at "))?;
    let place = frame.strip_suffix(')').and_then(|frame| frame.split_once(" (")).map_or(frame, |(_, place)| place);
    let mut parts = place.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place::new(parts.next()?, line, column))
}
