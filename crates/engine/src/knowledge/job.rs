//! What one version of an assistant is to have in its index, and what indexing it takes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::sync::Mutex;
use yao_app::{App, Assistant, Knowledge};
use yao_models::Providers;
use yao_redact::Redactor;
use yao_store::{IndexName, Store};
use yao_text::RULES_VERSION;
use yao_types::{Connector, Result};

use super::digest::digest;
use crate::usage::UsageBatch;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

/// What the tasks of all indexes use.
pub struct Shared {
    pub store: Store,
    pub providers: Arc<Providers>,
    pub usage: Arc<UsageBatch>,
    /// Held for each write of passages, so that a chat's turn waits behind one at most, however many assistants index.
    pub write_turn: Mutex<()>,
}

#[derive(Clone)]
pub struct Job {
    pub name: IndexName,
    pub knowledge: Arc<Knowledge>,
    /// What `system.embedding` names, if it is set.
    pub embedder: Option<Result<Arc<Connector>>>,
    /// For what is indexed and embedded.
    pub redactor: Redactor,
}

impl Job {
    /// `None` if the assistant has no knowledge.
    pub fn of(app: &App, assistant: &Assistant) -> Option<Self> {
        let knowledge = assistant.knowledge.clone()?;
        let embedder = app.settings.embedding.as_deref().map(|name| app.connector(Some(name)));
        // Not its address or its key, with which the vectors stay the same.
        let model =
            embedder.iter().flatten().next().map(|model| json!([model.model, model.defaults.get("dimensions")]));
        let variant = digest([json!([RULES_VERSION, knowledge.language.name(), model]).to_string()]);
        let redactor = app.settings.redaction.and(&assistant.redaction).tools;
        Some(Self { name: IndexName { assistant_id: assistant.id.clone(), variant }, knowledge, embedder, redactor })
    }

    pub fn log(&self, text: &str) {
        tracing::info!(assistant = self.name.assistant_id, "knowledge: {text}");
    }

    pub fn warn(&self, text: &str) {
        tracing::warn!(assistant = self.name.assistant_id, "knowledge: {text}");
    }
}

/// Logs how far some long work has got, now and then.
pub struct Progress<'a> {
    job: &'a Job,
    /// As in `files indexed`.
    what: &'static str,
    total: usize,
    logged: Instant,
}

impl<'a> Progress<'a> {
    pub fn new(job: &'a Job, what: &'static str, total: usize) -> Self {
        Self { job, what, total, logged: Instant::now() }
    }

    pub fn reach(&mut self, done: usize) {
        if self.logged.elapsed() >= PROGRESS_INTERVAL {
            self.job.log(&format!("{done} of {} {}", self.total, self.what));
            self.logged = Instant::now();
        }
    }
}
