//! How the latest load of the app's files went.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use yao_app::App;
use yao_types::{Diagnostic, now_ms};

#[derive(Clone)]
pub struct LastLoad {
    /// Unix milliseconds.
    pub at: i64,
    /// Its errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What is broken in the files, and is served in its last good version.
    pub last_good: Vec<AppPart>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum AppPart {
    /// The whole of it.
    App,
    /// The app's own.
    Hooks,
    Assistant(String),
    Connector(String),
    McpServer(String),
}

impl LastLoad {
    pub(crate) fn first(app: &App) -> Self {
        Self { at: now_ms(), diagnostics: app.diagnostics.clone(), last_good: Vec::new() }
    }

    /// For an `app` that has taken its last good parts from `previous`.
    pub(crate) fn after(previous: &App, app: &App) -> Self {
        let same_hooks = app.hooks.as_ref().zip(previous.hooks.as_ref());
        let same_hooks = same_hooks.filter(|(new, old)| Arc::ptr_eq(&new.library, &old.library));
        let last_good = (same_hooks.map(|_| AppPart::Hooks).into_iter())
            .chain(shared(&app.assistants, &previous.assistants).map(AppPart::Assistant))
            .chain(shared(&app.connectors, &previous.connectors).map(AppPart::Connector))
            .chain(shared(&app.mcp_servers, &previous.mcp_servers).map(AppPart::McpServer));
        Self { last_good: last_good.collect(), ..Self::first(app) }
    }

    pub(crate) fn refused(diagnostics: Vec<Diagnostic>) -> Self {
        Self { at: now_ms(), diagnostics, last_good: vec![AppPart::App] }
    }
}

/// The ids under which both have the very same item. A load makes each of its own anew.
fn shared<'a, T>(
    new: &'a BTreeMap<String, Arc<T>>,
    old: &'a BTreeMap<String, Arc<T>>,
) -> impl Iterator<Item = String> + 'a {
    new.iter().filter(|(id, item)| old.get(*id).is_some_and(|old| Arc::ptr_eq(item, old))).map(|(id, _)| id.clone())
}
