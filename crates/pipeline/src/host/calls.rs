//! What `ctx.agent` and `ctx.llm` share: a batch of calls, and the result of each.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use yao_script::Callback;
use yao_types::{Error, Message, Result, json};

use crate::batch::Until;
use crate::output::{Floor, OnChunk};
use crate::run::Run;

#[derive(Deserialize)]
pub struct Batch<Options> {
    pub until: Until,
    requests: Vec<Request<Options>>,
    /// Whether the script passed an `onChunk`.
    tapped: bool,
}

#[derive(Deserialize)]
struct Request<Options> {
    target: String,
    messages: Box<RawValue>,
    options: Option<Options>,
}

/// One call of a batch, which has been given the floor.
pub struct Member {
    /// The assistant or the connector.
    pub target: String,
    /// Read later, as a malformed message is that member's failure and no exception.
    messages: Box<RawValue>,
    pub floor: Floor,
    pub on_chunk: Option<OnChunk>,
}

impl<Options: Default> Batch<Options> {
    /// A script that does not block can make several single calls at once, so each of those gets a branch too.
    pub fn members(self, run: &Run, blocks: bool, callback: &Callback) -> impl Iterator<Item = (Member, Options)> {
        let Self { until, requests, tapped } = self;
        requests.into_iter().enumerate().map(move |(index, Request { target, messages, options })| {
            let floor = run.voice.hand_over(until != Until::One || !blocks);
            let on_chunk = tapped.then(|| OnChunk { callback: callback.clone(), index });
            (Member { target, messages, floor, on_chunk }, options.unwrap_or_default())
        })
    }
}

impl Member {
    pub fn messages(&self) -> Result<Vec<Message>> {
        json::parse(self.messages.get())
            .map_err(|cause| Error::hook(format!("wrong messages for {}: {cause}", self.target)))
    }
}

#[derive(Serialize)]
pub struct Called<T> {
    #[serde(flatten)]
    target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    response: Option<T>,
    #[serde(skip_serializing_if = "String::is_empty")]
    content: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    AgentId(String),
    Connector(String),
}

impl<T> Called<T> {
    /// `result` is the response and its text. Only a failure that ends the whole request stays an `Err`.
    pub fn new(run: &Run, target: Target, result: Result<(T, String)>) -> Result<Self> {
        Ok(match result {
            Ok((response, content)) => Self { target, response: Some(response), content, error: None },
            Err(error) => {
                Self { target, response: None, content: String::new(), error: Some(run.survive(error)?.message) }
            }
        })
    }

    pub fn succeeded(&self) -> bool {
        self.error.is_none()
    }
}
