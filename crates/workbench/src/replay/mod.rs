//! Runs a recorded request through today's hooks, with the outside world played from its tape.

mod diff;
mod save;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use yao_engine::{AnswerSource, Engine, Recording, Request};
use yao_store::RunRecord;
use yao_types::{Error, Result, Span, json};

pub use save::SavedCase;

pub struct Replay {
    run_id: String,
    recorded: Recording,
    replayed: Recording,
    /// Why today's run failed, if it did.
    pub error: Option<Error>,
}

/// What a replay came to.
#[derive(Serialize)]
pub struct Comparison<'a> {
    pub changed: bool,
    /// A unified diff of each model request that changed, then of the output.
    pub diff: String,
    pub text: &'a str,
    pub next: Option<&'a Value>,
    pub error: Option<&'a str>,
    pub spans: &'a [Span],
}

pub fn recording(run: &RunRecord) -> Result<Recording> {
    json::parse(&run.body)
        .map_err(|cause| Error::internal(format!("the recording of {} cannot be read: {cause}", run.id)))
}

impl Replay {
    /// With `live`, what the tape does not hold really happens. Without it, that ends the run.
    pub async fn run(engine: &Arc<Engine>, run: &RunRecord, live: bool) -> Result<Self> {
        let recorded = recording(run)?;
        let answers = Some(AnswerSource::Replay { tape: Box::new(recorded.tape.clone()), live });
        let finished = crate::record(engine, Request { answers, ..recorded.request.clone() }).await?;
        Ok(Self { run_id: run.id.clone(), recorded, replayed: finished.recording, error: finished.result.err() })
    }

    pub fn comparison(&self) -> Comparison<'_> {
        let diff = diff::between(&self.recorded, &self.replayed);
        let Recording { text, next, error, spans, .. } = &self.replayed;
        Comparison { changed: !diff.is_empty(), diff, text, next: next.as_ref(), error: error.as_deref(), spans }
    }
}
