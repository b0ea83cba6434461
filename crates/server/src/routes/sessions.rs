//! `/v1/chat/sessions`: the caller's own chats.

use axum::Json;
use axum::extract::State;
use chrono::{DateTime, Datelike, Local, NaiveDate, SecondsFormat, Weekday};
use serde::{Deserialize, Serialize, Serializer};
use yao_store::{Chat, ChatQuery, ChatStatus, ChatUpdate};
use yao_types::Object;

use crate::auth::Caller;
use crate::body::{JsonBody, Path};
use crate::error::ApiResult;
use crate::query::Query;
use crate::state::Shared;

/// Unix milliseconds, sent as RFC 3339.
#[derive(Clone, Copy)]
pub struct Time(pub i64);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let time = DateTime::from_timestamp_millis(self.0).unwrap_or_default();
        time.to_rfc3339_opts(SecondsFormat::Millis, true).serialize(serializer)
    }
}

#[derive(Serialize)]
pub struct Session {
    chat_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    assistant_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_connector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_workspace: Option<String>,
    status: ChatStatus,
    public: bool,
    share: &'static str,
    sort: i32,
    last_message_at: Time,
    #[serde(skip_serializing_if = "Object::is_empty")]
    metadata: Object,
    created_at: Time,
    updated_at: Time,
    #[serde(rename = "__yao_created_by")]
    created_by: String,
    #[serde(rename = "__yao_team_id", skip_serializing_if = "Option::is_none")]
    team_id: Option<String>,
    #[serde(rename = "__yao_tenant_id", skip_serializing_if = "Option::is_none")]
    tenant_id: Option<String>,
}

impl Session {
    fn new(chat: Chat, owner: &str) -> Self {
        let filled = |text: Option<String>| text.filter(|text| !text.is_empty());
        Self {
            chat_id: chat.chat_id,
            title: filled(chat.title),
            assistant_id: chat.assistant_id,
            last_connector: filled(chat.last_connector),
            last_mode: filled(chat.last_mode),
            last_workspace: filled(chat.last_workspace),
            status: chat.status,
            // No route shares or pins a chat, but Yao's clients read these.
            public: false,
            share: "private",
            sort: 0,
            last_message_at: Time(chat.last_message_at),
            metadata: chat.metadata,
            created_at: Time(chat.created_at),
            updated_at: Time(chat.updated_at),
            created_by: owner.to_owned(),
            team_id: chat.team_id,
            tenant_id: chat.tenant_id,
        }
    }
}

#[derive(Serialize)]
pub struct List {
    #[serde(flatten)]
    sessions: Sessions,
    page: usize,
    pagecount: usize,
    pagesize: usize,
    total: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Sessions {
    Data(Vec<Session>),
    Groups(Vec<Group>),
}

#[derive(Serialize)]
struct Group {
    label: &'static str,
    key: &'static str,
    chats: Vec<Session>,
    count: usize,
}

#[derive(Serialize)]
pub struct Receipt {
    chat_id: String,
    message: &'static str,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Asc,
    #[default]
    Desc,
}

pub async fn list(State(state): State<Shared>, caller: Caller, query: Query) -> ApiResult<Json<List>> {
    let page = query.page();
    // A `+` in an offset that was not percent-encoded arrives as a space.
    let time = |name| Some(DateTime::parse_from_rfc3339(&query.text(name)?.replace(' ', "+")).ok()?.timestamp_millis());
    let wanted = ChatQuery {
        assistant_id: query.parse("assistant_id"),
        status: query.parse("status"),
        keywords: query.parse("keywords"),
        search: query.parse("search"),
        chat_id_prefix: query.parse("chat_id_prefix"),
        from: time("start_time"),
        until: time("end_time"),
        time_field: query.choice("time_field")?,
        order_by: query.choice("order_by")?,
        ascending: query.choice::<Direction>("order")? == Direction::Asc,
        offset: page.offset(),
        limit: page.size,
    };
    let found = state.engine.store().chats(caller.owner(), wanted).await?;

    let sessions: Vec<_> = found.chats.into_iter().map(|chat| Session::new(chat, caller.owner())).collect();
    let grouped = query.text("group_by") == Some("time") && !sessions.is_empty();
    Ok(Json(List {
        sessions: if grouped { Sessions::Groups(group_by_age(sessions)) } else { Sessions::Data(sessions) },
        page: page.number,
        pagecount: found.total.div_ceil(page.size).max(1),
        pagesize: page.size,
        total: found.total,
    }))
}

pub async fn get(State(state): State<Shared>, caller: Caller, Path(chat_id): Path<String>) -> ApiResult<Json<Session>> {
    Ok(Json(Session::new(state.engine.store().chat(caller.owner(), &chat_id).await?, caller.owner())))
}

pub async fn update(
    State(state): State<Shared>,
    caller: Caller,
    Path(chat_id): Path<String>,
    JsonBody(change): JsonBody<ChatUpdate>,
) -> ApiResult<Json<Receipt>> {
    state.engine.store().update_chat(caller.owner(), &chat_id, change).await?;
    Ok(Json(Receipt { chat_id, message: "Chat updated successfully" }))
}

pub async fn delete(
    State(state): State<Shared>,
    caller: Caller,
    Path(chat_id): Path<String>,
) -> ApiResult<Json<Receipt>> {
    state.engine.delete_chat(caller.owner(), &chat_id).await?;
    Ok(Json(Receipt { chat_id, message: "Chat deleted successfully" }))
}

/// A group's key and label, newest first.
const AGES: [(&str, &str); 5] = [
    ("today", "Today"),
    ("yesterday", "Yesterday"),
    ("this_week", "This Week"),
    ("this_month", "This Month"),
    ("earlier", "Earlier"),
];

fn group_by_age(mut sessions: Vec<Session>) -> Vec<Group> {
    let today = Local::now().date_naive();
    let day =
        |time: Time| DateTime::from_timestamp_millis(time.0).unwrap_or_default().with_timezone(&Local).date_naive();
    let groups = AGES.into_iter().map(|(key, label)| {
        let chats: Vec<_> = sessions.extract_if(.., |chat| age(day(chat.last_message_at), today) == key).collect();
        Group { label, key, count: chats.len(), chats }
    });
    groups.filter(|group| group.count > 0).collect()
}

fn age(day: NaiveDate, today: NaiveDate) -> &'static str {
    match (today - day).num_days() {
        ..=0 => "today",
        1 => "yesterday",
        days if days <= today.weekday().days_since(Weekday::Sun).into() => "this_week",
        days if days <= today.day0().into() => "this_month",
        _ => "earlier",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn weeks_begin_on_sunday_and_months_on_the_first() {
        let thursday = "2025-06-12".parse().unwrap();
        let days = ["06-12", "06-11", "06-08", "06-07", "06-01", "05-31"];
        let ages = days.map(|day| super::age(format!("2025-{day}").parse().unwrap(), thursday));
        assert_eq!(ages, ["today", "yesterday", "this_week", "this_month", "this_month", "earlier"]);
    }
}
