//! `this.memory`. It ranks by embeddings if agent.yml names a connector for them, and otherwise by words.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_script::Reply;
use yao_store::{Entry, Forget, Recall, Space};
use yao_types::{Object, Result};

use super::{Params, later};
use crate::ids::new_uuid;
use crate::record::Key;
use crate::run::Run;

const DEFAULT_DATASET: &str = "default";
const DEFAULT_LIMIT: usize = 5;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Find {
    query: String,
    limit: Option<usize>,
    /// `null` is every dataset.
    #[serde(default = "default_dataset")]
    dataset: Option<String>,
    score_threshold: Option<f64>,
    r#where: Option<Object>,
    shared: Option<bool>,
}

#[derive(Deserialize)]
struct Add {
    entries: Vec<NewEntry>,
    shared: Option<bool>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a text")]
struct NewEntry {
    text: String,
    id: Option<String>,
    dataset: Option<String>,
    payload: Option<Object>,
}

/// A misspelt selector must not pass for none, which forgets everything.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Remove {
    ids: Option<Vec<String>>,
    dataset: Option<String>,
    r#where: Option<Object>,
    shared: Option<bool>,
}

fn default_dataset() -> Option<String> {
    Some(DEFAULT_DATASET.into())
}

pub fn call(run: &Run, name: &str, call: Params) -> Result<Reply> {
    let run = run.clone();
    match name {
        "find" => {
            let find: Find = call.parse()?;
            let key = Key::arguments("memory.recall", json!(find));
            later(async move { run.effect(|| key, recall(&run, find)).await })
        }
        "add" => {
            let add: Add = call.parse()?;
            let key = Key::arguments("memory.remember", json!(add.entries.len()));
            later(async move { run.effect(|| key, remember(&run, add)).await })
        }
        "remove" => {
            let remove: Remove = call.parse()?;
            let key = Key::arguments("memory.forget", json!(remove));
            let selector =
                Forget { ids: remove.ids, dataset: remove.dataset, filter: remove.r#where.unwrap_or_default() };
            later(async move {
                run.effect(|| key, run.exchange.engine.store().forget(&space(&run, remove.shared), selector)).await
            })
        }
        _ => call.unknown(),
    }
}

async fn recall(run: &Run, find: Find) -> Result<Value> {
    let query = Recall {
        vector: embed(run, std::slice::from_ref(&find.query)).await?.pop(),
        text: find.query,
        limit: find.limit.unwrap_or(DEFAULT_LIMIT),
        dataset: find.dataset,
        score_threshold: find.score_threshold,
        filter: find.r#where.unwrap_or_default(),
    };
    Ok(json!(run.exchange.engine.store().recall(&space(run, find.shared), query).await?))
}

async fn remember(run: &Run, Add { entries, shared }: Add) -> Result<Vec<String>> {
    let texts: Vec<_> = entries.iter().map(|entry| entry.text.clone()).collect();
    let mut vectors = embed(run, &texts).await?.into_iter();
    let entry = |new: NewEntry| Entry {
        id: new.id.unwrap_or_else(new_uuid),
        text: new.text,
        dataset: new.dataset.unwrap_or_else(|| DEFAULT_DATASET.into()),
        payload: new.payload.unwrap_or_default(),
        vector: vectors.next(),
    };
    let entries: Vec<_> = entries.into_iter().map(entry).collect();
    let ids = entries.iter().map(|entry| entry.id.clone()).collect();
    run.exchange.engine.store().remember(&space(run, shared), entries).await.map(|()| ids)
}

/// None, if there is no embedding connector.
async fn embed(run: &Run, texts: &[String]) -> Result<Vec<Vec<f32>>> {
    match run.exchange.app.settings.embedding.as_deref().filter(|_| !texts.is_empty()) {
        Some(name) => Ok(run.exchange.engine.llm.embed(&*run.connector(Some(name))?, texts).await?.vectors),
        None => Ok(Vec::new()),
    }
}

fn space(run: &Run, shared: Option<bool>) -> Space {
    let owner = (shared != Some(true)).then(|| run.exchange.identity.user_id.clone());
    Space { assistant_id: run.assistant.id.clone(), owner }
}
