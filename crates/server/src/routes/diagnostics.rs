//! `GET /v1/diagnostics`: what is wrong with the app's files as they were last loaded. Only `--dev` tells.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use yao_app::App;
use yao_engine::{AppPart, LastLoad};
use yao_types::{Diagnostic, Error, Place, Severity};

use crate::auth::Caller;
use crate::error::ApiResult;
use crate::state::Shared;

const MOST_LISTED: usize = 50;

/// In characters. A longer line is minified code, which would tell nobody anything.
const LONGEST_SOURCE: usize = 500;

#[derive(Default, Serialize)]
pub struct Report {
    dev: bool,
    loaded_at: i64,
    errors: Vec<Problem>,
    /// How many there are, listed or not.
    error_count: usize,
    /// The assistants that have no version to serve.
    broken: Vec<String>,
    last_good: Vec<AppPart>,
}

#[derive(Serialize)]
struct Problem {
    path: String,
    line: u32,
    column: u32,
    message: String,
    source: Option<String>,
}

pub async fn report(State(state): State<Shared>, caller: Caller) -> ApiResult<Json<Report>> {
    // In this order, so that the app is never older than `loaded_at` says.
    let (load, app) = (state.engine.last_load(), state.engine.app());
    if !state.engine.options().dev {
        return Ok(Json(Report { loaded_at: load.at, ..Report::default() }));
    }
    let report = tokio::task::spawn_blocking(move || in_full(&app, &load, &caller)).await;
    Ok(Json(report.map_err(|error| Error::internal(error.to_string()))?))
}

/// A key that is limited to some assistants learns only of those.
fn in_full(app: &App, load: &LastLoad, caller: &Caller) -> Report {
    let may_see = |owner: Option<&str>| owner.map_or(caller.assistants.is_none(), |id| caller.may_use(id));
    let errors = load.diagnostics.iter().filter(|found| found.severity == Severity::Error);
    let errors: Vec<_> =
        errors.filter(|error| may_see(app.owner_of(&app.root.join(&error.place.path)).as_deref())).collect();
    let last_good = load.last_good.iter().filter(|part| match part {
        AppPart::App => true,
        AppPart::Assistant(id) => may_see(Some(id)),
        AppPart::Hooks | AppPart::Connector(_) | AppPart::McpServer(_) => may_see(None),
    });
    Report {
        dev: true,
        loaded_at: load.at,
        error_count: errors.len(),
        errors: errors.into_iter().take(MOST_LISTED).map(|error| problem(app, error)).collect(),
        broken: app.broken.keys().filter(|id| caller.may_use(id)).cloned().collect(),
        last_good: last_good.cloned().collect(),
    }
}

fn problem(app: &App, Diagnostic { place: Place { path, line, column }, message, .. }: &Diagnostic) -> Problem {
    // Keys are starred out by their looks, which is not sure enough for a file that has other users' keys.
    let has_users_keys = app.settings.auth.is_some() && path.parent() == Some("agent".as_ref());
    let source = (!has_users_keys).then(|| yao_app::source_line(&app.root, path, *line)).flatten();
    let source = source.filter(|source| source.chars().count() <= LONGEST_SOURCE);
    let message = match message.split_once(['"', '`']).filter(|_| has_users_keys) {
        Some((before_quote, _)) => format!("{before_quote}… (the server's log has the rest)"),
        None => message.clone(),
    };
    Problem { path: path.display().to_string(), line: *line, column: *column, message, source }
}
