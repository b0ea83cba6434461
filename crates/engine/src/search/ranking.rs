//! The hits as a hook gets them, and their order.

use serde::Serialize;
use serde_json::{Value, json};
use yao_types::{Result, Uses};

use super::found::Found;
use super::web::{Search, Source};
use crate::run::Run;

#[derive(Clone, Serialize)]
pub struct Hit {
    citation_id: String,
    r#type: &'static str,
    source: Source,
    weight: f64,
    #[serde(flatten)]
    found: Found,
}

/// With `top_n`, only the best are kept: by the order that `uses.rerank` gives, or else by their scores.
pub async fn rank(
    search: &Search,
    run: &Run,
    uses: &Uses,
    query: &str,
    kind: &'static str,
    items: Vec<Found>,
    top_n: Option<usize>,
) -> Result<Vec<Hit>> {
    let weight = run.assistant.search.weights.hook;
    let hit = |(found, number): (_, usize)| Hit {
        citation_id: number.to_string(),
        r#type: kind,
        source: Source::Hook,
        weight,
        found,
    };
    let mut hits: Vec<Hit> = items.into_iter().zip(1..).map(hit).collect();
    if let Some(top_n) = top_n {
        let helper = uses.rerank.as_deref().filter(|helper| !matches!(*helper, "builtin" | "disabled"));
        let order = match helper {
            Some(helper) => {
                ask_order(search, run, helper, json!({ "query": query, "items": hits, "top_n": top_n })).await?
            }
            None => Vec::new(),
        };
        hits.sort_by(|a, b| b.found.item.score.unwrap_or(0.0).total_cmp(&a.found.item.score.unwrap_or(0.0)));
        hits.sort_by_key(|hit| order.iter().position(|id| *id == hit.citation_id).unwrap_or(usize::MAX));
        hits.truncate(top_n);
    }
    Ok(hits)
}

/// Citation ids, best first, from `{ order: [id] }` or `{ items: [{ citation_id }] }`. None if the helper fails.
async fn ask_order(search: &Search, run: &Run, helper: &str, args: Value) -> Result<Vec<String>> {
    let answer = match search.consult(run, helper, &args, None).await {
        Ok(answer) => answer,
        Err(error) => return run.log().survive(error.within("reranking failed")).map(|_| Vec::new()),
    };
    let listed = answer["order"].as_array().or(answer["items"].as_array()).into_iter().flatten();
    let ids = listed.map(|entry| entry.get("citation_id").unwrap_or(entry));
    Ok(ids.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned)).collect())
}
