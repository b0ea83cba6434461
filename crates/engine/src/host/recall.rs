//! `this.memory`. It ranks by embeddings if agent.yml names a connector for them, and otherwise by words.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;
use yao_journal::{CallPath, CallSite, EffectKey};
use yao_store::{Entry, Forget, Recall, Recalled, Space, Store};
use yao_types::{Object, Result, new_uuid};

use crate::connectors;
use crate::recording::answers::taped;
use crate::recording::writes::Writes;
use crate::run::Run;

const DEFAULT_DATASET: &str = "default";
const DEFAULT_LIMIT: usize = 5;
const RECALL: &str = "memory.recall";
/// What a recording counts the writes to.
const ENTRIES: &str = "this.memory";

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields = nullable)]
pub struct Find {
    query: String,
    limit: Option<usize>,
    /// `null` is every dataset.
    #[serde(default = "default_dataset")]
    dataset: Option<String>,
    score_threshold: Option<f64>,
    r#where: Option<Object>,
    shared: Option<bool>,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Add {
    entries: Vec<NewEntry>,
    shared: Option<bool>,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(expecting = "an object with a text")]
#[ts(optional_fields)]
struct NewEntry {
    text: String,
    id: Option<String>,
    dataset: Option<String>,
    payload: Option<Object>,
}

/// A misspelt selector must not pass for none, which forgets everything.
#[derive(Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Remove {
    ids: Option<Vec<String>>,
    dataset: Option<String>,
    r#where: Option<Object>,
    shared: Option<bool>,
}

fn default_dataset() -> Option<String> {
    Some(DEFAULT_DATASET.into())
}

pub async fn find(store: Store, run: Run, find: Find) -> Result<Vec<Recalled>> {
    let key = EffectKey::arguments(RECALL, Writes::to(&run, ENTRIES).added_to(json!(find)))
        .listed_as(RECALL.into(), json!(find));
    taped(&run, || key, recall(&store, &run, find)).await
}

pub async fn add(store: Store, run: Run, add: Add) -> Result<Vec<String>> {
    let (kind, whole) = ("memory.remember", json!(add));
    Writes::to(&run, ENTRIES).add(&whole);
    let key = EffectKey::arguments(kind, json!(add.entries.len())).listed_as(kind.into(), whole);
    run.site.path.effect(|| key, remember(&store, &run, add)).await
}

pub async fn remove(store: Store, run: Run, remove: Remove) -> Result<()> {
    Writes::to(&run, ENTRIES).add(&json!(remove));
    let key = EffectKey::arguments("memory.forget", json!(remove));
    let selector = Forget { ids: remove.ids, dataset: remove.dataset, filter: remove.r#where.unwrap_or_default() };
    run.site.path.effect(|| key, store.forget(&space(&run, remove.shared), selector)).await
}

async fn recall(store: &Store, run: &Run, find: Find) -> Result<Vec<Recalled>> {
    let query = Recall {
        vector: embed(run, std::slice::from_ref(&find.query)).await?.pop(),
        text: find.query,
        limit: find.limit.unwrap_or(DEFAULT_LIMIT),
        dataset: find.dataset,
        score_threshold: find.score_threshold,
        filter: find.r#where.unwrap_or_default(),
    };
    store.recall(&space(run, find.shared), query).await
}

async fn remember(store: &Store, run: &Run, Add { entries, shared }: Add) -> Result<Vec<String>> {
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
    store.remember(&space(run, shared), entries).await.map(|()| ids)
}

/// None, if there is no embedding connector.
async fn embed(run: &Run, texts: &[String]) -> Result<Vec<Vec<f32>>> {
    let Some(name) = run.request.app.settings.embedding.as_deref().filter(|_| !texts.is_empty()) else {
        return Ok(Vec::new());
    };
    // The tape has the whole memory call, and so no use for the vectors.
    let untaped = CallSite { path: CallPath::default(), span: run.site.span.clone() };
    run.request.models.embed(&untaped, || connectors::find(run, Some(name)), texts).await
}

fn space(run: &Run, shared: Option<bool>) -> Space {
    let owner = (shared != Some(true)).then(|| run.request.identity.user_id.clone());
    Space { assistant_id: run.assistant.id.clone(), owner }
}
