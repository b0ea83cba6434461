//! `/v1/runs`: a user's own recorded runs, with their traces, replay, and saving as a test.

use axum::extract::State;
use axum::http::Uri;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, body::Body};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_store::RunRecord;
use yao_types::{Error, Result, Span, json};
use yao_workbench::replay::{self, Replay, SavedCase};

use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::ApiResult;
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
struct List {
    data: Vec<Summary>,
}

#[derive(Serialize)]
struct Detail {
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

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/v1/runs", get(list))
        .route("/v1/runs/{id}", get(detail))
        .route("/v1/runs/{id}/replay", post(replay))
        .route("/v1/runs/{id}/save", post(save))
}

async fn list(State(state): State<Shared>, caller: Caller, uri: Uri) -> ApiResult<Json<List>> {
    let mut query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let chat_id = query.find(|(name, value)| name == "chat_id" && !value.is_empty()).map(|(_, value)| value);
    let runs = state.engine.store().runs(&caller.identity.user_id, chat_id.as_deref(), MOST_LISTED).await?;
    let reachable = runs.into_iter().filter(|run| caller.may_use(&run.assistant_id));
    Ok(Json(List { data: reachable.map(Summary::from).collect() }))
}

async fn detail(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<Detail>> {
    let run = own_run(&state, &caller, &id).await?;
    let yao_pipeline::Recording { spans, text, next, error, .. } = replay::recording(&run)?;
    Ok(Json(Detail { summary: run.into(), spans, text, next, error }))
}

async fn replay(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    body: Body,
) -> ApiResult<Response> {
    let run = own_run(&state, &caller, &id).await?;
    let options: ReplayOptions = match body::text(&body::read(body, &state).await?)?.trim() {
        "" => ReplayOptions::default(),
        text => json::parse(text).map_err(body::malformed)?,
    };
    if options.live {
        // It would act for real on answers from the past, such as a permission check that has since changed.
        require_dev(&state, "a live replay")?;
    }
    caller.assistant(&state.engine.app(), &run.assistant_id)?;
    Ok(Json(Replay::run(&state.engine, &run, options.live).await?.comparison()).into_response())
}

async fn save(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<SavedCase>> {
    let run = own_run(&state, &caller, &id).await?;
    require_dev(&state, "saving a test")?;
    let app = state.engine.app();
    caller.assistant(&app, &run.assistant_id)?;
    Ok(Json(Replay::run(&state.engine, &run, false).await?.save(&app)?))
}

async fn own_run(state: &Shared, caller: &Caller, id: &str) -> Result<RunRecord> {
    let run = state.engine.store().run(Some(&caller.identity.user_id), id).await?;
    if caller.may_use(&run.assistant_id) {
        Ok(run)
    } else {
        Err(Error::not_found(format!("there is no recorded run `{id}`")))
    }
}

fn require_dev(state: &Shared, action: &str) -> Result<()> {
    if state.engine.options().dev { Ok(()) } else { Err(Error::forbidden(format!("{action} needs `serve --dev`"))) }
}
