//! `ctx.search`.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_script::Reply;
use yao_types::{Error, Result, SearchQuery};

use super::later;
use crate::batch::{Until, in_slots, settle};
use crate::run::Run;
use crate::search::Source;

#[derive(Deserialize)]
pub struct Batch {
    until: Until,
    requests: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    r#type: String,
    #[serde(flatten)]
    query: SearchQuery,
    rerank: Option<Rerank>,
}

#[derive(Deserialize)]
struct Rerank {
    top_n: Option<usize>,
}

#[derive(Serialize)]
struct Searched {
    r#type: String,
    query: String,
    source: Source,
    total: usize,
    items: Vec<Value>,
    duration_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn call(run: &Run, Batch { until, requests }: Batch) -> Result<Reply> {
    let count = requests.len();
    let members: Vec<_> = requests.into_iter().map(|member| search(run.forked("search"), member)).collect();
    later(async move { Ok(in_slots(count, settle(until, members, |searched| !searched.items.is_empty()).await?)) })
}

async fn search(run: Run, Member { r#type, mut query, rerank }: Member) -> Result<Searched> {
    let began = Instant::now();
    let settings = &run.assistant.search;
    let uses = run.assistant.uses.or(&run.exchange.root.uses);
    query.limit.get_or_insert(settings.max_results);
    let found = async {
        if r#type != "web" {
            return Err(Error::config(format!("only web search is supported, not {type:?}")));
        }
        let items = run.search_web(&uses, &query, Source::Hook).await?;
        run.rank(&uses, &query.query, items, rerank.map(|rerank| rerank.top_n.unwrap_or(settings.top_n))).await
    };
    let (items, error) = match found.await {
        Ok(items) => (items, None),
        Err(error) => (Vec::new(), Some(run.survive(error)?.message)),
    };
    let duration_ms = began.elapsed().as_millis() as u64;
    Ok(Searched { r#type, query: query.query, source: Source::Hook, total: items.len(), items, duration_ms, error })
}
