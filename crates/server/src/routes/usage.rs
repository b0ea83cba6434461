//! `GET /v1/usage`: what the caller has used, or everybody.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use yao_store::{UsageQuery, UsageRow, parse_time};
use yao_types::{Error, Object, Result, unknown_name};

use crate::auth::Caller;
use crate::error::ApiResult;
use crate::query::Query;
use crate::state::Shared;

const SCOPE_FOR_ALL: &str = "usage:all";
const PARAMETERS: [&str; 4] = ["group_by", "start_time", "end_time", "user"];

#[derive(Serialize)]
pub struct Report {
    data: Vec<Object>,
}

pub async fn report(State(state): State<Shared>, caller: Caller, query: Query) -> ApiResult<Json<Report>> {
    let query = read(caller, &query)?;
    state.engine.flush_usage().await;
    let rows = state.engine.store().usage(query).await?;
    Ok(Json(Report { data: rows.iter().map(UsageRow::fields).collect() }))
}

/// A parameter that was ignored would give a wrong bill, so each slip is an error.
fn read(Caller { identity, .. }: Caller, query: &Query) -> Result<UsageQuery> {
    if let Some(unknown) = query.names().find(|name| !PARAMETERS.contains(name)) {
        return Err(Error::bad_request(unknown_name("parameter", unknown, PARAMETERS)));
    }
    let within = |name| move |error: Error| error.within(format_args!("query `{name}`"));
    // A time zone's `+` is a space unless the client has escaped it.
    let time =
        |name| query.text(name).map(|text| parse_time(&text.replace(' ', "+")).map_err(within(name))).transpose();
    let groups = query.all("group_by").flat_map(|list| list.split(',')).filter(|name| !name.trim().is_empty());
    let group_by = groups.map(str::parse).collect::<Result<_>>().map_err(within("group_by"))?;

    let asked = query.text("user").map(String::from);
    let (user_id, tenant_id) = match identity.lacks(SCOPE_FOR_ALL) {
        None => (asked, identity.tenant_id),
        Some(_) if asked.is_none_or(|asked| asked == identity.user_id) => (Some(identity.user_id), None),
        Some(_) => return Err(Error::forbidden(format!("another user's usage needs the scope `{SCOPE_FOR_ALL}`"))),
    };
    Ok(UsageQuery { user_id, tenant_id, start: time("start_time")?, end: time("end_time")?, group_by })
}
