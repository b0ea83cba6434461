//! `ctx.llm`.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;
use yao_models::ModelCall;
use yao_output::{OutputWriter, ReplyOptions, ReplyWriter};
use yao_script::Callback;
use yao_types::{ChatRequest, Chunk, Completion, Result, Sampling, Skip, ToolSpec, json};

use super::batches::{Batch, Called, Member, Target};
use crate::batch::{BatchMode, settle};
use crate::connectors;
use crate::hooks::session::{Scripts, Session};
use crate::rules::model_hooks::ModelHooks;
use crate::run::Run;

#[derive(Default, Deserialize, TS)]
#[ts(type = "object")]
pub struct ModelOptions {
    #[serde(flatten)]
    sampling: Sampling,
    #[serde(default, deserialize_with = "json::null_as_default")]
    tools: Vec<ToolSpec>,
}

pub fn call(
    scripts: &Arc<Scripts>,
    session: &Session,
    batch: Batch<ModelOptions>,
    callback: &Callback,
) -> impl Future<Output = Result<Vec<Called<Completion>>>> + use<> {
    let mode = batch.mode;
    let calls = batch.members(session, callback).map(|(member, options)| {
        let (scripts, run) = (scripts.clone(), session.run.forked("llm"));
        (run.site.path.clone(), async move {
            let result = ask(&scripts, &run, &member, &options).await;
            Called::new(run.log(), Target::Connector(member.target), result)
        })
    });
    let calls: Vec<_> = calls.collect();
    async move {
        let mut settled = settle(mode, calls, Called::succeeded).await?;
        // Unlike the other batches, these give only their winner, or else every failure.
        match mode {
            BatchMode::Any if settled.last().is_some_and(|(_, last)| last.succeeded()) => {
                settled.retain(|(_, called)| called.succeeded());
            }
            BatchMode::Any | BatchMode::Race => {}
            BatchMode::One | BatchMode::Sequence | BatchMode::All => settled.sort_by_key(|(index, _)| *index),
        }
        Ok(settled.into_iter().map(|(_, called)| called).collect())
    }
}

async fn ask(
    scripts: &Scripts,
    run: &Run,
    member: &Member,
    ModelOptions { sampling, tools }: &ModelOptions,
) -> Result<(Completion, String)> {
    let (connector, messages) = (connectors::find(run, Some(&member.target))?, member.messages()?);
    let request = ChatRequest::new(&messages, tools, sampling);
    let hooks = ModelHooks { scripts, run, is_turn: false };
    let call = ModelCall::new(&connector, request, hooks.rules());
    let unstored =
        member.output.writer().clone().at(&run.site.path).skipping(Skip { history: true, ..Skip::default() });
    let completion =
        member.output.intercept(unstored, member.on_chunk(), |writer| stream(run, &call, writer)).await??;
    let content = completion.content.clone();
    Ok((completion, content))
}

async fn stream(run: &Run, call: &ModelCall<'_>, writer: OutputWriter) -> Result<Completion> {
    let mut listener = ReplyWriter::new(&writer, ReplyOptions { connector: &call.connector.id, bare: true });
    let reply = run.request.models.chat(&run.site, call, &mut listener).await;
    reply.map(|reply| reply.completion).inspect_err(|error| {
        if !error.kind.is_fatal() {
            writer.notify(Chunk::new("error", [("error", error.message.as_str().into())]));
        }
    })
}
