//! Class agents. One session holds the instances and the workflow for the whole run; for each step it calls the
//! host, which takes the turn and calls back for whatever lives in the script.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yao_script::Callback;
use yao_types::{Completion, Error, Message, Result, SpanKind, ToolOutput, ToolSpec};

use super::packed::{Packed, unpack};
use super::provider::{ClassSampling, ClassUsage, Provider};
use super::turn::ScriptOutput;
use super::{Created, ScriptedModel, Task, ToolEvent, perform};
use crate::host::{Errands, ScriptHost};
use crate::order::Ending;
use crate::plan::Plan;
use crate::run::Run;
use crate::turn::{Agent, Turn};

/// What the steps of one run share.
pub struct Stage {
    pub plan: Plan,
    pub errands: Errands,
    /// Left by an agent that was the whole assistant.
    ending: Mutex<Option<Ending>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepRequest {
    name: String,
    pub part: Part,
    /// Whether its answer may turn out to be the workflow's, as that of a step in the last loop may.
    pub may_answer: bool,
    /// Names the parallel branch that the step is on.
    lane: String,
    pub provider: Provider,
    pub sampling: ClassSampling,
    hooks: Vec<String>,
    pub tools: Vec<ToolSpec>,
    /// The tools whose arguments zod checks.
    pub checks_itself: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    /// The assistant itself, which takes turns until the model answers.
    Whole,
    /// One turn, whose answer is the workflow's.
    Last,
    /// One turn, which is not.
    Aside,
}

/// The script's side of one step.
pub struct ClassAgent {
    pub step: StepRequest,
    callback: Callback,
    /// The tokens of a model call that the script has yet to hear of.
    spent: Mutex<Option<ClassUsage>>,
}

impl Run {
    pub fn is_class(&self) -> bool {
        self.assistant.hooks.as_ref().is_some_and(|hooks| hooks.class)
    }

    pub async fn serve_class(&self, plan: Plan, created: &Created) -> Result<Ending> {
        #[derive(Deserialize)]
        struct Served {
            answer: Option<String>,
            streamed: bool,
        }

        let Some(hooks) = &self.assistant.hooks else { return Ok(Ending::default()) };
        let (errands, runner) = Errands::new();
        let stage = Arc::new(Stage { plan, errands, ending: Mutex::default() });
        let host =
            ScriptHost::new(self, "class", self.span.clone(), self.assistant.library.clone(), Some(stage.clone()));
        let session = perform(host.clone(), &hooks.script, &Task::ServeClass, stage.plan.conversation.clone());
        let served = runner.beside(self, session).await;
        let served: Served = read(&served.map_err(|error| self.blame("the class agent", error))?)?;
        if let Some(ending) = stage.ending.lock().take() {
            return Ok(ending);
        }
        match &served.answer {
            Some(answer) if !served.streamed => self.voice.say(answer)?,
            None if !host.spoke() => self.warn("the workflow ended without an answer"),
            _ => {}
        }
        let completion = served.answer.map(|content| Completion { content, ..Completion::default() });
        self.next_alone(&stage.plan.given, created, completion).await
    }

    /// Gives whether the client has had the step's answer.
    pub fn take_step(
        &self,
        stage: Arc<Stage>,
        mut step: StepRequest,
        callback: Callback,
    ) -> impl Future<Output = Result<bool>> + use<> {
        // With tools at hand, the turn may end in a call and not in the answer.
        if step.part == Part::Last && !stage.plan.servers.is_empty() {
            step.part = Part::Aside;
        }
        let (mut run, span) =
            self.forked(&format!("{}{}", step.name, step.lane)).within(SpanKind::Step, &step.name, || Value::Null);
        if step.part == Part::Aside {
            run.voice = run.voice.aside();
        }
        async move {
            let class = ClassAgent { step, callback, spent: Mutex::default() };
            let result = async {
                let mut agent = Agent::new(&run, &stage.plan, Some(&class)).await?;
                match class.step.part {
                    Part::Whole => *stage.ending.lock() = Some(agent.converse().await?),
                    Part::Last | Part::Aside => drop(agent.turn(true).await?),
                }
                Ok(class.step.part != Part::Aside)
            };
            let result = result.await;
            span.finish(&result, |_| Value::Null);
            result
        }
    }
}

impl ClassAgent {
    pub fn has_hook(&self, name: &str) -> bool {
        self.step.hooks.iter().any(|hook| hook == name)
    }

    /// The prompt after `beforePrompt`, and the messages of `ctx.state`. `given` is what the session began with.
    pub async fn prepare(&self, run: &Run, given: &[Message]) -> Result<(String, Vec<Message>)> {
        #[derive(Deserialize)]
        struct Prepared {
            prompt: String,
            messages: Vec<Packed>,
        }

        let span = self.has_hook("beforePrompt").then(|| run.span.open(SpanKind::Hook, "beforePrompt", || Value::Null));
        let prepared = self.ask::<Prepared>(json!({ "on": "prepare" })).await;
        if let Some(span) = span {
            span.finish(&prepared, |prepared| json!(prepared.prompt));
        }
        prepared.map(|Prepared { prompt, messages }| (prompt, unpack(messages, given)))
    }

    pub fn scripted_model(&self) -> Option<ScriptedModel<'_>> {
        self.step.provider.script(&self.callback)
    }

    /// The script hears of it with its next event, so that `ctx.usage()` is right in every hook of the turn.
    pub fn note_reply(&self, completion: &Completion) {
        *self.spent.lock() = Some(completion.usage.as_ref().map(ClassUsage::from).unwrap_or_default());
    }

    /// The arguments as zod parsed them, or what is wrong with them.
    pub async fn parse(&self, call: ToolEvent<'_>) -> Result<Result<Value, String>> {
        #[derive(Deserialize)]
        struct Parsed {
            #[serde(default)]
            args: Value,
            problem: Option<String>,
        }

        let parsed: Parsed = self.ask(tool_event("parse", call)).await?;
        Ok(parsed.problem.map_or(Ok(parsed.args), Err))
    }

    pub async fn execute(&self, call: ToolEvent<'_>) -> Result<ToolOutput> {
        self.ask::<ScriptOutput>(tool_event("execute", call)).await.map(Into::into)
    }

    /// Puts messages that the client added into `ctx.state.history`.
    pub async fn add(&self, messages: &[Message]) -> Result<()> {
        self.ask(json!({ "on": "added", "messages": messages })).await
    }

    /// Puts the turn into `ctx`. Gives whether the script has called `stop()`.
    pub async fn finish(&self, turn: &Turn, messages: &[Message]) -> Result<bool> {
        let tools: Vec<_> = turn
            .calls
            .iter()
            .map(|call| json!({ "name": call.result.tool, "isError": call.result.error.is_some() }))
            .collect();
        self.ask(json!({ "on": "finished", "messages": messages, "tools": tools })).await
    }

    pub(super) async fn ask_raw(&self, event: &impl Serialize) -> Result<String> {
        #[derive(Serialize)]
        struct Told<'a, Event> {
            #[serde(flatten)]
            event: &'a Event,
            #[serde(skip_serializing_if = "Option::is_none")]
            spent: Option<ClassUsage>,
        }

        let json = serde_json::to_string(&Told { event, spent: self.spent.lock().take() });
        self.callback.ask(json.map_err(|error| Error::internal(error.to_string()))?).await
    }

    async fn ask<T: DeserializeOwned>(&self, event: Value) -> Result<T> {
        read(&self.ask_raw(&event).await?)
    }
}

fn tool_event(on: &str, ToolEvent { id, name, args, .. }: ToolEvent<'_>) -> Value {
    json!({ "on": on, "id": id, "name": name, "args": args })
}

pub(super) fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    yao_types::json::parse(json).map_err(|cause| Error::hook(format!("the agent gave a wrong value: {cause}")))
}
