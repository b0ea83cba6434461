//! A model whose replies come from the author's own `chatInternal`.

use std::collections::HashSet;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;
use yao_journal::CallPath;
use yao_models::Model;
use yao_script::Callback;
use yao_types::{ChatRequest, Completion, Delta, Listener, Message, Result, Usage};

use super::script::{ClassEvent, read};

pub struct ScriptedModel {
    pub callback: Callback,
    pub path: CallPath,
    /// Whether it extends a built-in provider, which it calls through `super`.
    pub wraps_connector: bool,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Piece {
    Tokens(String),
    Reply {
        message: Box<Message>,
        #[ts(optional)]
        usage: Option<ClassUsage>,
    },
}

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct ClassUsage {
    #[ts(as = "Option<_>", optional)]
    pub prompt_tokens: u64,
    #[ts(as = "Option<_>", optional)]
    pub completion_tokens: u64,
}

impl From<&Usage> for ClassUsage {
    fn from(usage: &Usage) -> Self {
        Self { prompt_tokens: usage.prompt_tokens, completion_tokens: usage.completion_tokens }
    }
}

impl From<ClassUsage> for Usage {
    fn from(ClassUsage { prompt_tokens, completion_tokens }: ClassUsage) -> Self {
        Self::new(prompt_tokens, completion_tokens)
    }
}

#[async_trait]
impl Model for ScriptedModel {
    async fn chat(&self, request: &ChatRequest<'_>, listener: &mut dyn Listener) -> Result<Completion> {
        let mut told = String::new();
        let tools = if request.may_call_tools { request.tools } else { &[] };
        let mut event = ClassEvent::Chat { messages: request.messages, tools };
        loop {
            match read(&self.callback.ask(json!(event).to_string()).await?)? {
                Piece::Tokens(text) => {
                    listener.delta(Delta::Text(&text));
                    told += &text;
                }
                Piece::Reply { message, usage } => {
                    let completion = completion_of(*message, usage, &self.path);
                    tell_the_rest(listener, &told, &completion);
                    return Ok(completion);
                }
            }
            if let Some(room) = listener.pause() {
                room.await;
            }
            event = ClassEvent::More;
        }
    }

    fn wraps_connector(&self) -> bool {
        self.wraps_connector
    }
}

fn completion_of(message: Message, usage: Option<ClassUsage>, path: &CallPath) -> Completion {
    let content = message.text().into_owned();
    let mut tool_calls = message.tool_calls;
    // A call's id is all that ties its arguments, its approval and its result together.
    let mut used = HashSet::from([String::new()]);
    for call in tool_calls.iter_mut().filter(|call| !used.insert(call.id.clone())) {
        call.id = format!("call_{}", path.new_id());
    }
    Completion { content, tool_calls, usage: usage.map(Into::into), ..Completion::default() }
}

/// What `chatInternal` returns is the reply, whatever it has given to `onToken`.
fn tell_the_rest(listener: &mut dyn Listener, told: &str, completion: &Completion) {
    let content = &completion.content;
    if told.trim() != content.trim() {
        let rest = content.strip_prefix(told).unwrap_or_else(|| {
            listener.delta(Delta::Restart);
            content
        });
        listener.delta(Delta::Text(rest));
    }
    listener.write_calls(&completion.tool_calls);
}
