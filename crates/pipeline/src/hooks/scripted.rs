//! A model whose replies come from the author's own `chatInternal`.

use serde::Deserialize;
use serde_json::{Value, json};
use yao_llm::{ChatRequest, Delta, Listener};
use yao_script::Callback;
use yao_types::{Completion, Message, Result};

use super::class::read;
use super::provider::ClassUsage;
use crate::ids::new_uuid;
use crate::output::Narrator;

#[derive(Clone, Copy)]
pub struct ScriptedModel<'a> {
    pub callback: &'a Callback,
    /// Whether it extends a built-in provider, whose calls through `super` are charged for their own tokens.
    pub wraps_connector: bool,
}

/// Mirrors `Piece` in `runtime-js/src/classes/scripted.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Piece {
    Tokens(String),
    Reply { message: Box<Message>, usage: Option<ClassUsage> },
}

impl ScriptedModel<'_> {
    pub async fn chat(self, request: &ChatRequest<'_>, narrator: &mut Narrator<'_>) -> Result<Completion> {
        let mut told = String::new();
        let mut event = json!({ "on": "chat", "messages": request.messages, "tools": request.tools });
        loop {
            match self.ask(event).await? {
                Piece::Tokens(text) => {
                    narrator.delta(Delta::Text(&text));
                    told += &text;
                }
                Piece::Reply { message, usage } => {
                    let completion = completion_of(*message, usage);
                    tell_the_rest(narrator, &told, &completion);
                    return Ok(completion);
                }
            }
            if let Some(room) = narrator.pause() {
                room.await;
            }
            event = json!({ "on": "more" });
        }
    }

    async fn ask(self, event: Value) -> Result<Piece> {
        read(&self.callback.ask(event.to_string()).await?)
    }
}

fn completion_of(message: Message, usage: Option<ClassUsage>) -> Completion {
    let content = message.text().into_owned();
    let mut tool_calls = message.tool_calls;
    for call in tool_calls.iter_mut().filter(|call| call.id.is_empty()) {
        call.id = format!("call_{}", &new_uuid()[..8]);
    }
    Completion { content, tool_calls, usage: usage.map(Into::into), ..Completion::default() }
}

/// What `chatInternal` returns is the reply, whatever it has given to `onToken`.
fn tell_the_rest(narrator: &mut Narrator<'_>, told: &str, completion: &Completion) {
    let content = &completion.content;
    if told.trim() != content.trim() {
        let rest = content.strip_prefix(told).unwrap_or_else(|| {
            narrator.start_over();
            content
        });
        narrator.delta(Delta::Text(rest));
    }
    narrator.retell_calls(&completion.tool_calls);
}
