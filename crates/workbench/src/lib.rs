//! An author's tools: [`replay`] and the runner of [`testing`]. Both only start requests on an
//! [`Engine`] and read their outcomes, so what they show is what a client would get.

pub mod replay;
pub mod testing;

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;
use yao_engine::{Engine, Recording, Request};
use yao_types::{Error, Response, Result};

/// A request that has run to its end.
struct Finished {
    result: Result<Response>,
    recording: Recording,
}

/// Runs a request and records it, in memory only. The recording has everything that a client would have been sent.
async fn record(engine: &Arc<Engine>, request: Request) -> Result<Finished> {
    let outcome = engine.start(Request { trace: true, ..request }, Box::new(()))?.outcome().await;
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
