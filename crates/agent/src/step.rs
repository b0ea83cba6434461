//! The order of the tool loop.

use yao_models::{Filters, Holds, ModelCall, Reply};
use yao_output::{ReplyOptions, ReplyWriter};
use yao_types::ProviderFault::{ContextFull, FallbackFull, Refused};
use yao_types::{
    ChatRequest, Chunk, Completion, Delta, Error, ErrorKind, Listener, Refuser, Result, Sampling, Thought, ToolCall,
};

use crate::calls::run_tools;
use crate::fit::Fit;
use crate::hooks::Hook;
use crate::make_prompt::make_prompt;
use crate::plan::Plan;
use crate::prompt::Prompt;
use crate::services::{NextPayload, Services, Turns};
use crate::state::{CallState, LoopState, Phase, Turn};

#[derive(Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// No call is left to run, and some wait for [`LoopState::rule`].
    Waiting,
    Done,
}

/// Does the work of one phase, and moves to the next.
///
/// ```text
/// BeginTurn -> Model -+-> Tools --+-> EndTurn -> Next -+-> BeginTurn
///                     +-> Answer -+                    +-> Done
///                     +-> Failed -+
/// ```
pub async fn step(state: &mut LoopState, with: &Services<'_>) -> Result<Flow> {
    // An open stream holds this future while the model writes, so the other large phases are boxed.
    state.phase = match &state.phase {
        // What the client has appended joins the conversation.
        Phase::BeginTurn => begin_turn(state, with).await?,
        // beforePrompt, then the model.
        Phase::Model => ask_model(state, with).await.unwrap_or_else(Phase::Failed),
        // For each call, side by side: beforeTool, the tool, afterTool.
        Phase::Tools => match Box::pin(run_tools(state, with)).await.unwrap_or_else(Phase::Failed) {
            Phase::Tools => return Ok(Flow::Waiting),
            next => next,
        },
        // afterResponse.
        Phase::Answer => release_answer(&mut state.turn, with).await.unwrap_or_else(Phase::Failed),
        // onError.
        Phase::Failed(error) => recover(error.clone(), &mut state.turn, with).await?,
        // The reply and its results join the conversation.
        Phase::EndTurn => end_turn(state, with).await?,
        // Next.
        Phase::Next { is_final } => ask_next(*is_final, state, with).await?,
        Phase::Done(_) => return Ok(Flow::Done),
    };
    Ok(Flow::Continue)
}

async fn begin_turn(state: &mut LoopState, with: &Services<'_>) -> Result<Phase> {
    state.turn = Turn::default();
    let Some(queue) = with.appended else { return Ok(Phase::Model) };
    if with.turns == (Turns::One { is_last: true }) {
        queue.close();
    }
    let appended = queue.take(&with.site.path);
    match with.class {
        Some(class) if !appended.is_empty() => class.add(&appended).await?,
        _ => state.added.extend(appended),
    }
    Ok(Phase::Model)
}

async fn ask_model(state: &mut LoopState, with: &Services<'_>) -> Result<Phase> {
    let offers_tools = !matches!(with.turns, Turns::UntilAnswered { max_turn, .. } if state.rounds >= max_turn);
    let tools = with.toolbox.specs();
    let filters = filters(with, offers_tools && !tools.is_empty());
    let is_first = state.rounds == 0 && state.added.is_empty();
    let prompt = make_prompt(state, with).await.inspect_err(|error| note_refusal(error, is_first, with))?;
    let sampling = unforced(with.sampling, state.rounds);
    let request = ChatRequest {
        messages: &prompt.messages,
        tools,
        sampling: sampling.as_deref().unwrap_or(with.sampling),
        may_call_tools: offers_tools,
        will_be_continued: with.is_stored_chat,
    };
    let model = with.class.and_then(|class| class.model());
    let call =
        ModelCall { connector: with.connector, model, request, thoughts: &state.thoughts, filters, rules: with.rules };
    let reply = ask_until_taken(&call, &prompt, &state.plan, &mut state.fit, is_first, with).await;
    let mut reply = reply.inspect_err(|error| note_refusal(error, false, with))?;
    if let Some(connector) = reply.completion.connector.clone() {
        state.thoughts.push(Thought { connector, reply: reply.completion.to_message(), text: None });
    }
    if let Some(class) = with.class {
        class.note_reply(&reply);
    }
    if !offers_tools {
        reply.completion.tool_calls.clear();
    }

    let state_of = |call: &ToolCall| match with.toolbox.is_for_client(call) {
        _ if reply.withheld_tools.contains(&call.function.name) => CallState::Withheld,
        true => CallState::ForClient,
        false => CallState::New,
    };
    let calls = reply.completion.tool_calls.iter().map(state_of).collect();
    state.turn = Turn { prompts: None, reply: reply.completion, calls };
    let Turn { reply, calls, .. } = &state.turn;
    // Held text that comes with the host's calls is no answer, and is never sent.
    Ok(if calls.iter().any(|call| *call != CallState::ForClient) {
        Phase::Tools
    } else if filters.holds != Holds::Nothing && (calls.is_empty() || !reply.content.is_empty()) {
        Phase::Answer
    } else {
        Phase::EndTurn
    })
}

/// Asks again with less of the history, for as long as that may be why the model fails. What is left out grows fast, so
/// the tries are few.
async fn ask_until_taken(
    call: &ModelCall<'_>,
    prompt: &Prompt,
    plan: &Plan,
    fit: &mut Fit,
    is_first: bool,
    with: &Services<'_>,
) -> Result<Reply> {
    loop {
        let (messages, mut writer) = (fit.apply(prompt, plan, with.tool_result_kb), reply_writer(with, None));
        let call = ModelCall { request: ChatRequest { messages: &messages, ..call.request }, ..*call };
        let error = match with.models.chat(with.site, &call, &mut writer).await {
            Ok(reply) => {
                writer.finish(&reply.completion.tool_calls);
                if fit.omission.step > 0 {
                    with.host.note_omission(fit.omission);
                }
                return Ok(reply);
            }
            Err(error) => error,
        };
        match error.fault {
            Some(ContextFull | FallbackFull) if fit.tighten(prompt, plan, with.tool_result_kb) => {}
            Some(Refused) if is_first && fit.omit_more(prompt, plan) => {}
            Some(ContextFull) => return Err(Error { kind: ErrorKind::ContextLength, ..error }),
            _ => return Err(error),
        }
        with.log.warn(format!("{error}; it is asked again with less of the conversation"));
    }
}

async fn release_answer(Turn { reply, .. }: &mut Turn, with: &Services<'_>) -> Result<Phase> {
    if let Some(replacement) = with.hooks.after_response(with.site, &reply.content).await? {
        reply.content = replacement;
    }
    reply_writer(with, reply.connector.as_deref()).delta(Delta::Text(&reply.content));
    Ok(Phase::EndTurn)
}

async fn recover(error: Error, turn: &mut Turn, with: &Services<'_>) -> Result<Phase> {
    let content = with.hooks.on_error(with.site, with.log, error).await.inspect_err(|error| {
        if matches!(error.kind, ErrorKind::Provider | ErrorKind::RateLimited | ErrorKind::ContextLength) {
            let props = [("message", error.message.as_str().into()), ("code", "stream_error".into())];
            with.writer.notify(Chunk::new("error", props));
        }
    })?;
    with.writer.say(&content)?;
    *turn = Turn { reply: Completion { content, ..Completion::default() }, ..Turn::default() };
    Ok(Phase::EndTurn)
}

async fn end_turn(state: &mut LoopState, with: &Services<'_>) -> Result<Phase> {
    let (messages, calls) = (state.turn.messages(), Vec::from_iter(state.turn.finished_calls()));
    let stops = match with.class {
        Some(class) => class.end_turn(&messages, &calls).await?,
        None => {
            state.added.extend(messages);
            false
        }
    };
    let ran_tools = !calls.is_empty();
    state.rounds += u32::from(ran_tools);
    state.results.extend(calls.iter().map(|call| call.result.clone()));

    let Turns::UntilAnswered { tool_loop, .. } = with.turns else { return Ok(Phase::Done(None)) };
    let has_more =
        (ran_tools && tool_loop) || with.appended.is_some_and(|queue| queue.has_more_or_close(&with.site.path));
    let is_final = !has_more || stops || state.turn.client_calls().next().is_some();
    if let Some(queue) = with.appended.filter(|_| is_final) {
        queue.close();
    }
    Ok(Phase::Next { is_final })
}

async fn ask_next(is_final: bool, state: &LoopState, with: &Services<'_>) -> Result<Phase> {
    let reply = &state.turn.reply;
    let payload = NextPayload { completion: Some(reply), tools: &state.results, is_final };
    let next = with.host.next(&state.plan, payload).await?;
    if !is_final && !next.sent_text {
        let Some(verdict) = &next.result else { return Ok(Phase::BeginTurn) };
        if verdict.delegate.is_none() && reply.content.is_empty() && with.appended.is_some() {
            with.log.warn("Next ended the tool loop and the user got no text; return null to let the model answer");
        }
    }
    Ok(Phase::Done(next.result))
}

fn filters(with: &Services<'_>, has_tools: bool) -> Filters {
    let rescues_calls = has_tools && with.class.is_some_and(|class| class.rescues_calls());
    let holds = match (with.hooks.has(Hook::AfterResponse), rescues_calls) {
        (true, _) => Holds::TextAndReasoning,
        (false, true) => Holds::Text,
        (false, false) => Holds::Nothing,
    };
    Filters { reads_think_tags: with.class.is_some(), rescues_calls, holds }
}

/// The sampling without a choice that forces a tool, once one has run. It would otherwise force it in every turn.
fn unforced(usual: &Sampling, rounds: u32) -> Option<Box<Sampling>> {
    let forces_tool = usual.tool_choice.as_ref().is_some_and(|choice| choice != "auto");
    (forces_tool && rounds > 0).then(|| Box::new(Sampling { tool_choice: None, ..usual.clone() }))
}

/// Here, and not where the request ends, because `onError` may yet turn the failure into an answer.
fn note_refusal(error: &Error, is_before_any_model: bool, with: &Services<'_>) {
    if let Some(refuser) = Refuser::of(error, is_before_any_model) {
        with.host.note_refusal(refuser);
    }
}

fn reply_writer<'a>(with: &Services<'a>, answered: Option<&'a str>) -> ReplyWriter<'a> {
    ReplyWriter::new(with.writer, ReplyOptions { connector: answered.unwrap_or(&with.connector.id), bare: false })
}
