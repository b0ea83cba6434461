//! Gives a vector to each passage of an index that has none.

use std::sync::Arc;

use yao_journal::{CallSite, Journal};
use yao_models::ModelGateway;
use yao_store::Passage;
use yao_types::{Connector, Error, Identity, Limits, ProviderFault, Reader, Result, RunEvent};

use super::job::{Job, Progress, Shared};
use super::passages::title;
use crate::usage::Account;

/// No request asks for an index, so the usage reports have it under this user.
const PAYER: &str = "__yao.knowledge";
const PASSAGES_PER_CALL: usize = 32;

pub async fn fill(shared: &Shared, job: &Job, connector: &Arc<Connector>) -> Result<()> {
    let slots = shared.store.unembedded_slots(&job.name).await?;
    if slots.is_empty() {
        return Ok(());
    }
    job.log(&format!("embedding {} passages with {}", slots.len(), connector.model));
    let embedder = Embedder { job, connector, gateway: gateway(shared, job) };
    let (mut progress, mut embedded) = (Progress::new(job, "passages embedded", slots.len()), 0);
    for (calls, batch) in slots.chunks(PASSAGES_PER_CALL).enumerate() {
        progress.reach(calls * PASSAGES_PER_CALL);
        let passages = shared.store.unembedded_passages(&job.name, batch).await?;
        let vectors = match embedder.embed(&passages).await {
            Err(error) if is_refusal(&error) => embedder.embed_singly(&passages, error).await?,
            vectors => vectors?,
        };
        embedded += vectors.len();
        let _turn = shared.write_turn.lock().await;
        shared.store.add_vectors(&job.name, vectors).await?;
    }
    job.log(&format!("{embedded} passages embedded"));
    Ok(())
}

struct Embedder<'a> {
    job: &'a Job,
    connector: &'a Arc<Connector>,
    gateway: ModelGateway,
}

impl Embedder<'_> {
    /// Each passage's id, and its vector.
    async fn embed(&self, passages: &[Passage]) -> Result<Vec<(String, Vec<f32>)>> {
        let text = |passage| self.job.redactor.text(&format!("{}\n\n{}", title(passage), passage.text)).into_owned();
        let texts: Vec<_> = passages.iter().map(text).collect();
        let vectors = self.gateway.embed(&CallSite::default(), || Ok(self.connector.clone()), &texts).await?;
        Ok(passages.iter().map(|passage| passage.id.clone()).zip(vectors).collect())
    }

    /// So that a passage which the model refuses costs no other its vector. If it refuses all, the fault is not theirs.
    async fn embed_singly(&self, passages: &[Passage], refusal: Error) -> Result<Vec<(String, Vec<f32>)>> {
        let (mut vectors, mut refused) = (Vec::new(), Vec::new());
        for passage in passages {
            match self.embed(std::slice::from_ref(passage)).await {
                Err(error) if is_refusal(&error) => refused.push((passage, error)),
                vector => vectors.extend(vector?),
            }
        }
        if refused.len() == PASSAGES_PER_CALL {
            return Err(refusal);
        }
        for (passage, error) in refused {
            self.job.warn(&format!("{} is found by its words alone: {error}", title(passage)));
        }
        Ok(vectors)
    }
}

fn is_refusal(error: &Error) -> bool {
    matches!(error.fault, Some(ProviderFault::Refused | ProviderFault::ContextFull))
        || error.provider_status == Some(413)
}

fn gateway(shared: &Shared, job: &Job) -> ModelGateway {
    struct NoClient;

    impl Reader for NoClient {
        fn read(&mut self, _: &RunEvent<'_>) {}
    }

    let payer = Identity { user_id: PAYER.into(), ..Identity::default() };
    let account = Account::new(shared.usage.clone(), &payer, &job.name.assistant_id, &[]);
    let journal = Arc::new(Journal::new(Box::new(NoClient)));
    ModelGateway::new(shared.providers.clone(), journal, Arc::default(), &Limits::default())
        .with_ledger(Some(Arc::new(account)))
}
