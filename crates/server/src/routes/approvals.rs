//! `/v1/approvals`: the calls that wait for the caller's decision.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_engine::Settled;
use yao_store::{ApprovalStatus, StoredApproval};
use yao_types::{Accept, Approval, Decided, Decision, Error, Object, Result};

use super::kept_runs;
use super::start::id_headers;
use crate::auth::Caller;
use crate::body::{self, Path, malformed};
use crate::error::ApiResult;
use crate::query::Query;
use crate::request::Selectors;
use crate::state::Shared;
use crate::wire::kept::Extent;
use crate::wire::kept_completion;
use crate::wire::responses::APPROVAL_PREFIX;

const MOST_LISTED: usize = 1000;

#[derive(Serialize)]
pub struct Listing {
    data: Vec<Approval>,
    has_more: bool,
}

#[derive(Serialize)]
pub struct Record {
    #[serde(flatten)]
    approval: Approval,
    status: ApprovalStatus,
    decision: Option<Decided>,
}

/// A key that is not known may be a misspelt edit, and must not approve the call as it stands.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `approved`")]
struct DecisionRequest {
    approved: bool,
    reason: Option<String>,
    arguments: Option<Object>,
    stream: Option<bool>,
    /// The last chunk has the usage whatever this says.
    #[serde(rename = "stream_options")]
    _stream_options: Option<Value>,
}

impl From<StoredApproval> for Record {
    fn from(stored: StoredApproval) -> Self {
        Self { approval: stored.asked.approval, status: stored.status, decision: stored.decided }
    }
}

pub async fn list(State(state): State<Shared>, caller: Caller, query: Query) -> ApiResult<Json<Listing>> {
    let limit = query.count("limit", MOST_LISTED).unwrap_or(MOST_LISTED);
    let (mut data, mut after) = (Vec::<Approval>::new(), query.text("after").map(String::from));
    loop {
        let page = state.engine.store().open_approvals(&caller.identity, after.as_deref(), limit + 1).await?;
        let is_last = page.len() <= limit;
        after = page.last().map(|stored| stored.asked.approval.id.clone());
        data.extend(page.into_iter().filter(|stored| reaches(&caller, stored)).map(|stored| stored.asked.approval));
        if is_last || data.len() > limit {
            break;
        }
    }
    let has_more = data.len() > limit;
    data.truncate(limit);
    Ok(Json(Listing { data, has_more }))
}

pub async fn get(State(state): State<Shared>, caller: Caller, Path(id): Path<String>) -> ApiResult<Json<Record>> {
    Ok(Json(find(&state, &caller, &id).await?.into()))
}

pub async fn decide(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    request: Request,
) -> ApiResult<Response> {
    let (head, body) = request.into_parts();
    let body = body::read(body, &state).await?;
    let DecisionRequest { approved, reason, arguments, stream, .. } =
        body::parse(body::text(&body)?).map_err(malformed)?;
    let (engine, accept) = (&state.engine, Selectors::new(&head, None).accept());

    let id = find(&state, &caller, &id).await?.asked.approval.id;
    let Settled { approval, rest_from } =
        engine.decide(&caller.identity, &id, Decision { approved, reason, arguments }).await?;
    let run_id = approval.asked.approval.run_id.clone();
    let accepted = (StatusCode::ACCEPTED, Json(Record::from(approval)));
    // The decision stands, whether or not its run can be shown to this caller.
    let Ok(run) = kept_runs::find(&state, &caller, &run_id).await else { return Ok(accepted.into_response()) };

    let (chat_id, extent) = (run.head.chat_id.clone(), Extent::Reply { from_event: rest_from, approval_ids: vec![id] });
    let response = if stream == Some(true) || accept != Accept::Standard {
        kept_completion::stream(run, accept, extent, 0, engine.options().dev)
    } else {
        let whole = kept_completion::whole(run, extent, engine.options().dev).await;
        whole.map(|whole| whole.unwrap_or_else(|| accepted.into_response())).into_response()
    };
    Ok((id_headers(&run_id, &chat_id), response).into_response())
}

/// By its own id, or by that of its item in a response.
pub async fn find(state: &Shared, caller: &Caller, id: &str) -> Result<StoredApproval> {
    let id = id.strip_prefix(APPROVAL_PREFIX).unwrap_or(id);
    let found = Some(state.engine.approval(&caller.identity, id).await?).filter(|stored| reaches(caller, stored));
    found.ok_or_else(|| Error::not_found(format!("there is no approval `{id}`")))
}

/// A key that is limited to some assistants reaches the calls of others only by their scope.
fn reaches(caller: &Caller, StoredApproval { asked, .. }: &StoredApproval) -> bool {
    let has_scope = asked.approval.scope.as_deref().is_some_and(|scope| caller.identity.lacks(scope).is_none());
    has_scope || caller.may_use(&asked.root_id)
}
