//! Adds each event of a Responses stream, or one whole response, to the reply.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use yao_types::{FinishReason, Usage};

use super::REPLY_ITEM;
use crate::failure::Failure;
use crate::reply::{CallFragment, Reply};
use crate::wire::Text;

/// Flat, because serde would buffer every token of an enum that is tagged by `type`.
#[derive(Deserialize)]
struct Event<'a> {
    #[serde(borrow, default, rename = "type")]
    kind: Cow<'a, str>,
    output_index: Option<i64>,
    summary_index: Option<u64>,
    /// A string in the events that we read, but not in all.
    #[serde(borrow)]
    delta: Option<&'a RawValue>,
    #[serde(default)]
    item: Value,
    #[serde(default)]
    response: Value,
    error: Option<Box<Value>>,
}

#[derive(Default)]
pub struct Reader {
    items: Vec<Value>,
    /// Whether the item in progress has come in pieces. Some servers send only whole items.
    has_streamed: bool,
    /// For each call that is open, whether any of its arguments have come.
    calls: HashMap<Option<i64>, bool>,
}

impl Reader {
    pub fn event(&mut self, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let event: Event = parse(json)?;
        let index = event.output_index;
        let delta = || event.delta.map_or(Ok(Text("".into())), |delta| parse::<Text>(delta.get())).map(|text| text.0);
        let write = match &*event.kind {
            "response.output_text.delta" => Reply::text,
            "response.refusal.delta" => Reply::refusal,
            "response.reasoning_summary_text.delta" | "response.reasoning_text.delta" => Reply::thinking,
            "response.function_call_arguments.delta" => {
                self.arguments(index, &delta()?, reply);
                return Ok(());
            }
            _ => return self.other_event(event, json, reply),
        };
        self.has_streamed = true;
        write(reply, &delta()?);
        Ok(())
    }

    pub fn response(&mut self, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        let response: Value = parse(json)?;
        self.end(response["status"].as_str().unwrap_or_default(), &response, reply)
    }

    pub fn into_reasoning_blocks(self) -> Vec<Value> {
        self.items.into_iter().map(|item| json!({ "type": REPLY_ITEM, "item": item })).collect()
    }

    fn other_event(&mut self, event: Event<'_>, json: &str, reply: &mut Reply<'_>) -> Result<(), Failure> {
        match &*event.kind {
            "response.created" => identify(&event.response, reply),
            "response.output_item.added" => self.open(event.output_index, &event.item, reply),
            "response.output_item.done" => self.close(event.output_index, event.item, reply),
            "response.reasoning_summary_part.added" if event.summary_index > Some(0) => reply.thinking("\n\n"),
            "response.completed" => self.end("completed", &event.response, reply)?,
            "response.incomplete" => self.end("incomplete", &event.response, reply)?,
            "response.failed" => self.end("failed", &event.response, reply)?,
            "error" | "" if let Some(error) = &event.error => return Err(Failure::reported(error)),
            "error" => return Err(Failure::reported(&parse(json)?)),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, index: Option<i64>, item: &Value, reply: &mut Reply<'_>) {
        if item["type"] == "function_call" && self.calls.insert(index, false).is_none() {
            let (id, name) = (string(&item["call_id"]), string(&item["name"]));
            reply.call(CallFragment { index, id, name, ..CallFragment::default() });
        }
    }

    fn arguments(&mut self, index: Option<i64>, arguments: &str, reply: &mut Reply<'_>) {
        if let Some(has_arguments) = self.calls.get_mut(&index).filter(|_| !arguments.is_empty()) {
            *has_arguments = true;
            reply.call(CallFragment { index, arguments, ..CallFragment::default() });
        }
    }

    fn close(&mut self, index: Option<i64>, item: Value, reply: &mut Reply<'_>) {
        let parts = |key: &str| item[key].as_array().into_iter().flatten();
        match string(&item["type"]) {
            "function_call" => {
                if self.calls.get(&index) != Some(&true) {
                    self.open(index, &item, reply);
                    self.arguments(index, string(&item["arguments"]), reply);
                }
                self.calls.remove(&index);
            }
            "message" | "reasoning" if std::mem::take(&mut self.has_streamed) => {}
            "message" => {
                for part in parts("content") {
                    reply.text(string(&part["text"]));
                    reply.refusal(string(&part["refusal"]));
                }
            }
            "reasoning" => {
                parts("summary").chain(parts("content")).for_each(|part| reply.thinking(string(&part["text"])));
            }
            _ => {}
        }
        self.items.push(item);
    }

    fn end(&mut self, status: &str, response: &Value, reply: &mut Reply<'_>) -> Result<(), Failure> {
        identify(response, reply);
        if let Some(usage) = usage(&response["usage"]) {
            reply.usage(usage);
        }
        let reason = match (status, &response["error"]) {
            ("failed" | "cancelled", Value::Null) => {
                return Err(Failure::permanent(format!("the provider gave up on the reply (status {status:?})")));
            }
            ("incomplete", _) if response["incomplete_details"]["reason"] == "content_filter" => {
                FinishReason::ContentFilter
            }
            ("incomplete", _) => FinishReason::Length,
            ("completed", _) => FinishReason::Stop,
            (_, Value::Null) => return Ok(()),
            (_, error) => return Err(Failure::reported(error)),
        };
        if self.items.is_empty() && !reply.has_output() {
            for (index, item) in (0..).zip(response["output"].as_array().into_iter().flatten()) {
                self.close(Some(index), item.clone(), reply);
            }
        }
        (reply.finish_reason, reply.ended) = (Some(reason), true);
        Ok(())
    }
}

fn identify(response: &Value, reply: &mut Reply<'_>) {
    reply.identify(string(&response["id"]), string(&response["model"]));
    if let Some(seconds) = response["created_at"].as_f64() {
        reply.completion.created = seconds as i64;
    }
}

fn usage(counts: &Value) -> Option<Usage> {
    let count = |key: &str| counts[key].as_u64().unwrap_or(0);
    let (prompt_tokens, completion_tokens) = (count("input_tokens"), count("output_tokens"));
    counts.is_object().then(|| Usage {
        prompt_tokens,
        completion_tokens,
        total_tokens: count("total_tokens").max(prompt_tokens.saturating_add(completion_tokens)),
        prompt_tokens_details: counts["input_tokens_details"].as_object().cloned(),
        completion_tokens_details: counts["output_tokens_details"].as_object().cloned(),
        ..Usage::default()
    })
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Failure> {
    serde_json::from_str(json).map_err(|error| Failure::malformed(&error))
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
