//! `ctx.search`.

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use yao_journal::EffectKey;
use yao_types::{Error, Result, SearchQuery, json};

use crate::batch::{BatchMode, in_slots, settle};
use crate::knowledge;
use crate::run::Run;
use crate::search::found::Found;
use crate::search::ranking::{Hit, rank};
use crate::search::web::{Search, Source};

#[derive(Deserialize, TS)]
pub struct Searches {
    mode: BatchMode,
    requests: Vec<WantedSearch>,
}

#[derive(Deserialize, TS)]
struct WantedSearch {
    r#type: String,
    query: String,
    /// Read later, as a wrong option is that search's failure and no exception.
    #[serde(flatten)]
    #[ts(skip)]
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
struct KnowledgeOptions {
    threshold: Option<f64>,
}

#[derive(Deserialize)]
struct Rerank {
    top_n: Option<usize>,
}

#[derive(Serialize, TS)]
#[ts(type = "object")]
pub struct Searched {
    r#type: String,
    query: String,
    source: Source,
    total: usize,
    items: Vec<Hit>,
    duration_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn call(
    search: &Arc<Search>,
    run: &Run,
    Searches { mode, requests }: Searches,
) -> impl Future<Output = Result<Vec<Option<Searched>>>> + use<> {
    let calls = requests.into_iter().map(|wanted| {
        let run = run.forked("search");
        (run.site.path.clone(), one(search.clone(), run, wanted))
    });
    let calls: Vec<_> = calls.collect();
    async move { Ok(in_slots(calls.len(), settle(mode, calls, |searched| !searched.items.is_empty()).await?)) }
}

async fn one(search: Arc<Search>, run: Run, WantedSearch { r#type, query, options }: WantedSearch) -> Result<Searched> {
    let began = Instant::now();
    let settings = &run.assistant.search;
    let uses = run.assistant.uses.or(&run.request.root.uses);
    let found = async {
        let Options { limit, sites, time_range, rerank } = json::convert(&options).map_err(Error::hook)?;
        let limit = limit.filter(|limit| *limit > 0);
        let (kind, items) = match r#type.as_str() {
            "web" => {
                let limit = Some(limit.unwrap_or(settings.max_results));
                let asked = SearchQuery { query: query.clone(), limit, sites: sites.unwrap_or_default(), time_range };
                let items = search.find(&run, &uses, &asked, Source::Hook).await?;
                ("web", items.into_iter().map(Found::from).collect())
            }
            "kb" => ("kb", Box::pin(in_knowledge(&search, &run, &query, limit, &options)).await?),
            _ => return Err(Error::config(format!("only \"web\" and \"kb\" can be searched, not {type:?}"))),
        };
        rank(&search, &run, &uses, &query, kind, items, rerank.map(|rerank| rerank.top_n.unwrap_or(settings.top_n)))
            .await
    };
    let (items, error) = match found.await {
        Ok(items) => (items, None),
        Err(error) => (Vec::new(), Some(run.log().survive(error)?.message)),
    };
    let duration_ms =
        run.site.path.fact(|| EffectKey::fact("the time of a search"), || began.elapsed().as_millis() as u64);
    Ok(Searched { r#type, query, source: Source::Hook, total: items.len(), items, duration_ms, error })
}

async fn in_knowledge(
    search: &Search,
    run: &Run,
    query: &str,
    limit: Option<usize>,
    options: &Value,
) -> Result<Vec<Found>> {
    let KnowledgeOptions { threshold } = json::convert(options).map_err(Error::hook)?;
    let mut found = knowledge::search(&search.knowledge, run, query, limit).await?;
    found.retain(|found| found.item.score >= threshold);
    Ok(found)
}
