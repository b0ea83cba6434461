//! `/v1/runs`: a user's own recorded runs, with their traces, replay, and saving as a test.

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Json, body::Body};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_engine::Recording;
use yao_store::{RunQuery, RunRecord};
use yao_types::{Cut, Error, Message, Result, Role, Span, SpanKind, unknown_name};
use yao_workbench::replay::{self, Replay, SavedCase};

use crate::auth::Caller;
use crate::body::{self, Path};
use crate::error::ApiResult;
use crate::query::Query;
use crate::state::Shared;

const MOST_LISTED: usize = 200;
const STATUSES: [&str; 4] = ["completed", "cancelled", "error", "paused"];

#[derive(Serialize)]
struct Summary {
    id: String,
    assistant_id: String,
    chat_id: String,
    status: String,
    created_at: i64,
    duration_ms: u64,
    preview: String,
}

#[derive(Serialize)]
pub struct List {
    data: Vec<Summary>,
    /// The `before` that gives the next page.
    next: Option<i64>,
    /// Whether this server records new runs.
    recording: bool,
}

#[derive(Serialize)]
pub struct Detail {
    #[serde(flatten)]
    summary: Summary,
    messages: Vec<Message>,
    spans: Vec<Span>,
    text: String,
    next: Option<Value>,
    error: Option<String>,
    /// The sum of what the spans lack.
    cut: Option<Cut>,
    /// Whether the spans of `onFinish` may yet be added.
    finishing: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct ReplayOptions {
    live: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct SaveOptions {
    overwrite: bool,
}

impl From<RunRecord> for Summary {
    fn from(RunRecord { id, assistant_id, chat_id, status, created_at, duration_ms, preview, .. }: RunRecord) -> Self {
        Self { id, assistant_id, chat_id, status, created_at, duration_ms, preview }
    }
}

pub async fn list(State(state): State<Shared>, caller: Caller, query: Query) -> ApiResult<Json<List>> {
    let page = state.engine.store().runs(caller.owner(), read_query(&caller, &query)?).await?;
    let recording = state.engine.options().record || state.engine.app().settings.record.enabled;
    Ok(Json(List { data: page.runs.into_iter().map(Summary::from).collect(), next: page.next, recording }))
}

fn read_query(caller: &Caller, query: &Query) -> Result<RunQuery> {
    let wrong = |name: &str, why: &str| Error::bad_request(format!("query `{name}`: {why}"));
    let status = query.text("status");
    if let Some(unknown) = status.filter(|status| !STATUSES.contains(status)) {
        return Err(wrong("status", &unknown_name("status", unknown, STATUSES)));
    }
    let before = query.text("before").map(str::parse).transpose();
    let limit = query.text("limit").map_or(Some(MOST_LISTED), |_| query.count("limit", MOST_LISTED));
    let asked = query.text("assistant_id").map(|id| Vec::from_iter(caller.may_use(id).then(|| id.to_owned())));
    Ok(RunQuery {
        assistants: asked.or_else(|| caller.assistants.clone()),
        status: status.map(String::from),
        chat_id: query.parse("chat_id"),
        before: before.map_err(|_| wrong("before", "it must be the `next` of an earlier page"))?,
        limit: limit.ok_or_else(|| wrong("limit", &format!("it must be from 1 to {MOST_LISTED}")))?,
    })
}

pub async fn detail(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<Detail>> {
    let run = own_run(&state, &caller, &id).await?;
    let recording = replay::recording(&run)?;
    let finishing = replay::is_finishing(&run, &recording);
    let Recording { request, mut spans, text, next, error, .. } = recording;
    let mut messages = request.messages;
    if hides_tools(&state, &run, &spans) {
        // A call is in the requests and the hooks that follow it too, so only the outline is left.
        for span in &mut spans {
            (span.input, span.output, span.logs, span.stack) = Default::default();
            span.error = span.error.take().map(|_| "failed".into());
        }
        messages.retain(|message| message.role == Role::User);
    }
    let mut cut = None::<Cut>;
    spans.iter().filter_map(|span| span.cut.as_deref()).for_each(|more| cut.get_or_insert_default().add(more));
    Ok(Json(Detail { summary: run.into(), messages, spans, text, next, error, cut, finishing }))
}

pub async fn replay(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    body: Body,
) -> ApiResult<Response> {
    let run = own_run(&state, &caller, &id).await?;
    let options: ReplayOptions = options(body, &state).await?;
    if options.live {
        // It would act for real on answers from the past, such as a permission check that has since changed.
        require_dev(&state, "a live replay")?;
    }
    caller.assistant(&state.engine.app(), &run.assistant_id)?;
    let recording = replay::recording(&run)?;
    if hides_tools(&state, &run, &recording.spans) {
        let message = "a replay would show calls that `expose_tools` hides; use the command `yao-agent replay`";
        return Err(Error::forbidden(message).into());
    }
    Ok(Json(Replay::run(&state.engine, &run, recording, options.live).await?.comparison()).into_response())
}

pub async fn save(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    body: Body,
) -> ApiResult<Json<SavedCase>> {
    let run = own_run(&state, &caller, &id).await?;
    let SaveOptions { overwrite } = options(body, &state).await?;
    require_dev(&state, "saving a test")?;
    caller.assistant(&state.engine.app(), &run.assistant_id)?;
    let replay = Replay::run(&state.engine, &run, replay::recording(&run)?, false).await?;
    Ok(Json(replay.save(&state.engine, overwrite).await?))
}

async fn options<T: Default + DeserializeOwned>(body: Body, state: &Shared) -> ApiResult<T> {
    match body::text(&body::read(body, state).await?)?.trim() {
        "" => Ok(T::default()),
        text => Ok(body::parse(text).map_err(body::malformed)?),
    }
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
