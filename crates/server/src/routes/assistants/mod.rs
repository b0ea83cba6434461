//! `/v1/agent/assistants`: the catalogue that Yao's clients browse.

mod describe;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use yao_app::{App, Assistant};
use yao_types::Object;

pub use describe::Info;
use describe::{Detail, describe};

use crate::auth::Caller;
use crate::body::Path;
use crate::error::ApiResult;
use crate::query::Query;
use crate::state::Shared;

pub const DEFAULT_LOCALE: &str = "en-us";

#[derive(Serialize)]
pub struct List {
    data: Vec<Object>,
    /// This and `prev` are 0 when there is no such page.
    next: usize,
    page: usize,
    pagecount: usize,
    pagesize: usize,
    prev: usize,
    total: usize,
}

#[derive(Serialize)]
pub struct Tag {
    value: String,
    label: String,
}

pub async fn list(State(state): State<Shared>, caller: Caller, query: Query) -> Json<List> {
    let app = state.engine.app();
    let mut found: Vec<_> = caller.visible(&app).filter(|assistant| matches(&app, assistant, &query)).collect();
    found.sort_by_key(|assistant| (assistant.package.sort.unwrap_or(0), Reverse(assistant.modified)));

    let (page, select) = (query.page(), query.list("select"));
    let pagecount = found.len().div_ceil(page.size);
    let shown = found.iter().skip(page.offset()).take(page.size);
    Json(List {
        data: shown.map(|assistant| describe(&app, assistant, Detail::Listed, &select, Some(locale(&query)))).collect(),
        next: if page.number < pagecount { page.number + 1 } else { 0 },
        page: page.number,
        pagecount,
        pagesize: page.size,
        prev: page.number - 1,
        total: found.len(),
    })
}

pub async fn get(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    query: Query,
) -> ApiResult<Json<Object>> {
    let app = state.engine.app();
    Ok(Json(describe(&app, caller.assistant(&app, &id)?, Detail::Single, &query.list("select"), query.text("locale"))))
}

pub async fn info(
    State(state): State<Shared>,
    caller: Caller,
    Path(id): Path<String>,
    query: Query,
) -> ApiResult<Json<Info>> {
    let app = state.engine.app();
    Ok(Json(Info::new(&app, caller.assistant(&app, &id)?, locale(&query))))
}

pub async fn tags(State(state): State<Shared>, caller: Caller, query: Query) -> Json<Vec<Tag>> {
    let app = state.engine.app();
    let mut labels = BTreeMap::new();
    for assistant in caller.visible(&app).filter(|assistant| matches(&app, assistant, &query)) {
        for tag in &assistant.package.tags {
            labels.entry(tag.clone()).or_insert_with(|| assistant.translate(tag, locale(&query)));
        }
    }
    Json(labels.into_iter().map(|(value, label)| Tag { value, label }).collect())
}

fn locale(query: &Query) -> &str {
    query.text("locale").unwrap_or(DEFAULT_LOCALE)
}

fn matches(app: &App, assistant: &Assistant, query: &Query) -> bool {
    let package = &assistant.package;
    let mut kinds = [query.list("type"), query.list("types")].concat();
    if kinds.is_empty() {
        kinds.push("assistant");
    }
    let (ids, tags) = (query.list("assistant_ids"), query.list("tags"));
    let flags = [
        ("built_in", assistant.built_in),
        ("mentionable", package.mentionable == Some(true)),
        ("automated", package.automated == Some(true)),
        ("sandbox", false),
    ];
    let connectors = [assistant.connector.as_deref(), describe::connector(app, assistant)];

    kinds.contains(&assistant.kind())
        && query.text("assistant_id").is_none_or(|id| id == assistant.id)
        && (ids.is_empty() || ids.contains(&assistant.id.as_str()))
        && (tags.is_empty() || package.tags.iter().any(|tag| tags.contains(&tag.as_str())))
        && query.text("connector").is_none_or(|wanted| connectors.contains(&Some(wanted)))
        && flags.into_iter().all(|(name, set)| query.flag(name).is_none_or(|wanted| wanted == set))
        && query.text("keywords").is_none_or(|keywords| mentions(assistant, &keywords.trim().to_lowercase()))
}

fn mentions(assistant: &Assistant, keywords: &str) -> bool {
    let package = &assistant.package;
    let written = [Some(&package.name), package.description.as_ref(), package.capabilities.as_ref()];
    let texts = written.into_iter().flatten().map(|text| assistant.translate(text, DEFAULT_LOCALE));
    let translations = assistant.locales.own().values().flat_map(|texts| texts.values().cloned());
    texts.chain(translations).any(|text| text.to_lowercase().contains(keywords))
}
