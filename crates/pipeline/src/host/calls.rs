//! `ctx.agent` and `ctx.llm`.

use serde::{Deserialize, Serialize};
use yao_llm::ChatRequest;
use yao_script::{Callback, Reply};
use yao_types::{Chunk, Completion, Error, Message, Response, Result, RunOptions, Sampling, Skip, ToolSpec, json};

use super::later;
use crate::batch::{Until, in_slots, settle};
use crate::model::Model;
use crate::output::{Narrator, Style};
use crate::run::{Purpose, Run};

#[derive(Deserialize)]
pub struct Batch<Options> {
    until: Until,
    requests: Vec<Member<Options>>,
    /// Whether the script passed an `onChunk`.
    tapped: bool,
}

#[derive(Deserialize)]
struct Member<Options> {
    /// The assistant or the connector.
    target: String,
    /// Read later, as a malformed message is that member's failure and no exception.
    messages: Box<serde_json::value::RawValue>,
    options: Option<Options>,
}

impl<Options> Member<Options> {
    fn messages(&self) -> Result<Vec<Message>> {
        json::parse(self.messages.get())
            .map_err(|cause| Error::hook(format!("wrong messages for {}: {cause}", self.target)))
    }
}

#[derive(Default, Serialize)]
struct Called<T> {
    #[serde(flatten)]
    target: Option<Target>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response: Option<T>,
    #[serde(skip_serializing_if = "String::is_empty")]
    content: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    AgentId(String),
    Connector(String),
}

impl<T: Default> Called<T> {
    fn new(run: &Run, target: Target, result: Result<(T, String)>) -> Result<Self> {
        let target = Some(target);
        Ok(match result {
            Ok((response, content)) => Self { target, response: Some(response), content, error: None },
            Err(error) => Self { target, error: Some(run.survive(error)?.message), ..Self::default() },
        })
    }
}

/// A script that does not block can make several single calls at once, so each of those gets a branch too.
pub fn agents(run: &Run, blocks: bool, batch: Batch<RunOptions>, callback: Callback) -> Result<Reply> {
    let Batch { until, requests, tapped } = batch;
    let count = requests.len();
    let members = requests.into_iter().enumerate().map(|(index, mut member)| {
        let mut caller = if until == Until::One { run.clone() } else { run.with_own_memory() };
        let floor = caller.voice.hand_over(until != Until::One || !blocks);
        caller.voice = floor.voice.clone();
        let callee = caller.callee(&member.target, member.options.take().unwrap_or_default(), Purpose::Call);
        let callback = callback.clone();
        async move {
            let result = async {
                let (callee, messages) = (callee?, member.messages()?);
                let on_chunk = tapped.then_some((&callback, index));
                let work = |voice| Box::pin(Run { voice, ..callee.clone() }.execute(messages));
                let response: Response =
                    floor.listen(callee.voice.clone(), on_chunk, work).await??.into_response(&caller.exchange);
                let content =
                    response.completion.as_ref().map_or_else(|| floor.text(), |completion| completion.content.clone());
                Ok((response, content))
            };
            let result = result.await;
            Called::new(&caller, Target::AgentId(member.target), result)
        }
    });
    let members: Vec<_> = members.collect();
    later(async move { Ok(in_slots(count, settle(until, members, |called| called.error.is_none()).await?)) })
}

#[derive(Default, Deserialize)]
pub struct ModelOptions {
    #[serde(flatten)]
    sampling: Sampling,
    #[serde(default, deserialize_with = "json::null_as_default")]
    tools: Vec<ToolSpec>,
}

pub fn models(run: &Run, blocks: bool, batch: Batch<ModelOptions>, callback: Callback) -> Result<Reply> {
    let Batch { until, requests, tapped } = batch;
    let members = requests.into_iter().enumerate().map(|(index, mut member)| {
        let floor = run.voice.hand_over(until != Until::One || !blocks);
        let (run, callback) = (run.forked("llm"), callback.clone());
        let ModelOptions { sampling, tools } = member.options.take().unwrap_or_default();
        async move {
            let result = async {
                let (connector, messages) = (run.connector(Some(&member.target))?, member.messages()?);
                let request = ChatRequest { messages: &messages, tools: &tools, sampling: &sampling };
                let (run, connector) = (&run, &*connector);
                let work = |voice| async move {
                    let mut narrator = Narrator::new(&voice, &connector.id, Style { bare: true, ..Style::default() });
                    let reply = run.call_model(Model { connector, scripted_by: None }, request, &mut narrator).await;
                    reply.inspect_err(|error| {
                        if !error.kind.is_fatal() {
                            voice.notify(Chunk::new("error", [("error", error.message.as_str().into())]));
                        }
                    })
                };
                let unstored = floor.voice.clone().skipping(Skip { history: true, ..Skip::default() });
                let completion: Completion =
                    floor.listen(unstored, tapped.then_some((&callback, index)), work).await??;
                let content = completion.content.clone();
                Ok((completion, content))
            };
            let result = result.await;
            Called::new(&run, Target::Connector(member.target), result)
        }
    });
    let members: Vec<_> = members.collect();
    later(async move {
        let mut settled = settle(until, members, |called| called.error.is_none()).await?;
        // Unlike the other batches, these give only their winner, or else every failure.
        match until {
            Until::Any if settled.last().is_some_and(|(_, last)| last.error.is_none()) => {
                drop(settled.drain(..settled.len() - 1))
            }
            Until::Any | Until::Race => {}
            Until::One | Until::Sequence | Until::All => settled.sort_by_key(|(index, _)| *index),
        }
        Ok(settled.into_iter().map(|(_, called)| called).collect::<Vec<_>>())
    })
}
