//! `/v1/chat/sessions/{chat_id}/messages`: a chat's stored messages, a page at a time.

use std::collections::{BTreeMap, BTreeSet};

use axum::Json;
use axum::extract::State;
use axum::http::request::Parts;
use serde::Serialize;
use yao_store::{MessageQuery, MessageRange, StoredMessage};
use yao_types::Row;

use super::assistants::{DEFAULT_LOCALE, Info};
use super::sessions::Time;
use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::query::Query;
use crate::request::Selectors;
use crate::state::Shared;

#[derive(Serialize)]
pub struct List {
    /// Those that speak on this page, as far as the caller may see them.
    assistants: BTreeMap<String, Info>,
    chat_id: String,
    count: usize,
    messages: Vec<Message>,
}

#[derive(Serialize)]
struct Message {
    id: i64,
    chat_id: String,
    request_id: String,
    #[serde(flatten)]
    row: Row,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
    sequence: i64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    superseded: bool,
    created_at: Time,
    updated_at: Time,
}

impl Message {
    fn new(stored: StoredMessage, chat_id: &str) -> Self {
        let StoredMessage { id, request_id, sequence, mode, created_at, superseded, row } = stored;
        let created_at = Time(created_at);
        Self {
            id,
            chat_id: chat_id.to_owned(),
            request_id,
            row,
            mode,
            sequence,
            superseded,
            created_at,
            updated_at: created_at,
        }
    }
}

pub async fn list(
    State(state): State<Shared>,
    caller: Caller,
    Path(chat_id): Path<String>,
    query: Query,
    head: Parts,
) -> ApiResult<Json<List>> {
    let app = state.engine.app();
    let stored = state.engine.store().messages(caller.owner(), &chat_id, wanted(&query, app.hiding_tools())).await?;

    let locale = Some(Selectors::new(&head, None).locale()).filter(|locale| !locale.is_empty());
    let locale = locale.as_deref().unwrap_or(DEFAULT_LOCALE);
    let speakers: BTreeSet<_> = stored.iter().filter_map(|message| message.row.assistant_id.as_deref()).collect();
    let speakers = speakers.into_iter().filter_map(|id| caller.assistant(&app, id).ok());
    let assistants = speakers.map(|assistant| (assistant.id.clone(), Info::new(&app, assistant, locale))).collect();

    let messages: Vec<_> = stored.into_iter().map(|message| Message::new(message, &chat_id)).collect();
    Ok(Json(List { assistants, chat_id, count: messages.len(), messages }))
}

fn wanted(query: &Query, hiding_tools: Vec<String>) -> MessageQuery {
    let positive = |name| query.parse::<i64>(name).filter(|number| *number > 0);
    let range = (positive("before_id").map(MessageRange::BeforeId))
        .or(positive("before_sequence").map(MessageRange::BeforeSequence))
        .or(query.count("offset", usize::MAX).map(MessageRange::Offset));
    MessageQuery {
        request_id: query.parse("request_id"),
        role: query.parse("role"),
        block_id: query.parse("block_id"),
        thread_id: query.parse("thread_id"),
        kind: query.parse("type"),
        with_superseded: query.flag("all").unwrap_or(false),
        hiding_tools,
        range: range.unwrap_or(MessageRange::Newest),
        limit: query.count("limit", 1000).unwrap_or(100),
    }
}
