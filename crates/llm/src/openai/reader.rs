//! Adds each chunk to the reply.

use serde_json::{Value, json};
use yao_types::{FinishReason, Object};

use super::REASONING_FIELD;
use super::chunk::{Call, Chunk, Content, Piece};
use super::likeness::{Field, Likeness};
use crate::failure::Failure;
use crate::reply::{CallFragment, Reply};
use crate::wire::text;

#[derive(Default)]
pub struct Reader {
    /// The server calls it `reasoning`, not `reasoning_content`.
    short_field: bool,
    details: Vec<Object>,
    last: Likeness,
}

impl Reader {
    pub fn chunk(&mut self, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        match self.last.token_of(json) {
            Some((Field::Content, token)) => reply.text(&token),
            Some((Field::ReasoningContent | Field::Reasoning, token)) => reply.thinking(&token),
            None => return self.parse(json, reply),
        }
        Ok(())
    }

    fn parse(&mut self, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let chunk: Chunk = serde_json::from_str(json).map_err(|error| Failure::malformed(&error))?;
        self.last.learn(json, &chunk);
        if let Some(error) = &chunk.error {
            return Err(Failure::reported(error));
        }
        reply.identify(text(&chunk.id), text(&chunk.model));
        if reply.completion.created == 0 {
            reply.completion.created = chunk.created.unwrap_or(0.0) as i64;
        }
        if let Some(usage) = chunk.usage.and_then(|usage| usage.into_usage()) {
            reply.usage(usage);
        }
        let Some(choice) = chunk.choice else { return Ok(()) };
        if let Some(error) = &choice.error {
            return Err(Failure::reported(error));
        }
        if let Some(piece) = choice.delta.or(choice.message) {
            self.piece(*piece, reply);
        }
        reply.stop_for(finish_reason(text(&choice.finish_reason))?);
        Ok(())
    }

    pub fn into_reasoning_blocks(self) -> Vec<Value> {
        let marker = self.short_field.then(|| json!({ "type": REASONING_FIELD }));
        marker.into_iter().chain(self.details.into_iter().map(Value::Object)).collect()
    }

    fn piece(&mut self, piece: Piece<'_>, reply: &mut Reply<'_>) {
        // A server that sends both fields has the same text in each.
        match (text(&piece.reasoning_content), text(&piece.reasoning)) {
            ("", "") => {}
            ("", reasoning) => {
                self.short_field = true;
                reply.thinking(reasoning);
            }
            (reasoning, _) => reply.thinking(reasoning),
        }
        piece.reasoning_details.into_iter().flatten().for_each(|detail| self.detail(detail));
        match &piece.content {
            None => {}
            Some(Content::Text(text)) => reply.text(text),
            Some(Content::Parts(parts)) => {
                for part in parts {
                    part.thinking.iter().for_each(|thought| reply.thinking(&thought.text));
                    reply.text(&part.text);
                }
            }
        }
        reply.refusal(text(&piece.refusal));
        if let Some(transcript) = piece.audio.and_then(|audio| audio.transcript) {
            reply.text(&transcript);
        }
        piece.tool_calls.into_iter().flatten().for_each(|each| call(each, reply));
    }

    /// A detail's text streams in pieces, and its signature holds only for the whole.
    fn detail(&mut self, detail: Object) {
        let continues = |last: &&mut Object| {
            !detail.contains_key("data") && ["type", "index"].iter().all(|key| last.get(*key) == detail.get(*key))
        };
        let Some(last) = self.details.last_mut().filter(continues) else { return self.details.push(detail) };
        for (key, value) in detail {
            match (last.get_mut(&key), value) {
                (Some(Value::String(text)), Value::String(more)) if key == "text" || key == "summary" => *text += &more,
                (_, Value::Null) => {}
                (_, value) => drop(last.insert(key, value)),
            }
        }
    }
}

fn call(call: Call, reply: &mut Reply<'_>) {
    let function = call.function.unwrap_or_default();
    let arguments = match function.arguments {
        Value::Null => String::new(),
        Value::String(text) => text,
        parsed => parsed.to_string(),
    };
    reply.call(CallFragment {
        index: call.index,
        id: call.id.as_deref().unwrap_or_default(),
        name: function.name.as_deref().unwrap_or_default(),
        arguments: &arguments,
        extra: call.extra,
    });
}

fn finish_reason(name: &str) -> Result<Option<FinishReason>, Failure> {
    if name.is_empty() {
        return Ok(None);
    }
    // Gemini puts its own reason after a colon, and gateways pass that on alone.
    Ok(Some(match name.split(':').next().unwrap_or(name).to_ascii_lowercase().as_str() {
        "error" | "abort" | "insufficient_system_resource" => {
            return Err(Failure::permanent(format!("the provider gave up on the reply (finish_reason {name:?})")));
        }
        "function_call_filter" | "malformed_function_call" => return Err(Failure::garbled_call(name)),
        "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" => FinishReason::Length,
        "content_filter" | "refusal" | "safety" | "recitation" | "prohibited_content" | "blocklist" | "spii" => {
            FinishReason::ContentFilter
        }
        _ => FinishReason::Stop,
    }))
}
