//! The loop on a real journal, output and gateway. The model's replies are scripted, and the test is the assistant.

use std::sync::Arc;

use async_trait::async_trait;
use futures::FutureExt;
use parking_lot::Mutex;
use serde_json::{Value, json};
use yao_journal::{Attached, CallSite, Cancellation, Journal, Logger};
use yao_models::ModelGateway;
use yao_output::OutputWriter;
use yao_types::{
    Body, Completion, Connector, Error, Limits, Message, NextResult, Protocol, Reader, Result, RunEvent, Sampling,
    ToolCall, ToolOutput, ToolSpec,
};

use crate::{
    AppendQueue, Dispatched, Flow, Hook, HookChain, Hooks, LoopHost, LoopState, NextPayload, Plan, Returned, Runner,
    Services, ToolSource, ToolUse, ToolVerdict, Toolbox, Turns, step,
};

#[derive(Default)]
struct Events(Vec<RunEvent<'static>>);

impl Reader for Events {
    fn read(&mut self, event: &RunEvent<'_>) {
        let mut event = event.clone().into_owned();
        if let Body::MessageEnd(end) = &mut event.body {
            end.duration_ms = 0;
        }
        self.0.push(event);
    }
}

/// Notes each call that it gets. The tool `wait` never answers, and `break` fails its turn.
#[derive(Clone, Default)]
struct Assistant(Arc<Mutex<Vec<String>>>);

impl Assistant {
    fn note(&self, call: String) {
        self.0.lock().push(call);
    }
}

#[async_trait]
impl ToolSource for Assistant {
    async fn run(&self, Dispatched { call, .. }: Dispatched<'_>) -> Result<ToolOutput> {
        self.note(format!("run {}", call.name));
        match call.name {
            "wait" => std::future::pending().await,
            "break" => Err(Error::hook("broken")),
            _ => Ok(ToolOutput::from_text("paid".into(), false)),
        }
    }
}

#[async_trait]
impl Hooks for Assistant {
    fn has(&self, _: Hook) -> bool {
        true
    }

    async fn before_prompt(&self, _: &CallSite, _: &str) -> Result<Option<String>> {
        self.note("beforePrompt".into());
        Ok(None)
    }

    async fn before_tool(&self, _: &CallSite, call: ToolUse<'_>) -> Result<ToolVerdict> {
        self.note(format!("beforeTool {}", call.name));
        Ok(ToolVerdict::Proceed(call.args.clone()))
    }

    async fn after_tool(&self, _: &CallSite, call: ToolUse<'_>, _: &ToolOutput) -> Result<Option<ToolOutput>> {
        self.note(format!("afterTool {}", call.name));
        Ok(None)
    }

    async fn after_response(&self, _: &CallSite, answer: &str) -> Result<Option<String>> {
        self.note("afterResponse".into());
        Ok(Some(answer.to_uppercase()))
    }

    async fn on_error(&self, _: &CallSite, error: &Error) -> Result<Option<String>> {
        self.note(format!("onError {error}"));
        Ok(Some("sorry".into()))
    }
}

#[async_trait]
impl LoopHost for Assistant {
    fn note_refusal(&self, _: yao_types::Refuser) {}

    fn note_omission(&self, _: yao_types::Omission) {}

    async fn convert_content(&self, _: &mut [Message], _: &Plan) -> Result<()> {
        Ok(())
    }

    fn note_acting(&self) {}

    fn save(&self, _: &LoopState) -> crate::Saved {
        async { Ok(()) }.boxed()
    }

    fn save_before_tool(&self, state: &LoopState) -> crate::Saved {
        self.save(state)
    }

    async fn next(&self, _: &Plan, payload: NextPayload<'_>) -> Result<Returned<NextResult>> {
        self.note(format!("Next {} {}", payload.tools.len(), payload.is_final));
        Ok(Returned::default())
    }
}

struct Request {
    assistant: Assistant,
    events: Attached<Events>,
    cancellation: Arc<Cancellation>,
    writer: OutputWriter,
    models: ModelGateway,
    appended: AppendQueue,
}

impl Request {
    /// A reply is the names of the tools that it calls, or else text.
    fn new(replies: &[&[&str]]) -> Self {
        let reply = |tools: &&[&str]| Completion {
            content: if tools.is_empty() { "done" } else { "" }.into(),
            tool_calls: tools.iter().map(|name| ToolCall::new(format!("call_{name}"), *name, "{}")).collect(),
            ..Completion::default()
        };
        let (journal, cancellation) = (Arc::new(Journal::new(Box::new(()))), Arc::<Cancellation>::default());
        let models = ModelGateway::new(Arc::default(), journal.clone(), cancellation.clone(), &Limits::default());
        Self {
            assistant: Assistant::default(),
            events: journal.attach(Events::default()),
            writer: OutputWriter::new(journal.clone(), cancellation.clone(), 1, "shop"),
            models: models.with_replies(Some(replies.iter().map(reply).collect())),
            appended: AppendQueue::new(journal),
            cancellation,
        }
    }

    /// The services are made afresh for each step, as they would be after a restart.
    async fn step(&self, state: &mut LoopState) -> Flow {
        let (site, mut toolbox) = (CallSite::default(), Toolbox::default());
        for name in ["pay", "wait", "break"] {
            let spec = ToolSpec { name: name.into(), description: None, parameters: None, strict: None };
            toolbox.add_plain(&spec, Runner::Source(Arc::new(self.assistant.clone())));
        }
        let services = Services {
            tool_result_kb: 200,
            site: &site,
            writer: &self.writer,
            log: Logger { request_id: "1", assistant_id: "shop", span: &site.span, cancellation: &self.cancellation },
            models: &self.models,
            rules: yao_models::Rules { redaction: &Default::default(), before_model: None, on_text: None },
            connector: &Connector::new("model", Protocol::Openai, "small"),
            sampling: &Sampling::default(),
            toolbox: &toolbox,
            hooks: HookChain(&[Box::new(self.assistant.clone())]),
            host: &self.assistant,
            class: None,
            appended: Some(&self.appended),
            is_stored_chat: false,
            turns: Turns::UntilAnswered { max_turn: 5, tool_loop: true },
        };
        step(state, &services).await.unwrap()
    }

    /// Gives the last state, and the phases that it went through. `between` gets the state after each step.
    async fn finish(&self, mut state: LoopState, between: impl Fn(LoopState) -> LoopState) -> (Value, Vec<Value>) {
        let mut phases = Vec::new();
        while self.step(&mut state).await == Flow::Continue {
            state = between(state);
            phases.push(json!(state.phase));
        }
        (json!(state), phases)
    }

    fn calls(&self) -> Vec<String> {
        self.assistant.0.lock().clone()
    }
}

fn start() -> LoopState {
    LoopState::new(Arc::new(Plan { conversation: [Message::user("hi")].into(), ..Plan::default() }))
}

fn through_json(state: LoopState) -> LoopState {
    let (plan, rest) = serde_json::from_str(&json!([state.plan, state]).to_string()).unwrap();
    LoopState { plan, ..rest }
}

#[tokio::test]
async fn hooks_and_tools_run_in_the_documented_order() {
    let request = Request::new(&[&["pay"], &[]]);
    request.finish(start(), |state| state).await;
    let turns = [
        ["beforePrompt", "beforeTool pay", "run pay", "afterTool pay", "Next 1 false"].as_slice(),
        &["beforePrompt", "afterResponse", "Next 1 true"],
    ];
    assert_eq!(request.calls(), turns.concat());
}

#[tokio::test]
async fn a_state_that_passes_through_json_at_every_phase_gives_the_same_events() {
    let mut phases = Vec::new();
    for replies in [&[&["pay", "unknown"][..], &["pay"], &[]][..], &[&["pay", "break"]]] {
        let (plain, written) = (Request::new(replies), Request::new(replies));
        for request in [&plain, &written] {
            assert!(request.appended.add(vec![Message::user("and this")], false));
        }
        let ended = plain.finish(start(), |state| state).await;
        assert_eq!(written.finish(through_json(start()), through_json).await, ended);
        assert_eq!(written.calls(), plain.calls());
        // The events make the same round trip.
        let events: Vec<RunEvent> = serde_json::from_value(json!(written.events.lock().0)).unwrap();
        assert_eq!(events, plain.events.lock().0);
        phases.extend(ended.1);
    }
    for phase in ["begin_turn", "model", "tools", "answer", "failed", "end_turn", "next", "done"] {
        assert!(phases.iter().any(|seen| seen == phase || seen.get(phase).is_some()), "no run reached {phase}");
    }
}

#[tokio::test]
async fn no_call_runs_twice_when_a_step_is_interrupted() {
    let (request, mut state) = (Request::new(&[&["wait", "pay"], &[]]), start());
    while request.step(&mut state).now_or_never().is_some() {}
    let is_result = |event: &&RunEvent| matches!(event.body, Body::ToolResult { .. });
    assert_eq!(request.events.lock().0.iter().filter(is_result).count(), 1);

    let (state, _) = request.finish(through_json(state), |state| state).await;
    assert_eq!(Vec::from_iter(request.calls().iter().filter(|call| call.starts_with("run"))), ["run wait", "run pay"]);
    assert!(state["results"][0]["error"].as_str().unwrap().contains("outcome is unknown"));
    assert_eq!(state["results"][1]["result"], "paid");
}

#[tokio::test]
async fn a_message_is_answered_if_it_comes_before_the_last_turn_ends_and_refused_after() {
    let (request, mut state) = (Request::new(&[&[], &[]]), start());
    request.step(&mut state).await;
    assert!(request.appended.add(vec![Message::user("one more thing")], false));
    let (state, _) = request.finish(state, |state| state).await;
    assert_eq!(state["added"][1]["content"], "one more thing");
    assert_eq!(request.calls().last().unwrap(), "Next 0 true");
    assert!(!request.appended.add(vec![Message::user("too late")], false));
}
