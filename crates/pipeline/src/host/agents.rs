//! `ctx.agent`.

use yao_script::{Callback, Reply};
use yao_types::{Response, Result, RunOptions};

use super::calls::{Batch, Called, Member, Target};
use super::later;
use crate::batch::{Until, in_slots, settle};
use crate::run::{Purpose, Run};

pub fn call(run: &Run, blocks: bool, batch: Batch<RunOptions>, callback: Callback) -> Result<Reply> {
    let until = batch.until;
    let calls = batch.members(run, blocks, &callback).map(|(member, options)| {
        let mut caller = if until == Until::One { run.clone() } else { run.with_own_memory() };
        caller.voice = member.floor.voice.clone();
        let callee = caller.callee(&member.target, options, Purpose::Call);
        async move {
            let result = async { ask(callee?, &member).await }.await;
            Called::new(&caller, Target::AgentId(member.target), result)
        }
    });
    let calls: Vec<_> = calls.collect();
    later(async move { Ok(in_slots(calls.len(), settle(until, calls, Called::succeeded).await?)) })
}

async fn ask(callee: Run, member: &Member) -> Result<(Response, String)> {
    let messages = member.messages()?;
    let work = |voice| Box::pin(Run { voice, ..callee.clone() }.execute(messages));
    let finished = member.floor.listen(callee.voice.clone(), member.on_chunk.as_ref(), work).await??;
    let response = finished.into_response(&callee.exchange);
    let content = match &response.completion {
        Some(completion) => completion.content.clone(),
        None => member.floor.text(),
    };
    Ok((response, content))
}
