//! `ctx.agent`.

use std::sync::Arc;

use yao_script::Callback;
use yao_types::{Response, Result, RunOptions};

use super::batches::{Batch, Called, Member, Target};
use crate::batch::{BatchMode, in_slots, settle};
use crate::hooks::session::Session;
use crate::nested;
use crate::order::{Assistants, Entry};
use crate::run::{Purpose, Run};

pub fn call(
    assistants: &Arc<Assistants>,
    session: &Session,
    batch: Batch<RunOptions>,
    callback: &Callback,
) -> impl Future<Output = Result<Vec<Option<Called<Response>>>>> + use<> {
    let (run, mode) = (&session.run, batch.mode);
    let calls = batch.members(session, callback).map(|(member, options)| {
        let mut caller = if mode == BatchMode::One { run.clone() } else { nested::with_own_memory(run) };
        caller.writer = member.output.writer().clone();
        let (assistants, callee) =
            (assistants.clone(), nested::callee(&caller, &member.target, options, Purpose::Call));
        let path = callee.as_ref().map(|callee| callee.site.path.clone()).unwrap_or_default();
        (path, async move {
            let result = async { ask(&assistants, callee?, &member).await }.await;
            Called::new(caller.log(), Target::AgentId(member.target), result)
        })
    });
    let calls: Vec<_> = calls.collect();
    async move { Ok(in_slots(calls.len(), settle(mode, calls, Called::succeeded).await?)) }
}

async fn ask(assistants: &Assistants, callee: Run, member: &Member) -> Result<(Response, String)> {
    let messages = member.messages()?;
    let work = |writer| Box::pin(assistants.execute(Run { writer, ..callee.clone() }, Entry::Create(messages.into())));
    let result = member.output.intercept(callee.writer.clone(), member.on_chunk(), work).await??;
    let response = result.into_response(&callee.request);
    let content = match &response.completion {
        Some(completion) => completion.content.clone(),
        None => member.output.text(),
    };
    Ok((response, content))
}
