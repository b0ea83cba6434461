//! Scripts at load. Evaluating them once tells their tools, and finds a missing prompt file or code that throws.

use std::sync::Arc;

use futures::StreamExt;
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;
use yao_app::{App, Assistant, ScriptTool};
use yao_compile::Script;
use yao_types::json::{parse, well_formed};
use yao_types::{ApprovalNeed, Diagnostic, Place, ToolSpec};

use crate::hooks::session::{Session, wrong_value};
use crate::hooks::task::Task;
use crate::request::Request;
use crate::run::{Owner, Run};
use crate::services::Services;
use crate::setup::{Options, Setup};

/// Evaluated at once. Top-level code that never ends then costs one `cpu_ms`, and not one for each assistant.
const AT_ONCE: usize = 4;

/// A tool that was made with `tool()`, as its script describes it.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct FoundTool {
    spec: ToolSpec,
    approval: Option<ApprovalNeed>,
    checks_itself: bool,
    is_listed: bool,
    /// Of the call that made it.
    stack: String,
}

#[derive(Default)]
struct Findings {
    error: Option<Diagnostic>,
    warnings: Vec<Diagnostic>,
    tools: Vec<(ScriptTool, Place)>,
}

/// Gives the app with its scripts' tools, with each assistant that failed marked as broken, and its own hooks if they did.
pub async fn inspect_scripts(services: &Services, app: App) -> App {
    let app = Arc::new(app);
    let unknown = app.assistants.values().filter(|one| one.class().or(one.script_with_unread_tools()).is_some());
    let inspections: Vec<_> =
        unknown.map(|assistant| inspect_assistant(services, idle_run(services, &app, assistant))).collect();
    let findings: Vec<_> = futures::stream::iter(inspections).buffered(AT_ONCE).collect().await;
    let of_hooks = inspect_app_hooks(services, &app).await.unwrap_or_default();
    let mut app = Arc::unwrap_or_clone(app);
    of_hooks.warnings.into_iter().for_each(|warning| app.report(warning));
    if let Some(problem) = of_hooks.error {
        app.reject_hooks(problem);
    }
    for (id, Findings { error, warnings, tools }) in findings {
        warnings.into_iter().for_each(|warning| app.report(warning));
        match error {
            Some(problem) => app.reject(&id, problem),
            None => app.adopt_tools(&id, tools),
        }
    }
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
        let asks_model = (assistant.prompts.is_some() || !assistant.script_tools.is_empty()) && !assistant.built_in;
        let own = (is_bounded && asks_model).then(|| app.connector(assistant.connector.as_deref()).ok())??;
        let connector = std::iter::once(&own).chain(&own.fallbacks).find(|one| !services.providers.has_price(one))?;
        let file = assistant.directory.strip_prefix(&app.root).ok()?.join("package.yao");
        let message = format!("the connector {:?} needs `options.price`, since this cost has a bound", connector.id);
        Some(Diagnostic::warning(Place::new(file, 1, 1), message))
    };
    app.assistants.values().filter_map(unpriced).collect()
}

async fn inspect_assistant(services: &Services, run: Run) -> (String, Findings) {
    let (assistant, mut found) = (&run.assistant, Findings::default());
    if let Some(script) = assistant.class() {
        found.inspect::<()>(services, &run, script, Task::InspectClass).await;
    }
    if let Some(script) = assistant.script_with_unread_tools().filter(|_| found.error.is_none()) {
        let tools: Vec<FoundTool> = found.inspect(services, &run, script, Task::InspectTools).await;
        let placed = |FoundTool { spec, approval, checks_itself, is_listed, stack }| {
            (ScriptTool { spec, approval, checks_itself, is_listed }, place_of(Some(&stack), script))
        };
        found.tools = tools.into_iter().map(placed).collect();
    }
    (assistant.id.clone(), found)
}

async fn inspect_app_hooks(services: &Services, app: &Arc<App>) -> Option<Findings> {
    let (hooks, mut found) = (app.hooks.as_ref()?, Findings::default());
    let run = Run { owner: Owner::App, ..idle_run(services, app, app.assistants.values().next()?) };
    let task = Task::InspectHooks { names: hooks.functions.iter().copied().collect() };
    found.inspect::<()>(services, &run, &hooks.script, task).await;
    Some(found)
}

impl Findings {
    /// Gives the task's result, or the default if it fails.
    async fn inspect<T>(&mut self, services: &Services, run: &Run, script: &Script, task: Task<'_>) -> T
    where
        T: DeserializeOwned + Default,
    {
        let blocks = !matches!(task, Task::InspectClass);
        let session =
            Arc::new(Session { blocks, load_warnings: Some(Mutex::default()), ..Session::new(run, &run.site, "load") });
        let result = services.scripts.perform(&session, script, &task, Arc::default()).await;
        self.warnings.extend(session.load_warnings.iter().flat_map(|found| std::mem::take(&mut *found.lock())));
        result.and_then(|json| parse(&well_formed(&json)).map_err(wrong_value)).unwrap_or_else(|error| {
            let place = place_of(error.stack.as_deref(), script);
            self.error = Some(Diagnostic::error(place, error.message.trim_start_matches("TypeError: ")));
            T::default()
        })
    }
}

fn place_of(stack: Option<&str>, script: &Script) -> Place {
    stack.and_then(Place::in_stack).unwrap_or_else(|| Place::new(&script.module().name, 1, 1))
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
