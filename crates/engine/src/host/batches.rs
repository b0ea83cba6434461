//! What `ctx.agent` and `ctx.llm` share: a batch of calls, and the result of each.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use ts_rs::TS;
use yao_journal::Logger;
use yao_output::{CallOutput, OnChunk};
use yao_script::Callback;
use yao_types::{Error, Message, Result, json};

use crate::batch::BatchMode;
use crate::hooks::session::Session;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Batch<Options> {
    pub mode: BatchMode,
    requests: Vec<Request<Options>>,
    has_on_chunk: bool,
}

#[derive(Deserialize, TS)]
#[ts(rename = "BatchRequest")]
struct Request<Options> {
    target: String,
    #[ts(type = "unknown[]")]
    messages: Box<RawValue>,
    #[ts(optional)]
    options: Option<Options>,
}

/// One call of a batch.
pub struct Member {
    /// The assistant or the connector.
    pub target: String,
    /// Read later, as a malformed message is that member's failure and no exception.
    messages: Box<RawValue>,
    pub output: CallOutput,
    on_chunk: Option<ScriptOnChunk>,
}

/// What a script's `onChunk` is told. It answers `true` to keep the chunk from the client.
#[derive(Serialize, TS)]
pub struct ChunkEvent {
    /// Which member of the batch it is from.
    index: usize,
    chunk: Value,
}

struct ScriptOnChunk {
    callback: Callback,
    index: usize,
}

#[async_trait]
impl OnChunk for ScriptOnChunk {
    async fn withholds(&self, chunk: Value) -> Result<bool> {
        Ok(self.callback.ask(json!(ChunkEvent { index: self.index, chunk }).to_string()).await? == "true")
    }
}

impl<Options: Default> Batch<Options> {
    /// A script that does not block can make several single calls at once, so each of those gets a branch too.
    pub fn members(self, session: &Session, callback: &Callback) -> impl Iterator<Item = (Member, Options)> {
        let Self { mode, requests, has_on_chunk } = self;
        requests.into_iter().enumerate().map(move |(index, Request { target, messages, options })| {
            let output = CallOutput::begin_call(&session.run.writer, mode != BatchMode::One || !session.blocks);
            let on_chunk = has_on_chunk.then(|| ScriptOnChunk { callback: callback.clone(), index });
            (Member { target, messages, output, on_chunk }, options.unwrap_or_default())
        })
    }
}

impl Member {
    pub fn on_chunk(&self) -> Option<&dyn OnChunk> {
        self.on_chunk.as_ref().map(|on_chunk| on_chunk as &dyn OnChunk)
    }

    pub fn messages(&self) -> Result<Vec<Message>> {
        json::parse(self.messages.get())
            .map_err(|cause| Error::hook(format!("wrong messages for {}: {cause}", self.target)))
    }
}

#[derive(Serialize, TS)]
pub struct Called<T> {
    #[serde(flatten)]
    target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    response: Option<T>,
    #[serde(skip_serializing_if = "String::is_empty")]
    #[ts(as = "Option<_>", optional)]
    content: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    error: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    AgentId(String),
    Connector(String),
}

impl<T> Called<T> {
    /// `result` is the response and its text. Only a failure that ends the whole request stays an `Err`.
    pub fn new(log: Logger<'_>, target: Target, result: Result<(T, String)>) -> Result<Self> {
        Ok(match result {
            Ok((response, content)) => Self { target, response: Some(response), content, error: None },
            Err(error) => {
                Self { target, response: None, content: String::new(), error: Some(log.survive(error)?.message) }
            }
        })
    }

    pub fn succeeded(&self) -> bool {
        self.error.is_none()
    }
}
