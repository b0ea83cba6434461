//! What changed between two runs. Both are first written as plain lines, so that a changed word in a
//! prompt shows as one changed line, and not inside a wall of escaped JSON.

use std::time::Duration;

use serde_json::{Value, json};
use similar::TextDiff;
use yao_types::{Action, ActionKind};

use crate::as_text;

/// Past this the diff is still right, but may not be the shortest.
const DIFF_EFFORT: Duration = Duration::from_secs(2);

/// Empty only if the two lists have the same actions in the same order. `prefix` goes before each section's title.
pub fn between(prefix: &str, [old, new]: &[Vec<Action>; 2]) -> String {
    let is_same = |(one, other): (&Action, &Action)| {
        (one.kind, &one.title, &one.details) == (other.kind, &other.title, &other.details)
    };
    if old.len() == new.len() && old.iter().zip(new).all(is_same) {
        return String::new();
    }
    let both =
        |title: &str, lines: fn(&[Action]) -> String| section(&format!("{prefix}{title}"), &lines(old), &lines(new));
    let mut diff = String::new();
    for (number, (old, new)) in (1..).zip(paired_model_requests(old, new)) {
        let lines = |request: Option<&Action>| request.map(|it| request_lines(&it.details)).unwrap_or_default();
        diff += &section(&format!("{prefix}model request {number}"), &lines(old), &lines(new));
    }
    diff += &(both("calls", call_lines) + &both("output", output_lines));
    // Each of these shows what those before it cannot, and is the harder to read.
    let others = [("order", order_lines as fn(&[Action]) -> String), ("details", exact_lines)];
    others.into_iter().fold(diff, |diff, (title, lines)| if diff.is_empty() { both(title, lines) } else { diff })
}

pub fn section(title: &str, old: &str, new: &str) -> String {
    if old == new {
        return String::new();
    }
    let diff = TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(old, new);
    let headers = [format!("{title}, recorded"), format!("{title}, replayed")];
    diff.unified_diff().header(&headers[0], &headers[1]).to_string()
}

/// As each gets its recorded reply: with an equal one, or else with the one at its place.
fn paired_model_requests<'a>(old: &'a [Action], new: &'a [Action]) -> Vec<(Option<&'a Action>, Option<&'a Action>)> {
    let mut pairs: Vec<_> = of_kind(old, ActionKind::ModelRequest).map(|old| (Some(old), None)).collect();
    let mut left: Vec<_> = of_kind(new, ActionKind::ModelRequest).collect();
    let likenesses: [fn(&Action, &Action) -> bool; 2] =
        [|old, new| old.details == new.details, |old, new| old.place.path == new.place.path];
    for are_alike in likenesses {
        left.retain(|new| {
            let found =
                pairs.iter_mut().find(|(old, partner)| partner.is_none() && old.is_some_and(|old| are_alike(old, new)));
            found.map(|(_, partner)| *partner = Some(*new)).is_none()
        });
    }
    pairs.extend(left.into_iter().map(|new| (None, Some(new))));
    pairs
}

fn of_kind(actions: &[Action], kind: ActionKind) -> impl Iterator<Item = &Action> {
    actions.iter().filter(move |action| action.kind == kind)
}

fn request_lines(request: &Value) -> String {
    let (mut params, mut lines) =
        (Vec::new(), request.as_str().map(|digest| format!("{digest}\n")).unwrap_or_default());
    for (key, value) in request.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            ("system", text) => lines += &format!("[system]\n{}\n", as_text(text)),
            ("messages" | "input", Value::Array(messages)) => lines.extend(messages.iter().map(message_lines)),
            ("tools", Value::Array(tools)) => {
                lines.extend(
                    tools.iter().map(|tool| {
                        format!("[a tool on offer]\n{}", field_lines(tool.get("function").unwrap_or(tool)))
                    }),
                );
            }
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

fn call_lines(actions: &[Action]) -> String {
    let calls = actions.iter().filter(|action| matches!(action.kind, ActionKind::Call | ActionKind::UnusedResult));
    calls.map(|call| format!("[{}]\n{}", call.title, field_lines(&call.details))).collect()
}

/// A client's plain text stands alone, and any other message under its type.
fn output_lines(actions: &[Action]) -> String {
    let messages = of_kind(actions, ActionKind::Message).map(|Action { title, details, .. }| {
        let mut rest = details.as_object().cloned().unwrap_or_default();
        let props = rest.shift_remove("props").unwrap_or_default();
        let content = props["content"].as_str().filter(|content| props == json!({ "content": content }));
        let body = content.map_or_else(|| field_lines(&props), |content| format!("{content}\n"));
        let marks: String = rest.iter().map(|(name, value)| format!(", {name}: {}", as_text(value))).collect();
        if title == "text" && content.is_some() && marks.is_empty() {
            body
        } else {
            format!("[{title}{marks}]\n{body}")
        }
    });
    let end: String = of_kind(actions, ActionKind::End).map(|end| field_lines(&end.details)).collect();
    Vec::from_iter(messages).join("\n") + &end
}

fn field_lines(details: &Value) -> String {
    let line = |(name, value): (&String, &Value)| match value {
        Value::Null => String::new(),
        Value::String(text) => format!("{name}: {text}\n"),
        other => format!("{name}: {other:#}\n"),
    };
    match details {
        Value::Object(fields) => fields.iter().map(line).collect(),
        Value::Null => String::new(),
        Value::String(text) => format!("{text}\n"),
        other => format!("{other:#}\n"),
    }
}

fn order_lines(actions: &[Action]) -> String {
    let line = |Action { kind, title, .. }: &Action| match kind {
        ActionKind::ModelRequest => "a request to the model\n".into(),
        ActionKind::Message => format!("a message: {title}\n"),
        ActionKind::Call | ActionKind::UnusedResult => format!("{title}\n"),
        ActionKind::End => String::new(),
    };
    actions.iter().map(line).collect()
}

fn exact_lines(actions: &[Action]) -> String {
    actions.iter().map(|action| format!("{:#}\n", json!([action.kind, action.title, action.details]))).collect()
}
