//! `ctx.search`.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use yao_script::Reply;
use yao_types::{Error, Result, SearchQuery, json};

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
    query: String,
    /// Read later, as a wrong option is that search's failure and no exception.
    #[serde(flatten)]
    options: Value,
}

#[derive(Deserialize)]
struct Options {
    limit: Option<usize>,
    sites: Option<Vec<String>>,
    time_range: Option<String>,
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

async fn search(run: Run, Member { r#type, query, options }: Member) -> Result<Searched> {
    let began = Instant::now();
    let settings = &run.assistant.search;
    let uses = run.assistant.uses.or(&run.exchange.root.uses);
    let found = async {
        if r#type != "web" {
            return Err(Error::config(format!("only web search is supported, not {type:?}")));
        }
        let Options { limit, sites, time_range, rerank } = json::convert(&options).map_err(Error::hook)?;
        let limit = Some(limit.filter(|limit| *limit > 0).unwrap_or(settings.max_results));
        let search = SearchQuery { query: query.clone(), limit, sites: sites.unwrap_or_default(), time_range };
        let items = run.search_web(&uses, &search, Source::Hook).await?;
        run.rank(&uses, &query, items, rerank.map(|rerank| rerank.top_n.unwrap_or(settings.top_n))).await
    };
    let (items, error) = match found.await {
        Ok(items) => (items, None),
        Err(error) => (Vec::new(), Some(run.survive(error)?.message)),
    };
    let duration_ms = began.elapsed().as_millis() as u64;
    Ok(Searched { r#type, query, source: Source::Hook, total: items.len(), items, duration_ms, error })
}
