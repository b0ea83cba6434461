//! What changed between two runs. Both are first written as plain lines, so that a changed word in a
//! prompt shows as one changed line, and not inside a wall of escaped JSON.

use std::time::Duration;

use serde_json::Value;
use similar::TextDiff;
use yao_engine::Recording;
use yao_types::{Span, SpanKind};

use crate::as_text;

/// Past this the diff is still right, but may not be the shortest.
const DIFF_EFFORT: Duration = Duration::from_secs(2);

pub fn between(recorded: &Recording, replayed: &Recording) -> String {
    let mut diff = String::new();
    for (number, (old, new)) in (1..).zip(paired_model_calls(recorded, replayed)) {
        let lines = |span: Option<&Span>| span.map(|span| request_lines(&span.input)).unwrap_or_default();
        diff += &section(&format!("model request {number}"), &lines(old), &lines(new));
    }
    diff + &section("output", &output_lines(recorded), &output_lines(replayed))
}

fn section(title: &str, old: &str, new: &str) -> String {
    if old == new {
        return String::new();
    }
    let diff = TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(old, new);
    let headers = [format!("{title}, recorded"), format!("{title}, replayed")];
    diff.unified_diff().header(&headers[0], &headers[1]).to_string()
}

/// By their position in the run, since parallel branches start theirs in no fixed order.
fn paired_model_calls<'a>(
    recorded: &'a Recording,
    replayed: &'a Recording,
) -> Vec<(Option<&'a Span>, Option<&'a Span>)> {
    let mut pairs: Vec<_> = calls(recorded).into_iter().map(|old| (Some(old), None)).collect();
    for new in calls(replayed) {
        let same_place = |old: &Span| old.attributes.get("position") == new.attributes.get("position");
        match pairs.iter_mut().find(|(old, partner)| partner.is_none() && old.is_some_and(same_place)) {
            Some((_, partner)) => *partner = Some(new),
            None => pairs.push((None, Some(new))),
        }
    }
    pairs
}

/// One span for each model call. Where fallbacks were asked, that of the connector that answered, or else the first.
fn calls(run: &Recording) -> Vec<&Span> {
    let mut calls: Vec<&Span> = Vec::new();
    for span in run.spans.iter().filter(|span| span.kind == SpanKind::Model) {
        let position = span.attributes.get("position");
        match calls.iter_mut().find(|earlier| earlier.error.is_some() && earlier.attributes.get("position") == position)
        {
            Some(earlier) if span.error.is_none() => *earlier = span,
            Some(_) => {}
            None => calls.push(span),
        }
    }
    calls
}

fn request_lines(request: &Value) -> String {
    let (mut params, mut lines) = (Vec::new(), String::new());
    for (key, value) in request.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            ("stream" | "stream_options", _) => {}
            ("system", text) => lines += &format!("[system]\n{}\n", as_text(text)),
            ("messages" | "input", Value::Array(messages)) => lines.extend(messages.iter().map(message_lines)),
            ("tools", Value::Array(tools)) => lines.extend(tools.iter().map(|tool| format!("tool: {tool}\n"))),
            _ => params.push(format!("{key}: {value}\n")),
        }
    }
    // Their order means nothing, and differs between versions.
    params.sort();
    params.concat() + &lines
}

fn message_lines(message: &Value) -> String {
    let mut lines = format!("[{}]\n", as_text(message.get("role").unwrap_or(&message["type"])));
    for (key, value) in message.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            ("role" | "type", _) | (_, Value::Null) => {}
            ("content", Value::String(text)) => lines += &format!("{text}\n"),
            ("content", Value::Array(parts)) => {
                lines.extend(parts.iter().map(|part| format!("{}\n", as_text(part.get("text").unwrap_or(part)))));
            }
            _ => lines += &format!("{key}: {value}\n"),
        }
    }
    lines
}

fn output_lines(run: &Recording) -> String {
    let text = (!run.text.is_empty()).then(|| format!("{}\n", run.text));
    let next = run.next.as_ref().map(|data| format!("next: {data:#}\n"));
    let error = run.error.as_ref().map(|error| format!("error: {error}\n"));
    [text, next, error].into_iter().flatten().collect()
}
