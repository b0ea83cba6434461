//! `ctx.llm`.

use serde::Deserialize;
use yao_llm::ChatRequest;
use yao_script::{Callback, Reply};
use yao_types::{Chunk, Completion, Connector, Result, Sampling, Skip, ToolSpec, json};

use super::calls::{Batch, Called, Member, Target};
use super::later;
use crate::batch::{Until, settle};
use crate::model::Model;
use crate::output::{Narrator, Style, Voice};
use crate::run::Run;

#[derive(Default, Deserialize)]
pub struct Options {
    #[serde(flatten)]
    sampling: Sampling,
    #[serde(default, deserialize_with = "json::null_as_default")]
    tools: Vec<ToolSpec>,
}

pub fn call(run: &Run, blocks: bool, batch: Batch<Options>, callback: Callback) -> Result<Reply> {
    let until = batch.until;
    let calls = batch.members(run, blocks, &callback).map(|(member, options)| {
        let run = run.forked("llm");
        async move {
            let result = ask(&run, &member, &options).await;
            Called::new(&run, Target::Connector(member.target), result)
        }
    });
    let calls: Vec<_> = calls.collect();
    later(async move {
        let mut settled = settle(until, calls, Called::succeeded).await?;
        // Unlike the other batches, these give only their winner, or else every failure.
        match until {
            Until::Any if settled.last().is_some_and(|(_, last)| last.succeeded()) => {
                settled.retain(|(_, called)| called.succeeded());
            }
            Until::Any | Until::Race => {}
            Until::One | Until::Sequence | Until::All => settled.sort_by_key(|(index, _)| *index),
        }
        Ok(settled.into_iter().map(|(_, called)| called).collect::<Vec<_>>())
    })
}

async fn ask(run: &Run, member: &Member, Options { sampling, tools }: &Options) -> Result<(Completion, String)> {
    let (connector, messages) = (run.connector(Some(&member.target))?, member.messages()?);
    let request = ChatRequest { messages: &messages, tools, sampling };
    let unstored = member.floor.voice.clone().skipping(Skip { history: true, ..Skip::default() });
    let work = |voice| stream(run, &connector, request, voice);
    let completion = member.floor.listen(unstored, member.on_chunk.as_ref(), work).await??;
    let content = completion.content.clone();
    Ok((completion, content))
}

async fn stream(run: &Run, connector: &Connector, request: ChatRequest<'_>, voice: Voice) -> Result<Completion> {
    let mut narrator = Narrator::new(&voice, &connector.id, Style { bare: true, ..Style::default() });
    let reply = run.call_model(Model { connector, scripted_by: None }, request, &mut narrator).await;
    reply.inspect_err(|error| {
        if !error.kind.is_fatal() {
            voice.notify(Chunk::new("error", [("error", error.message.as_str().into())]));
        }
    })
}
