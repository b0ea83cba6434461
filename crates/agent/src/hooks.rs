//! The five turn hooks, and their order when several scripts have the same one.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use yao_journal::{CallSite, Logger};
use yao_types::{ApprovalNeed, Error, Message, Result, ToolOutput};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    BeforePrompt,
    BeforeTool,
    AfterTool,
    AfterResponse,
    OnError,
}

impl Hook {
    pub fn name(self) -> &'static str {
        match self {
            Self::BeforePrompt => "beforePrompt",
            Self::BeforeTool => "beforeTool",
            Self::AfterTool => "afterTool",
            Self::AfterResponse => "afterResponse",
            Self::OnError => "onError",
        }
    }
}

/// The turn hooks of one script. A method is called only if the script [has](Hooks::has) that hook, and gives
/// `None` to keep what it was shown.
#[async_trait]
pub trait Hooks: Send + Sync {
    fn has(&self, hook: Hook) -> bool;

    /// Whether its `onError` is asked even when an earlier script has recovered.
    fn reviews_recoveries(&self) -> bool {
        false
    }

    async fn before_prompt(&self, site: &CallSite, prompt: &str) -> Result<Option<String>>;

    async fn before_tool(&self, site: &CallSite, call: ToolUse<'_>) -> Result<ToolVerdict>;

    async fn after_tool(&self, site: &CallSite, call: ToolUse<'_>, output: &ToolOutput) -> Result<Option<ToolOutput>>;

    async fn after_response(&self, site: &CallSite, answer: &str) -> Result<Option<String>>;

    /// An answer to give in place of the failure.
    async fn on_error(&self, site: &CallSite, error: &Error) -> Result<Option<String>>;
}

/// A call as hooks and tools see it.
#[derive(Clone, Copy, Serialize, TS)]
#[ts(optional_fields)]
pub struct ToolUse<'a> {
    /// Empty unless a model asked for the call.
    pub id: &'a str,
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<&'a str>,
    pub args: &'a Value,
}

/// What `beforeTool` decided.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ToolVerdict {
    /// With these arguments.
    Proceed(Value),
    /// With these arguments, once a person has approved.
    Ask { args: Value, need: ApprovalNeed },
    /// With this for the model to read.
    Cancel(String),
}

/// Each script sees what the one before it left, so the last has the last word.
#[derive(Clone, Copy)]
pub struct HookChain<'a>(pub &'a [Box<dyn Hooks + 'a>]);

impl<'a> HookChain<'a> {
    pub fn with(self, hook: Hook) -> impl Iterator<Item = &'a dyn Hooks> {
        self.0.iter().map(Box::as_ref).filter(move |script| script.has(hook))
    }

    pub fn has(self, hook: Hook) -> bool {
        self.with(hook).next().is_some()
    }

    /// The hook sees the system prompts as one text.
    pub async fn before_prompt(self, site: &CallSite, prompts: &mut Vec<Message>) -> Result<()> {
        for script in self.with(Hook::BeforePrompt) {
            let texts: Vec<_> = prompts.iter().filter(|prompt| prompt.role.instructs()).map(Message::text).collect();
            if let Some(replacement) = script.before_prompt(site, &texts.join("\n\n")).await? {
                prompts.retain(|prompt| !prompt.role.instructs());
                prompts.insert(0, Message::system(replacement));
            }
        }
        Ok(())
    }

    /// The replacement, if there is one.
    pub async fn after_tool(
        self,
        site: &CallSite,
        call: ToolUse<'_>,
        output: &ToolOutput,
    ) -> Result<Option<ToolOutput>> {
        let mut replaced = None;
        for script in self.with(Hook::AfterTool) {
            replaced = script.after_tool(site, call, replaced.as_ref().unwrap_or(output)).await?.or(replaced);
        }
        Ok(replaced)
    }

    /// The replacement, if there is one.
    pub async fn after_response(self, site: &CallSite, answer: &str) -> Result<Option<String>> {
        let mut replaced = None;
        for script in self.with(Hook::AfterResponse) {
            replaced = script.after_response(site, replaced.as_deref().unwrap_or(answer)).await?.or(replaced);
        }
        Ok(replaced)
    }

    /// The answer that a script gives in place of the failure, or else the failure.
    pub async fn on_error(self, site: &CallSite, log: Logger<'_>, error: Error) -> Result<String> {
        if error.kind.is_fatal() {
            return Err(error);
        }
        log.cancellation.check()?;
        let mut answer = None;
        for script in self.with(Hook::OnError) {
            if answer.is_none() || script.reviews_recoveries() {
                answer = script.on_error(site, &error).await?.or(answer);
            }
        }
        let Some(answer) = answer else { return Err(error) };
        log.survive(error.within("onError recovered from a failure")).map(|_| answer)
    }
}
