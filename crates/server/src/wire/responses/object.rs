//! The `response` object.

use serde_json::{Value, json};
use yao_types::{FinishReason, Object, PricedUsage, Status, StreamEnd};

use crate::error::ApiError;

pub const ID_PREFIX: &str = "resp_";

/// What a response has before its run has done anything.
pub struct Heading {
    /// Empty until the run's first event, if that is where it comes from.
    pub id: String,
    pub model: String,
    /// Named in the response if the run stores its chat.
    pub chat_id: Option<String>,
    pub instructions: Option<String>,
    /// What it repeats of its request, and `created_at`.
    pub fields: Object,
}

impl Heading {
    /// That of the request's `mcp` tool for that server, or of its first. The Agents SDK takes no other.
    pub fn label(&self, server: Option<&str>) -> String {
        let tools = self.fields.get("tools").and_then(Value::as_array).into_iter().flatten();
        let mut labels = tools.filter_map(|tool| tool["server_label"].as_str());
        let own = server.filter(|server| !server.is_empty());
        labels.clone().find(|label| Some(*label) == own).or(labels.next()).or(own).unwrap_or(&self.model).into()
    }

    pub fn wants_json(&self) -> bool {
        self.fields.get("text").is_some_and(|text| text["format"]["type"].as_str().is_some_and(|kind| kind != "text"))
    }

    /// `earlier` is what the run had used before this response.
    pub fn object(&self, output: Vec<Value>, end: Option<&StreamEnd>, earlier: &PricedUsage) -> Value {
        let failure = end.filter(|end| end.status() == Status::Error).and_then(|end| end.error.clone());
        let mut object = json!({
            "id": self.id,
            "object": "response",
            "status": end.map_or("in_progress", status),
            "model": self.model,
            "error": failure.map(|error| json!({ "code": "server_error", "message": ApiError::from(error).message() })),
            "incomplete_details": end.and_then(why_incomplete).map(|reason| json!({ "reason": reason })),
            "instructions": self.instructions,
            "conversation": self.chat_id.as_ref().map(|id| json!({ "id": id })),
            "parallel_tool_calls": true,
            "usage": end.map(|end| usage(&end.usage.clone().unwrap_or_default(), earlier)),
        });
        if let Some(fields) = object.as_object_mut() {
            fields.extend(self.fields.clone());
            fields.extend(end.and_then(|end| Some(("next".into(), end.next.clone()?))));
            fields.insert("output".into(), output.into());
        }
        object
    }
}

pub fn status(end: &StreamEnd) -> &'static str {
    match end.status() {
        Status::Error => "failed",
        Status::Cancelled => "cancelled",
        Status::Completed => why_incomplete(end).map_or("completed", |_| "incomplete"),
    }
}

fn why_incomplete(end: &StreamEnd) -> Option<&'static str> {
    match end.finish_reason {
        FinishReason::Length => Some("max_output_tokens"),
        FinishReason::ContentFilter => Some("content_filter"),
        _ => None,
    }
}

fn usage(now: &PricedUsage, earlier: &PricedUsage) -> Value {
    let since = |count: fn(&PricedUsage) -> u64| count(now).saturating_sub(count(earlier));
    json!({
        "input_tokens": since(|usage| usage.prompt_tokens),
        "input_tokens_details": {
            "cached_tokens": since(|usage| usage.cached_tokens()),
            "cache_write_tokens": since(|usage| usage.cache_write_tokens()),
        },
        "output_tokens": since(|usage| usage.completion_tokens),
        "output_tokens_details": { "reasoning_tokens": since(|usage| usage.reasoning_tokens()) },
        "total_tokens": since(|usage| usage.total_tokens),
        "cost": now.cost.zip(earlier.cost).map(|(now, earlier)| yao_types::rounded(now - earlier)),
    })
}
