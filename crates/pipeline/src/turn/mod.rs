//! The turn, and the loop of turns. Function hooks and class agents both run on this.
//!
//! ```text
//! beforePrompt -> model --an answer--> afterResponse
//!                   '--tool calls--> beforeTool -> tool -> afterTool      a failure -> onError
//! ```

mod call;
mod rescue;
mod toolbox;

use std::sync::Arc;

use yao_llm::ChatRequest;
use yao_types::{Chunk, Completion, Connector, Error, ErrorKind, Message, Result, Role, Sampling, ToolCall};

use self::call::Called;
pub use self::rescue::calls_in_text;
use self::toolbox::Toolbox;
use crate::history::result_row;
use crate::hooks::{ClassAgent, NextPayload, Part, TurnHooks};
use crate::model::Model;
use crate::order::Ending;
use crate::output::{Narrator, Style};
use crate::plan::Plan;
use crate::run::{Purpose, Run};

const DEFAULT_MAX_TURN: u32 = 5;

pub struct Agent<'a> {
    run: &'a Run,
    plan: &'a Plan,
    class: Option<&'a ClassAgent>,
    connector: Arc<Connector>,
    sampling: Sampling,
    toolbox: Toolbox,
    /// What the turns so far have added to the conversation. A class keeps that in `ctx.state` instead.
    added: Vec<Message>,
}

#[derive(Default)]
pub struct Turn {
    pub completion: Completion,
    /// The calls that the host ran, in the order of the reply.
    pub calls: Vec<Called>,
    /// The calls that the client must run.
    client_calls: Vec<ToolCall>,
    /// Whether a class has called `stop()`.
    stops: bool,
}

impl<'a> Agent<'a> {
    pub async fn new(run: &'a Run, plan: &'a Plan, class: Option<&'a ClassAgent>) -> Result<Self> {
        let step = class.map(|class| &class.step);
        let connector = match step {
            Some(step) => step.provider.connector(run, plan.connector_name(run))?,
            None => run.connector(plan.connector_name(run))?,
        };
        let answers_client = run.purpose == Purpose::Answer && step.is_none_or(|step| step.may_answer);
        let mut sampling = plan.sampling.clone();
        if answers_client {
            sampling = sampling.or(&run.exchange.sampling);
        }
        if let Some(step) = step {
            sampling = sampling.or(&Sampling::from(&step.sampling));
        }
        let offers_client_tools = answers_client && step.is_none_or(|step| step.part == Part::Whole);
        if answers_client && !offers_client_tools {
            // The request's choice is among its own tools.
            sampling.tool_choice.clone_from(&plan.sampling.tool_choice);
        }
        let toolbox = Toolbox::gather(run, plan, step, offers_client_tools).await?;
        let sampling = sampling.or(&run.assistant.sampling);
        Ok(Self { run, plan, class, connector, sampling, toolbox, added: Vec::new() })
    }

    /// Takes turns, with Next after each, until the model answers or Next takes over.
    pub async fn converse(&mut self) -> Result<Ending> {
        let (run, plan) = (self.run, self.plan);
        let (tool_loop, max_turn) =
            run.assistant.mcp.as_ref().map_or((true, DEFAULT_MAX_TURN), |mcp| (mcp.tool_loop, mcp.max_turn));
        let (mut tools, mut rounds) = (Vec::new(), 0);
        loop {
            let Turn { completion, calls, client_calls, stops, .. } = self.turn(rounds < max_turn).await?;
            let ran_tools = !calls.is_empty();
            rounds += u32::from(ran_tools);
            tools.extend(calls.into_iter().map(|call| call.result));
            let has_more = (ran_tools && tool_loop) || self.hears_client() && run.exchange.has_appended();
            let is_final = !has_more || stops || !client_calls.is_empty();

            let payload = NextPayload { completion: Some(&completion), tools: &tools, is_final };
            let next = run.next(&plan.given, plan.connector.as_deref(), payload).await?;
            if is_final || next.spoke || next.result.is_some() {
                let delegates = next.result.as_ref().is_some_and(|result| result.delegate.is_some());
                if !is_final && !next.spoke && !delegates && completion.content.is_empty() && self.hears_client() {
                    run.warn("Next ended the tool loop and the user got no text; return null to let the model answer");
                }
                return Ok(Ending { completion: Some(completion), tools, client_calls, verdict: next.result });
            }
        }
    }

    /// One model call, and the tools that it asks for.
    pub async fn turn(&mut self, offers_tools: bool) -> Result<Turn> {
        self.take_in_appended().await?;
        let mut turn = match self.attempt(offers_tools).await {
            Ok(turn) => turn,
            Err(error) => Box::pin(self.recover(error)).await?,
        };
        let results = turn.calls.iter().map(|call| Message::tool(&call.result.toolcall_id, call.text.as_str()));
        let messages: Vec<_> = std::iter::once(turn.completion.to_message()).chain(results).collect();
        let rows =
            turn.calls.iter().map(|call| result_row(&call.result.toolcall_id, Some(&call.result.tool), &call.text));
        self.run.voice.note_rows(|| rows.collect());
        match self.class {
            Some(class) => turn.stops = class.finish(&turn, &messages).await?,
            None => self.added.extend(messages),
        }
        // A choice that forces a tool would otherwise force it again in every turn.
        self.sampling.tool_choice.take_if(|choice| !turn.calls.is_empty() && *choice != "auto");
        Ok(turn)
    }

    async fn attempt(&self, offers_tools: bool) -> Result<Turn> {
        let (run, hooks) = (self.run, self.hooks());
        let tools = if offers_tools { self.toolbox.specs() } else { &[] };
        let rescues = !tools.is_empty() && self.class.is_some_and(|class| class.step.provider.rescue_tool_calls);
        let holds_text = rescues || hooks.named("afterResponse").next().is_some();
        let style = Style { holds_text, reads_think_tags: self.class.is_some(), bare: false };
        let mut narrator = Narrator::new(&run.voice, &self.connector.id, style);

        let mut completion = {
            let messages = self.messages().await?;
            let model =
                Model { connector: &self.connector, scripted_by: self.class.and_then(ClassAgent::scripted_model) };
            run.call_model(model, ChatRequest { messages: &messages, tools, sampling: &self.sampling }, &mut narrator)
                .await?
        };
        if let Some(class) = self.class {
            class.note_reply(&completion);
        }
        if rescues && calls_in_text(&mut completion, tools) {
            narrator.retell_calls(&completion.tool_calls);
        }
        narrator.finish(&mut completion);
        if !offers_tools {
            completion.tool_calls.clear();
        }

        let (client_calls, own): (Vec<_>, Vec<_>) =
            completion.tool_calls.iter().cloned().partition(|call| self.toolbox.is_clients(call));
        let calls = if own.is_empty() { Vec::new() } else { Box::pin(self.call_tools(&own)).await? };
        // Held text that comes with the host's calls is no answer, and is never sent.
        if holds_text && calls.is_empty() && (client_calls.is_empty() || !completion.content.is_empty()) {
            hooks.after_response(&mut completion.content).await?;
            narrator.release(&completion.content);
        }
        Ok(Turn { completion, calls, client_calls, ..Turn::default() })
    }

    async fn recover(&self, error: Error) -> Result<Turn> {
        let voice = &self.run.voice;
        let content = self.hooks().on_error(error).await.inspect_err(|error| {
            if matches!(error.kind, ErrorKind::Provider | ErrorKind::RateLimited) {
                let notice =
                    Chunk::new("error", [("message", error.message.as_str().into()), ("code", "stream_error".into())]);
                voice.notify(notice);
            }
        })?;
        voice.say(&content)?;
        Ok(Turn { completion: Completion { content, ..Completion::default() }, ..Turn::default() })
    }

    /// The prompts, the tools' samples and the search results, then the conversation.
    async fn messages(&self) -> Result<Vec<Message>> {
        let plan = self.plan;
        let mut own_prompts = plan.own_prompts.clone();
        let state = match self.class {
            Some(class) => {
                let (prompt, messages) = class.prepare(self.run, &plan.conversation).await?;
                own_prompts.push(Message::system(prompt));
                Some(messages)
            }
            None => None,
        };
        self.hooks().before_prompt(&mut own_prompts).await?;
        let conversation = state.as_deref().unwrap_or(&plan.conversation);
        let mut messages =
            [&plan.global_prompts, &own_prompts, self.toolbox.samples.as_slice(), conversation, &self.added].concat();
        if let Some(references) = &plan.references {
            messages.insert(messages.iter().take_while(|message| message.role.instructs()).count(), references.clone());
        }
        // Providers take a last message of the assistant's as text to continue, or refuse it.
        if let Some(last) = messages.last_mut().filter(|last| self.class.is_some() && last.role == Role::Assistant) {
            *last = Message::user(format!("[The previous step's answer]\n{}", last.text()));
        }
        if messages.iter().any(crate::content::has_parts) {
            Box::pin(self.run.convert_content(&mut messages, &self.connector, plan)).await?;
        }
        Ok(messages)
    }

    /// Messages that the client added through the `append` route join the conversation before the next model call.
    async fn take_in_appended(&mut self) -> Result<()> {
        if self.hears_client() && self.run.exchange.has_appended() {
            let messages = self.run.exchange.take_appended();
            match self.class {
                Some(class) => class.add(&messages).await?,
                None => self.added.extend(messages),
            }
        }
        Ok(())
    }

    fn hears_client(&self) -> bool {
        self.run.purpose == Purpose::Answer
    }

    fn hooks(&self) -> TurnHooks<'a> {
        TurnHooks { run: self.run, class: self.class }
    }
}
