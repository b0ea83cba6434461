//! The script's side of one step, or of one call that `provider.chat` runs: its tools, its hooks and its state.

use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use yao_agent_loop::{Checked, Dispatched, Hook, Runner, ToolSource, ToolUse, Toolbox};
use yao_journal::{CallPath, SpanRef};
use yao_redact::Redactor;
use yao_script::Callback;
use yao_types::{ApprovalNeed, Error, Message, Result, ToolOutput, ToolSpec};

use crate::hooks::task::TurnEvent;
use crate::run::Run;

/// What the host asks of the script, besides its turn hooks.
#[derive(Serialize, TS)]
#[serde(tag = "on", rename_all = "camelCase")]
pub enum ClassEvent<'a> {
    /// For the prompt and the messages of a model call.
    Prepare,
    /// For the first piece of a reply by the author's own provider.
    Chat {
        messages: &'a [Message],
        tools: &'a [ToolSpec],
    },
    /// For its next piece.
    More,
    /// To check a call's arguments with zod.
    Parse(ToolUse<'a>),
    Execute(ToolUse<'a>),
    /// To take messages that the client added.
    Added {
        messages: &'a [Message],
    },
    /// To take a turn's reply, and then the results of its `tools`.
    Finished {
        messages: &'a [Message],
        tools: Vec<FinishedTool<'a>>,
        /// Stands for the message of the results' images, among those that `Prepare` is answered with.
        images: Option<usize>,
    },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FinishedTool<'a> {
    pub name: &'a str,
    pub is_error: bool,
}

/// What one model call cost.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Spent {
    pub tokens: u64,
    pub cost_usd: f64,
}

/// The arguments as zod parsed them, or what is wrong with them.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Parsed {
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    args: Value,
    problem: Option<String>,
}

impl Parsed {
    pub fn into_checked(self) -> Checked {
        self.problem.map_or(Ok(self.args), Err)
    }
}

/// A tool's result as scripts read and write it.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScriptOutput {
    pub content: String,
    pub is_error: bool,
}

impl From<ScriptOutput> for ToolOutput {
    fn from(output: ScriptOutput) -> Self {
        Self::from_text(output.content, output.is_error)
    }
}

/// Which of an agent's members the host has to call back for.
#[derive(Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Members {
    hooks: Vec<String>,
    /// The tools whose arguments zod checks.
    checks_itself: Vec<String>,
    /// The tools that were made with `tool()`, and so run in sessions of their own.
    hosted: Vec<String>,
    /// The tools that are declared with `approval`.
    approvals: Vec<(String, ApprovalNeed)>,
}

pub struct ClassScript {
    callback: Callback,
    members: Members,
    path: CallPath,
    /// For what the script throws.
    rules: Redactor,
    /// Of a model call that the script has yet to hear of.
    spent: Mutex<Option<Spent>>,
}

impl ClassScript {
    pub fn new(callback: Callback, members: Members, run: &Run) -> Arc<Self> {
        let (path, rules) = (run.site.path.clone(), run.redaction.output.clone());
        Arc::new(Self { callback, members, path, rules, spent: Mutex::default() })
    }

    pub fn has_method(&self, hook: Hook) -> bool {
        self.members.hooks.iter().any(|name| name == hook.name())
    }

    /// `hosted` gives the runner of a tool that was made with `tool()`.
    pub fn toolbox(self: &Arc<Self>, specs: &[ToolSpec], hosted: impl Fn() -> Runner) -> Toolbox {
        let mut toolbox = Toolbox::default();
        for spec in specs {
            let is_hosted = self.members.hosted.contains(&spec.name);
            toolbox.add_plain(spec, if is_hosted { hosted() } else { Runner::Source(self.clone()) });
        }
        for (name, need) in &self.members.approvals {
            toolbox.require_approval(name, need);
        }
        toolbox
    }

    /// The script hears of it with its next event, so that `ctx.usage()` is right in every hook of the turn.
    pub fn note_spent(&self, spent: Spent) {
        *self.spent.lock() = Some(spent);
    }

    /// Gives the JSON of what the hook returned.
    pub async fn call_hook(&self, span: &SpanRef, event: TurnEvent<'_>) -> Result<String> {
        self.send(span, event).await
    }

    pub async fn ask<T: DeserializeOwned>(&self, event: ClassEvent<'_>) -> Result<T> {
        self.ask_within(&SpanRef::default(), event).await
    }

    /// What the script logs or throws as it answers goes to `span`.
    pub async fn ask_within<T: DeserializeOwned>(&self, span: &SpanRef, event: ClassEvent<'_>) -> Result<T> {
        read(&self.send(span, event).await?)
    }

    async fn send(&self, span: &SpanRef, event: impl Serialize) -> Result<String> {
        #[derive(Serialize)]
        struct Sent<Event> {
            #[serde(flatten)]
            event: Event,
            #[serde(skip_serializing_if = "Option::is_none")]
            spent: Option<Spent>,
            #[serde(skip_serializing_if = "Option::is_none")]
            span: Option<usize>,
        }

        let json = serde_json::to_string(&Sent { event, spent: self.spent.lock().take(), span: span.detailed_id() });
        // Steps and tools that go on side by side share the script's state.
        self.path.in_turn("(event)").await;
        let json = json.map_err(|error| Error::internal(error.to_string()))?;
        self.callback.ask(json).await.map_err(|error| self.rules.error(error))
    }
}

#[async_trait]
impl ToolSource for ClassScript {
    async fn check(&self, span: &SpanRef, call: ToolUse<'_>) -> Result<Option<Checked>> {
        if !self.members.checks_itself.iter().any(|name| name == call.name) {
            return Ok(None);
        }
        Ok(Some(self.ask_within::<Parsed>(span, ClassEvent::Parse(call)).await?.into_checked()))
    }

    async fn run(&self, Dispatched { site, call, .. }: Dispatched<'_>) -> Result<ToolOutput> {
        self.ask_within::<ScriptOutput>(&site.span, ClassEvent::Execute(call)).await.map(Into::into)
    }
}

pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    yao_types::json::parse(json).map_err(|cause| Error::hook(format!("the agent gave a wrong value: {cause}")))
}
