//! Adds each event of a Messages stream, or one whole message, to the reply.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Value, json};
use yao_types::{FinishReason, Object, Usage};

use crate::failure::Failure;
use crate::reply::{CallFragment, Reply};
use crate::wire::{Text, text};

/// Flat, because serde would buffer every token of an enum that is tagged by `type`.
#[derive(Deserialize)]
struct Event<'a> {
    #[serde(borrow, default, rename = "type")]
    kind: Cow<'a, str>,
    index: Option<i64>,
    message: Option<Box<Message>>,
    content_block: Option<Value>,
    #[serde(borrow, default)]
    delta: Delta<'a>,
    usage: Option<Box<Counts>>,
    error: Option<Box<Value>>,
}

#[derive(Default, Deserialize)]
struct Delta<'a> {
    #[serde(borrow)]
    text: Option<Text<'a>>,
    #[serde(borrow)]
    thinking: Option<Text<'a>>,
    #[serde(borrow)]
    signature: Option<Text<'a>>,
    #[serde(borrow)]
    partial_json: Option<Text<'a>>,
    #[serde(borrow)]
    stop_reason: Option<Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    id: String,
    model: String,
    content: Option<Vec<Value>>,
    stop_reason: Option<String>,
    usage: Option<Counts>,
    error: Option<Value>,
}

/// Running totals: a later count replaces an earlier one.
#[derive(Default, Deserialize)]
struct Counts {
    input_tokens: Option<u64>,
    cache_creation_input_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
    output_tokens: Option<u64>,
}

#[derive(Default)]
pub struct Reader {
    /// The reply's thinking, texts and calls, in their order. A call is only its type.
    blocks: Vec<Value>,
    /// The blocks that are calls for us to run. Anthropic's own tools stream their input in the same way.
    tool_blocks: Vec<Option<i64>>,
    counts: Counts,
}

impl Reader {
    pub fn event(&mut self, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let event: Event = serde_json::from_str(json).map_err(|error| Failure::malformed(&error))?;
        if let Some(error) = &event.error {
            return Err(Failure::reported(error));
        }
        match &*event.kind {
            "message_start" => self.start(*event.message.unwrap_or_default(), reply)?,
            "content_block_start" => self.block(event.index, event.content_block.unwrap_or_default(), reply),
            "content_block_delta" => self.delta(event.index, &event.delta, reply),
            "message_delta" => self.progress(text(&event.delta.stop_reason), event.usage.map(|usage| *usage), reply)?,
            "message_stop" => reply.ended = true,
            // `ping`, and the kinds that Anthropic says it may add.
            _ => {}
        }
        Ok(())
    }

    pub fn message(&mut self, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let message: Message = serde_json::from_str(json).map_err(|error| Failure::malformed(&error))?;
        if let Some(error) = &message.error {
            return Err(Failure::reported(error));
        }
        self.start(message, reply)
    }

    /// Texts and calls are kept only where they are needed to put the thinking back in its places.
    pub fn into_reasoning_blocks(mut self) -> Vec<Value> {
        let kinds = Vec::from_iter(self.blocks.iter().map(|block| block["type"].as_str().unwrap_or_default()));
        let thinking = kinds.iter().filter(|kind| kind.ends_with("thinking")).count();
        let rest = &kinds[thinking..];
        let is_usual = rest.strip_prefix(&["text"]).unwrap_or(rest).iter().all(|kind| *kind == "tool_use");
        if thinking == 0 || is_usual {
            self.blocks.truncate(thinking);
        }
        self.blocks
    }

    fn start(&mut self, message: Message, reply: &mut Reply<'_>) -> Result<(), Failure> {
        reply.identify(&message.id, &message.model);
        for (index, block) in (0..).zip(message.content.unwrap_or_default()) {
            self.block(Some(index), block, reply);
        }
        self.progress(message.stop_reason.as_deref().unwrap_or_default(), message.usage, reply)
    }

    fn block(&mut self, index: Option<i64>, block: Value, reply: &mut Reply<'_>) {
        let field = |name: &str| block[name].as_str().unwrap_or_default();
        match field("type") {
            "text" => {
                reply.text(field("text"));
                self.blocks.push(json!({ "type": "text", "text": field("text") }));
            }
            "thinking" | "redacted_thinking" => {
                reply.thinking(field("thinking"));
                self.blocks.push(block);
            }
            "tool_use" => {
                // A streamed block opens with `{}`, and its real input follows.
                let input = block.get("input").filter(|input| input.as_object().is_some_and(|input| !input.is_empty()));
                let arguments = &input.map(Value::to_string).unwrap_or_default();
                reply.call(CallFragment {
                    index,
                    id: field("id"),
                    name: field("name"),
                    arguments,
                    extra: Object::new(),
                });
                self.tool_blocks.push(index);
                self.blocks.push(json!({ "type": "tool_use" }));
            }
            _ => {}
        }
    }

    fn delta(&mut self, index: Option<i64>, delta: &Delta<'_>, reply: &mut Reply<'_>) {
        reply.text(text(&delta.text));
        reply.thinking(text(&delta.thinking));
        for (field, more) in [("text", &delta.text), ("thinking", &delta.thinking), ("signature", &delta.signature)] {
            let kind = if field == "text" { "text" } else { "thinking" };
            if let Some(Text(more)) = more
                && let Some(block) = self.blocks.iter_mut().rfind(|block| block["type"] == kind)
            {
                match &mut block[field] {
                    Value::String(so_far) => so_far.push_str(more),
                    unset => *unset = more.as_ref().into(),
                }
            }
        }
        if delta.partial_json.is_some() && self.tool_blocks.contains(&index) {
            reply.call(CallFragment { index, arguments: text(&delta.partial_json), ..CallFragment::default() });
        }
    }

    fn progress(&mut self, stop_reason: &str, counts: Option<Counts>, reply: &mut Reply<'_>) -> Result<(), Failure> {
        if let Some(counts) = counts {
            self.counts = counts.or(&self.counts);
            reply.usage(self.counts.usage());
        }
        reply.stop_for(match stop_reason {
            "" => None,
            "schema_enforcement_failed" => {
                return Err(Failure::permanent(format!(
                    "the reply does not fit its schema (stop_reason {stop_reason:?})"
                )));
            }
            "max_tokens" | "model_context_window_exceeded" => Some(FinishReason::Length),
            "refusal" => Some(FinishReason::ContentFilter),
            _ => Some(FinishReason::Stop),
        });
        Ok(())
    }
}

impl Counts {
    fn or(self, earlier: &Self) -> Self {
        Self {
            input_tokens: self.input_tokens.max(earlier.input_tokens),
            cache_creation_input_tokens: self.cache_creation_input_tokens.max(earlier.cache_creation_input_tokens),
            cache_read_input_tokens: self.cache_read_input_tokens.max(earlier.cache_read_input_tokens),
            output_tokens: self.output_tokens.max(earlier.output_tokens),
        }
    }

    /// Anthropic counts cached input apart; OpenAI's `prompt_tokens` includes it.
    fn usage(&self) -> Usage {
        let input = [self.input_tokens, self.cache_creation_input_tokens, self.cache_read_input_tokens];
        let prompt_tokens = input.into_iter().flatten().fold(0, u64::saturating_add);
        let completion_tokens = self.output_tokens.unwrap_or(0);
        let cache =
            [("cached_tokens", self.cache_read_input_tokens), ("cache_write_tokens", self.cache_creation_input_tokens)];
        let detail = |(key, count): (&str, Option<u64>)| Some((key.into(), count.filter(|count| *count > 0)?.into()));
        let details: Object = cache.into_iter().filter_map(detail).collect();
        Usage {
            prompt_tokens_details: Some(details).filter(|details| !details.is_empty()),
            ..Usage::new(prompt_tokens, completion_tokens)
        }
    }
}
