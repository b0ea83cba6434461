//! `/v1/runs`: a user's own recorded runs, with their traces, replay, and saving as a test.

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Json, body::Body};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_engine::Recording;
use yao_store::RunRecord;
use yao_types::{Error, Result, Span, SpanKind};
use yao_workbench::replay::{self, Replay, SavedCase};

use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::ApiResult;
use crate::query::Query;
use crate::state::Shared;

const MOST_LISTED: usize = 200;

#[derive(Serialize)]
struct Summary {
    id: String,
    assistant_id: String,
    chat_id: String,
    status: String,
    created_at: i64,
    duration_ms: u64,
}

#[derive(Serialize)]
pub struct List {
    data: Vec<Summary>,
}

#[derive(Serialize)]
pub struct Detail {
    #[serde(flatten)]
    summary: Summary,
    spans: Vec<Span>,
    text: String,
    next: Option<Value>,
    error: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct ReplayOptions {
    live: bool,
}

impl From<RunRecord> for Summary {
    fn from(RunRecord { id, assistant_id, chat_id, status, created_at, duration_ms, .. }: RunRecord) -> Self {
        Self { id, assistant_id, chat_id, status, created_at, duration_ms }
    }
}

pub async fn list(State(state): State<Shared>, caller: Caller, query: Query) -> ApiResult<Json<List>> {
    let runs = state.engine.store().runs(caller.owner(), query.text("chat_id"), MOST_LISTED).await?;
    let reachable = runs.into_iter().filter(|run| caller.may_use(&run.assistant_id));
    Ok(Json(List { data: reachable.map(Summary::from).collect() }))
}

pub async fn detail(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<Detail>> {
    let run = own_run(&state, &caller, &id).await?;
    let Recording { mut spans, text, next, error, .. } = replay::recording(&run)?;
    if hides_tools(&state, &run, &spans) {
        // A call is in the requests and the hooks that follow it too, so only the outline is left.
        for span in &mut spans {
            (span.input, span.output, span.logs) = Default::default();
            span.error = span.error.take().map(|_| "failed".into());
        }
    }
    Ok(Json(Detail { summary: run.into(), spans, text, next, error }))
}

pub async fn replay(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    body: Body,
) -> ApiResult<Response> {
    let run = own_run(&state, &caller, &id).await?;
    let options: ReplayOptions = match body::text(&body::read(body, &state).await?)?.trim() {
        "" => ReplayOptions::default(),
        text => body::parse(text).map_err(body::malformed)?,
    };
    if options.live {
        // It would act for real on answers from the past, such as a permission check that has since changed.
        require_dev(&state, "a live replay")?;
    }
    caller.assistant(&state.engine.app(), &run.assistant_id)?;
    if hides_tools(&state, &run, &replay::recording(&run)?.spans) {
        let message = "a replay would show calls that `expose_tools` hides; use the command `yao-agent replay`";
        return Err(Error::forbidden(message).into());
    }
    Ok(Json(Replay::run(&state.engine, &run, options.live).await?.comparison()).into_response())
}

pub async fn save(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<SavedCase>> {
    let run = own_run(&state, &caller, &id).await?;
    require_dev(&state, "saving a test")?;
    let app = state.engine.app();
    caller.assistant(&app, &run.assistant_id)?;
    Ok(Json(Replay::run(&state.engine, &run, false).await?.save(&app)?))
}

async fn own_run(state: &Shared, caller: &Caller, id: &str) -> Result<RunRecord> {
    let run = state.engine.store().run(Some(caller.owner()), id).await?;
    if caller.may_use(&run.assistant_id) {
        Ok(run)
    } else {
        Err(Error::not_found(format!("there is no recorded run `{id}`")))
    }
}

fn hides_tools(state: &Shared, run: &RunRecord, spans: &[Span]) -> bool {
    let hiding = state.engine.app().hiding_tools();
    hiding.contains(&run.assistant_id)
        || spans.iter().any(|span| span.kind == SpanKind::Run && hiding.contains(&span.name))
}

fn require_dev(state: &Shared, action: &str) -> Result<()> {
    if state.engine.options().dev { Ok(()) } else { Err(Error::forbidden(format!("{action} needs `serve --dev`"))) }
}
