//! An author's tools: [`replay`] and the runner of [`testing`]. Both only start requests on an
//! [`Engine`] and read their outcomes, so what they show is what a client would get.

pub mod replay;
pub mod testing;

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;
use yao_pipeline::{Engine, Recording, Request};
use yao_types::{Branch, Error, Frame, Response, Result, Sink};

/// A request that has run to its end.
struct Finished {
    result: Result<Response>,
    recording: Recording,
}

/// The recording has everything that a client would have been sent.
struct NoClient;

impl Sink for NoClient {
    fn send(&self, _: Branch, _: Frame<'_>) {}
}

/// Runs a request and records it, in memory only.
async fn record(engine: &Arc<Engine>, request: Request) -> Result<Finished> {
    let outcome = engine.start(Request { trace: true, ..request }, Arc::new(NoClient))?.outcome().await;
    match (outcome.recording, outcome.result) {
        (Some(recording), result) => Ok(Finished { result, recording }),
        (None, Err(error)) => Err(error),
        (None, Ok(_)) => Err(Error::internal("the run left no recording")),
    }
}

/// A string as it is, and anything else as compact JSON.
pub fn as_text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed)
}
