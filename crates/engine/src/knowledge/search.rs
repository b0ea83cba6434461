//! A search of the running assistant's knowledge, traced and taped.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use yao_journal::{CallPath, CallSite, EffectKey};
use yao_store::{IndexState, Passage};
use yao_types::{Error, Result, SearchItem, SpanKind};

use super::fusion::{CANDIDATES, fuse};
use super::index::Index;
use super::indexes::Indexes;
use super::job::Job;
use super::passages::title;
use crate::run::Run;
use crate::search::found::Found;

/// In characters.
const LONGEST_QUERY: usize = 4000;
const DEFAULT_LIMIT: usize = 5;
const LARGEST_LIMIT: usize = 100;
/// The user is waiting, and words alone can answer.
const EMBEDDING_TIMEOUT: Duration = Duration::from_secs(10);

/// Best first.
pub async fn search(indexes: &Indexes, run: &Run, query: &str, limit: Option<usize>) -> Result<Vec<Found>> {
    let limit = limit.unwrap_or(DEFAULT_LIMIT);
    if run.assistant.knowledge.is_none() {
        return Err(no_knowledge(run));
    }
    if query.chars().nth(LONGEST_QUERY).is_some() {
        return Err(Error::tool(format!("a query of the knowledge may have at most {LONGEST_QUERY} characters")));
    }
    if limit > LARGEST_LIMIT {
        return Err(Error::tool(format!("the `limit` of a search of the knowledge may be at most {LARGEST_LIMIT}")));
    }
    let asked = || json!({ "type": "kb", "query": query, "limit": limit });
    let (site, span) = run.site.within(SpanKind::Search, query, asked);
    // The tape has the whole search, and so no use for the query's vector.
    let untaped = run.at(CallSite { path: CallPath::default(), span: site.span });
    let live = Box::pin(find(indexes, &untaped, query, limit));
    let result = site.path.effect(|| EffectKey::arguments("a search of the knowledge", asked()), live).await;
    span.finish(&result, |found| json!(found));
    result
}

async fn find(indexes: &Indexes, run: &Run, query: &str, limit: usize) -> Result<Vec<Found>> {
    if query.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (index, state) = ready_index(indexes, run).await?;
    let job = index.job();
    let mut vector = if state.dimensions.is_some() { embed(run, &job, query).await? } else { None };
    if let Some((given, kept)) = vector.as_ref().map(Vec::len).zip(state.dimensions).filter(|(a, b)| a != b) {
        let cause = format!("the embedding connector gave {given} dimensions, and the index has {kept}");
        // Another model answers under the same name.
        if index.may_start_over() {
            job.warn(&format!("{cause}, so it is made again"));
            indexes.store().discard_index(&job.name).await?;
            return Box::pin(find(indexes, run, query, limit)).await;
        }
        run.log().warn(format!("the knowledge is searched by words alone: {cause}"));
        vector = None;
    }
    let depth = if vector.is_some() { limit.max(CANDIDATES) } else { limit };
    let terms = job.knowledge.language.query_terms(query);
    let rankings = indexes.store().search_index(&job.name, terms, vector, depth).await?;
    Ok(fuse(rankings).into_iter().take(limit).map(|(passage, score)| found(run, passage, score)).collect())
}

/// It is made again if it has gone, as when another version of the app has started on the same store.
async fn ready_index(indexes: &Indexes, run: &Run) -> Result<(Arc<Index>, IndexState)> {
    for _ in 0..2 {
        let index = indexes.of(&run.request.app, &run.assistant).ok_or_else(|| no_knowledge(run))?;
        index.ready().await?;
        match indexes.store().index_state(&index.job().name).await? {
            Some(state) => return Ok((index, state)),
            None => index.rebuild(),
        }
    }
    Err(Error::tool("the index of the knowledge was removed as soon as it had been made"))
}

/// `None` if the connector fails.
async fn embed(run: &Run, job: &Job, query: &str) -> Result<Option<Vec<f32>>> {
    let Some(connector) = job.embedder.clone() else { return Ok(None) };
    let texts = [query.to_owned()];
    let call = tokio::time::timeout(EMBEDDING_TIMEOUT, run.request.models.embed(&run.site, || connector, &texts));
    let timed_out = |_| Error::provider(format!("the embedding connector gave no answer in {EMBEDDING_TIMEOUT:?}"));
    match call.await.map_err(timed_out).flatten() {
        Ok(mut vectors) => Ok(vectors.pop().filter(|vector| !vector.is_empty())),
        Err(error) => run.log().survive(error.within("the knowledge is searched by words alone")).map(|_| None),
    }
}

fn found(run: &Run, mut passage: Passage, score: f64) -> Found {
    for text in [&mut passage.file, &mut passage.heading, &mut passage.text] {
        run.redaction.tools.string(text);
    }
    let (title, url) = (Some(title(&passage)), Some(format!("knowledge/{}", passage.file)));
    // With all its digits, a rule for card numbers would match it.
    let score = (score * 1e6).ceil() / 1e6;
    let item = SearchItem { title, content: passage.text, url, score: Some(score) };
    Found { item, file: Some(passage.file), heading: Some(passage.heading) }
}

fn no_knowledge(run: &Run) -> Error {
    Error::config(format!(
        "{} has no knowledge to search: add \"knowledge\": true to its package.yao",
        run.assistant.id
    ))
}
